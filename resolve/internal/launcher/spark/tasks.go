package spark

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/models/scalamodel"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// forExecutors ends the step of a chain at which a function passes to the executors.
const forExecutors = ", for the executors to run"

// localTask tags the step at which a function starts to run as a task in the driver's own JVM.
type localTask struct{}

// A task is work on its way to the executors.
type task struct {
	run         func(executor *call)
	lead        []finding.Step
	condition   *interp.Condition
	speculative bool
}

// A waitingFunction has been handed to Spark as a type, and no action has followed yet.
type waitingFunction struct {
	function *interp.Object
	as       string
	// scan stands in place of a function for a plug-in's reading of its records.
	scan connector.Scan
	// purpose is the step of a chain for a scan that reads no source.
	purpose string
	// inPlugin says that a plug-in has handed it over, and not the job.
	inPlugin bool
	hasRun   bool
	// inLineage says that it is known which collections are made with it.
	inLineage bool
	// takesPartial says that it gets only the records which an earlier step has kept.
	takesPartial bool
}

// addTaskModels covers the ways to the executors that are not a function among a call's arguments.
func (a *application) addTaskModels(m interp.Models) {
	const aggregator, broadcast = sparkPackage + "sql/expressions/Aggregator", sparkPackage + "broadcast/Broadcast"
	m.Add(aggregator, "toColumn", func(c *call) value {
		a.sessionOf(c).handOver(c, c.Arg(0).Object(), aggregator)
		return interp.NonNull
	})
	m.Add(sparkClasses("sql/expressions/", "UserDefinedFunction"), "asNondeterministic asNonNullable withName", func(c *call) value { return c.Arg(0) })
	m.Add(sparkClasses("", "SparkContext api/java/JavaSparkContext"), "broadcast", func(c *call) value {
		class, _ := c.VM().Load(c.Method.Class.Loader, broadcast)
		if class == nil {
			return c.Proceed()
		}
		holder := c.NewObject(class, nil)
		c.Store(holder, 0, c.Arg(1))
		return holder.Value()
	})
	m.Add(broadcast, "value getValue", func(c *call) value {
		if holder := c.Arg(0).Object(); holder != nil {
			return c.Peek(holder, 0)
		}
		return interp.Unknown
	})
}

// anyCall stands in for each method of the platform that has no model of its own.
func (s *session) anyCall(c *call) value {
	if answer, known := connector.CallPlan(c); known {
		return answer
	}
	if entry, isBuilder := buildEntry(c); isBuilder {
		return entry
	}
	loadSignature(c)
	checkImplementations(c)
	s.callUDFs(c)
	switch on := lineageOf(c.Arg(0)); {
	case takesTasks(c.Method) && isAction(c.Method) && strings.HasPrefix(c.Method.Class.Name, sparkPackage+"sql/"):
		s.act(c, on)
	case takesTasks(c.Method) && isAction(c.Method), mayRunJobs(c.Method):
		s.runFunctions(c, on, isAction(c.Method))
	}
	result := s.takeArguments(c)
	if _, isBuilder := interp.NativeOf[*accessBuilder](c.Arg(0)); isBuilder && strings.HasPrefix(resultClass(c), sparkPackage) {
		return c.Arg(0)
	}
	// Hadoop's helpers give the configuration back, or a copy with a small change.
	if given, found := modelkit.ArgOfType(c, names.ConfigurationType); found && resultClass(c) == names.Configuration {
		return given
	}
	return result
}

// takeArguments hands the functions among a call's arguments to the executors, if the method does.
func (s *session) takeArguments(c *call) value {
	if !takesTasks(c.Method) {
		return withLineage(c, scalamodel.CallOpaque(c), nil)
	}
	earlier := len(s.waiting)
	for i, arg := range c.Args {
		if as := classfile.ClassOf(c.ArgType(i)); isFunctionType(as) {
			c.Each(arg, func(o *interp.Object) value {
				s.handOver(c, o, as)
				return interp.Unknown
			})
		} else {
			c.Escape(arg)
		}
	}
	added := s.waiting[min(earlier, len(s.waiting)):]
	switch {
	case definesUDF(c):
		return s.defineUDF(c, added)
	case strings.HasPrefix(c.Method.Name, "collect") && isAction(c.Method) && !takesPartial(c):
		return interp.Unknown.FileInput()
	case isAction(c.Method) && c.InOwnCode():
		if answer, isTest := assumeRecords(c); isTest {
			return answer.Assumed()
		}
	}
	return withLineage(c, interp.Unknown, added)
}

// assumeRecords answers the actions by which a driver asks whether there are records, as ordinary input would.
func assumeRecords(c *call) (answer value, isTest bool) {
	const plenty = 1_000_000
	switch name := c.Method.Name; {
	case name == "isEmpty":
		return interp.Bool(false), true
	case name == "count" && strings.HasSuffix(c.Method.Descriptor, ")J"):
		return interp.Number(plenty), true
	case (name == "head" || name == "take") && c.Arg(1) == interp.Number(1) && resultClass(c) == "java/lang/Object":
		if row := modelkit.Load(c, sparkPackage+"sql/Row"); row != nil && strings.HasSuffix(c.Method.Class.Name, "/Dataset") {
			return c.Array(c.ArrayOf(row), interp.NonNull.Record()), true
		}
	}
	return interp.Unknown, false
}

// loadSignature loads the types that the platform's method takes and gives, as its code would.
// Under userClassPathFirst that shows a second copy of one up.
func loadSignature(c *call) {
	if c.StartLoader().Order == nil {
		return
	}
	class := c.Method.Class
	failure := class.ResolveTypes(c.Method.Descriptor)
	if failure == nil && class.Entry != nil && !class.Entry.Platform {
		failure = class.Link() // a bundled copy of Spark's class extends the installed ones
	}
	if failure != nil && failure.Kind == link.LoaderConstraint {
		c.Fail(failure)
	}
}

// takesTasks picks the methods of Spark's collections, less those that call back in the driver.
func takesTasks(method *link.Method) bool {
	class, isSparks := strings.CutPrefix(method.Class.Name, sparkPackage)
	class = strings.Replace(class, "sql/classic/", "sql/", 1)
	return isSparks && !slices.Contains([]string{"foreachRDD", "foreachBatch", "transform", "transformWith", "transformToPair", "transformWithToPair"}, method.Name) &&
		(method.Name == "runJob" || method.Name == "udf" || method.Name == "udaf" || texts.HasAnyPrefix(class,
			"rdd/", "api/java/JavaRDD", "api/java/JavaPairRDD", "api/java/JavaDoubleRDD", "api/java/AbstractJavaRDD", "graphx/",
			"sql/Dataset", "sql/KeyValueGroupedDataset", "sql/UDFRegistration", "sql/streaming/DataStreamWriter",
			"streaming/dstream/", "streaming/api/java/JavaDStream", "streaming/api/java/JavaPairDStream", "streaming/api/java/AbstractJavaDStream"))
}

// isAction picks the methods that make Spark run what it has been handed. The others give one of its own types,
// or only describe a collection.
func isAction(method *link.Method) bool {
	return !strings.Contains(method.Descriptor, ")L"+sparkPackage) &&
		!texts.HasAnyPrefix(method.Name, "<init>", "register", "printSchema", "columns", "dtypes", "explain", "isStreaming", "toString", "log")
}

// mayRunJobs picks the other methods that have actions inside: those of streams and machine learning.
func mayRunJobs(method *link.Method) bool {
	return strings.HasPrefix(method.Class.Name, sparkPackage) &&
		texts.HasAnyPrefix(method.Name, "start", "fit", "train", "run", "zipWithIndex", "sortBy")
}

func isFunctionType(class string) bool {
	return scalamodel.IsFunction(class) || class == "java/util/Comparator" ||
		strings.HasPrefix(class, sparkPackage) && texts.HasAnyPrefix(class[len(sparkPackage):],
			"api/java/function/", "sql/api/java/UDF", "Partitioner", "sql/ForeachWriter", "sql/expressions/Aggregator",
			"sql/expressions/UserDefinedAggregateFunction")
}

func (s *session) handOver(c *call, function *interp.Object, as string) {
	if function == nil || function.Implementation() == nil && c.IsOpaque(function.Class) {
		return
	}
	w := &waitingFunction{function: function, as: as, takesPartial: takesPartial(c), inPlugin: c.InPlugin()}
	dispatch := func() { s.dispatch(c, w, "hands a function to "+c.Method.Name) }
	if isAction(c.Method) || !c.IsExpected() {
		dispatch()
		return
	}
	s.waiting = append(s.waiting, w)
	c.Maybe(0.5, dispatch) // an action that is not seen may run it
}

func (s *session) dispatch(c *call, w *waitingFunction, action string) {
	run := func() {
		s.InExecutors(c, action, w.function.Value(), func(_ connector.Spark, executor *call, function value) { runTask(executor, function, w.as) })
	}
	switch {
	case w.scan != nil:
		c.EnterPlugin(cmp.Or(w.purpose, action+", which scans a source"), func() { w.scan(c) })
	case w.takesPartial:
		c.OnSomeRecord(run)
	default:
		run()
	}
}

// InExecutors sends a value to the executors, and runs a function on it there. In local mode that is another thread.
func (s *session) InExecutors(c *call, action string, v value, run func(in connector.Spark, executor *call, v value)) {
	action += forExecutors
	if s.settings.isLocal() {
		c.TaggedStep(localTask{}, action, func() { c.Concurrently(1, func() { run(s, c, v) }) })
		return
	}
	parcel, inPlugin := c.Serialize(v), c.InPlugin()
	s.send(c, action, func(executor *call) {
		arrive := func() {
			run(s.executors.sessionOf(executor), executor, executor.Deserialize(parcel, executor.StartLoader()))
		}
		if inPlugin {
			executor.EnterPlugin("", arrive)
		} else {
			arrive()
		}
	})
}

// send queues work for separate executors, as likely as the call that asks for it.
func (s *session) send(c *call, action string, run func(executor *call)) {
	lead := engine.ChainToCallSite(c)
	if len(lead) > 0 {
		lead[len(lead)-1].Action = action
		s.tasks = append(s.tasks, task{run, lead, c.Condition(), c.IsSpeculative()})
	}
}

// executorRoots is what an executor does: it starts, and then runs each task.
func (s *session) executorRoots() []engine.Root {
	var roots []engine.Root
	if s.started {
		roots = append(roots, engine.Root{Run: func(c *call) { s.loadNamedClasses(c, executorName) }})
	}
	for _, t := range s.tasks {
		roots = append(roots, engine.Root{Lead: t.lead, Run: func(c *call) {
			run := func() { t.run(c) }
			if t.speculative {
				c.Guess(run)
			} else {
				c.Under(t.condition, run)
			}
		}})
	}
	return roots
}

// runTask calls a function with unknown records.
func runTask(c *call, function value, as string) {
	o := function.Object()
	if o == nil {
		return
	}
	// Deserialisation searches the class that holds the code for its own hooks, which loads the
	// types of all its methods.
	holder := o.Class
	if method := o.Implementation(); method != nil && texts.HasAnyPrefix(method.Name, "lambda$", "$anonfun$") {
		holder = method.Class
	}
	if failure := holder.Reflect(link.DeclaredMethods); !c.IsOpaque(holder) && failure != nil {
		c.Fail(failure)
	}
	for _, result := range scalamodel.CallAbstractMethods(c, o, as, interp.Unknown.Record()) {
		// Spark drains what flatMap and mapPartitions return.
		if lazy := result.Object(); lazy != nil && !c.IsOpaque(lazy.Class) {
			scalamodel.CallAbstractMethods(c, lazy, "java/util/Iterator", interp.Unknown)
			scalamodel.CallAbstractMethods(c, lazy, "scala/collection/Iterator", interp.Unknown)
		}
		c.Escape(result)
	}
}
