package pyspark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/python"
	"jarscan/resolve/internal/texts"
)

type (
	value = python.Value
	args  = python.Args
	model = python.Model
)

// A library stands in for PySpark in one run of a script.
type library struct {
	*python.Machine
	job   *Job
	spark Spark
	// trial is nil in the first run. filled has the DataFrames that a trial takes to have rows.
	trial  *trial
	filled map[*model]bool
	// A script has one session, one context and one view of the JVM.
	session, context, jvm *model
	// active is the session once there is one.
	active python.Cell
	// settings has what the script has put in force, and properties what it has set for a context to come.
	settings, properties *python.Dict
	imports              []string
}

func newLibrary(m *python.Machine, job *Job, spark Spark, t *trial) *library {
	l := &library{Machine: m, job: job, spark: spark, trial: t, filled: map[*model]bool{}, settings: m.NewDict(), properties: m.NewDict()}
	l.session, l.context, l.jvm = l.newSession(), l.newContext(), l.javaName("")
	m.Set(&l.active, python.None)
	return l
}

func (*library) Packages() []string { return []string{"pyspark", "py4j", "findspark"} }

func (*library) MayLack(module string) bool {
	return texts.HasAnyPrefix(module, "pyspark.dbutils", "pyspark.databricks")
}

// among reports whether a name is one of some words.
func among(name, words string) bool { return slices.Contains(strings.Fields(words), name) }

// Attribute gives the parts of the library by their last names, since each can be imported from several modules.
// Of any other object it gives the attributes that only Spark's have.
func (l *library) Attribute(of, name string) value {
	if !strings.HasSuffix(of, "()") && slices.Contains(l.Packages(), strings.Split(of, ".")[0]) {
		return l.member(of, name)
	}
	if among(strings.TrimPrefix(of, "builtins."), "spark sqlContext") { // as a notebook defines them
		return l.Machine.Attribute(l.session, name)
	}
	switch name {
	case "spark", "spark_session", "sparkSession":
		vague := *l.session
		vague.IsVague = true
		return &vague
	case "read", "readStream", "sparkContext", "_sc", "_jvm", "_jsc", "_gateway", "udf":
		return l.Machine.Attribute(l.session, name)
	case "write", "writeStream", "writeTo", "createOrReplaceTempView", "saveAsTextFile":
		return l.Machine.Attribute(l.newFrame(nil), name)
	case "to_delta", "to_spark_io":
		return l.pandasAccess(Access{Writes: true}, name)
	case "save", "load", "checkpoint", "textFileStream": // of a model, or a StreamingContext
		if of == "pyspark()" {
			return python.Function(l.useLastPath)
		}
	case "sql":
		return python.Function(func(a args) (rows value) {
			if _, isText := a.Get(0, "").(string); isText {
				l.Maybe(python.Receiver, func() { rows = l.sql(a) })
			}
			return rows
		})
	}
	return nil
}

// javaHelpers gives the class behind each function whose jar does not come with Spark.
var javaHelpers = map[string]string{
	"from_avro": "sql.avro.AvroDataToCatalyst", "to_avro": "sql.avro.CatalystDataToAvro",
	"from_protobuf": "sql.protobuf.ProtobufDataToCatalyst", "to_protobuf": "sql.protobuf.CatalystDataToProtobuf",
	"KafkaUtils": "streaming.kafka.KafkaUtilsPythonHelper", "KinesisUtils": "streaming.kinesis.KinesisUtilsPythonHelper",
}

// member is what a module of the library holds under a name, or nil.
func (l *library) member(module, name string) value {
	switch name {
	case "SparkSession":
		return l.sessionClass()
	case "__version__":
		return l.version()
	case "SparkContext":
		return l.contextClass()
	case "SparkConf":
		return python.Function(func(args) value { return l.newConf() })
	case "SQLContext", "HiveContext":
		start := func(args) value { return l.start(l.NewDict(), true) }
		return &model{Call: start, Method: func(_ string, a args) value { return start(a) }}
	case "DataFrame", "broadcast":
		if strings.HasPrefix(module, "pyspark.pandas") {
			return python.Function(func(a args) value { return l.pandasFrame(dataOf(a.All()...)) })
		}
		return python.Function(func(a args) value { return l.newFrame(dataOf(a.All()...)) })
	case "udf", "pandas_udf", "udtf": // whose functions run in Python's workers, which have no JVM
		return inWorkers
	case "expr":
		return python.Function(func(a args) value { return l.newFrame(l.expressions(a.Get(0, "str"))) })
	case "call_udf", "call_function":
		return python.Function(func(a args) value {
			return l.newFrame(l.expressions(python.Text(firstOf(a, "udfName", "funcName")) + "()"))
		})
	case "load":
		if texts.HasAnyPrefix(module, "pyspark.ml") {
			return python.Function(l.useLastPath)
		}
	case "java_import":
		return python.Function(l.javaImport)
	case "init", "add_packages", "add_jars":
		if module == "findspark" {
			return python.Function(func(a args) value { return l.findSpark(name, a) })
		}
	case "read_delta", "read_parquet", "read_csv", "read_json", "read_orc", "read_spark_io":
		return l.pandasAccess(Access{}, name)
	}
	if class := javaHelpers[name]; class != "" {
		need := func(args) value {
			l.request(Class{"org.apache.spark." + class, name})
			return python.Unknown
		}
		return &model{Call: need, Method: func(_ string, a args) value { return need(a) }}
	}
	return nil
}

// inWorkers takes functions, also as a decorator with options, and never calls them.
var inWorkers = func() *model {
	wrapper := &model{IsVague: true}
	wrapper.Call = func(args) value { return wrapper }
	return wrapper
}()

// Pass notes the code that is given a means to change Spark's settings. One that takes a builder is expected to return it.
func (l *library) Pass(callee string, a args) value {
	if slices.Contains(l.Packages(), strings.Split(strings.TrimSuffix(callee, "()"), ".")[0]) {
		return nil
	}
	if strings.HasPrefix(callee, "delta.") && strings.Contains(callee, ".DeltaTable.") { // which wraps the JVM's class of that name
		l.request(Class{"io.delta.tables.DeltaTable", "DeltaTable"})
	}
	for _, v := range a.All() {
		held, isBuilder := python.NativeOf[unstarted](v)
		if isBuilder {
			l.configure(held.Dict, python.Unknown, python.Unknown)
		}
		if (isBuilder || v == l.session || v == l.context) && callee != "" {
			l.job.Borrowers = texts.AppendNew(l.job.Borrowers, strings.TrimSuffix(callee, "()"))
		}
		if held.isBuilder {
			return v
		}
	}
	return nil
}

func (l *library) findSpark(function string, a args) value {
	switch given := a.Get(0, "spark_home"); {
	case function == "init" && given != python.None:
		l.Setenv("SPARK_HOME", given)
	case function != "init":
		if _, isList := given.(*python.List); isList {
			given = l.Call(l.Machine.Attribute(",", "join"), a)
		}
		l.configure(l.properties, map[string]string{"add_jars": "spark.jars", "add_packages": "spark.jars.packages"}[function], given)
	}
	return python.None
}

// eachText runs body for each string that a value may be. It leaves None out.
func (l *library) eachText(v value, body func(text string) value) value {
	return l.Each(v, func(v value) value {
		if v == python.None {
			return python.Unknown
		}
		return body(python.Text(v))
	})
}

// withText is [library.eachText] for a body that gives nothing.
func (l *library) withText(v value, body func(text string)) {
	l.eachText(v, func(text string) value {
		body(text)
		return python.None
	})
}

// eachName is [library.withText] for a name that decides which class is loaded. One that is computed is a gap.
func (l *library) eachName(v value, kind string, body func(name string)) {
	l.withText(v, func(name string) {
		if texts.IsKnown(name) {
			body(name)
		} else {
			l.computed(kind)
		}
	})
}

func (l *library) computed(kind string) { l.Gap("the name of a " + kind + " is computed") }

// checkScheme notes a path whose scheme is in sight, and is computed.
func (l *library) checkScheme(path string) {
	if scheme, _, found := strings.Cut(path, "://"); found && !texts.IsKnown(scheme) && !strings.Contains(scheme, "/") {
		l.computed("file system")
	}
}
