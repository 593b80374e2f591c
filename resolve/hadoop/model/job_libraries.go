package model

import (
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const hbase = hadoop + "hbase/"

// addLibraries models the helpers of other projects whose code cannot be followed, since they work
// by reflection or read files. Avro's, and the rest of Parquet's, are plain calls of Configuration.
func (j *JVM) addLibraries(m interp.Models) {
	m.Add("org/apache/parquet/hadoop/util/ContextUtil parquet/hadoop/util/ContextUtil", "getConfiguration", j.getConfiguration)
	m.Add(hbase+"HBaseConfiguration", "create", func(c *call) value {
		o := j.newConf(c, configurationClass)
		if source, given := modelkit.ArgOfType(c, configurationType); given {
			j.copyInto(c, o, source)
		}
		stateOf(o).open = true // hbase-site.xml
		return o.Value()
	})
	m.Add(hbase+"HBaseConfiguration", "addHbaseResources", modelkit.LastArg)
	const util = hbase + "mapreduce/TableMapReduceUtil"
	m.Add(util, "initTableMapperJob", modelkit.Void(j.initTableMapper))
	m.Add(util, "initTableReducerJob", modelkit.Void(j.initTableReducer))
	m.Add(util, "addDependencyJars addDependencyJarsForClasses addHBaseDependencyJars", modelkit.Void(func(c *call) { j.addDependencyJars(c, c.Arg(0)) }))
	m.Add(util, "initCredentials", modelkit.Returns(interp.Unknown))
}

// classArguments lists the positions of a call's Class arguments.
func classArguments(c *call) []int {
	var positions []int
	for i := range c.Args {
		if c.ArgType(i) == classType {
			positions = append(positions, i)
		}
	}
	return positions
}

// setInOrder stores each Class argument that is not null under the next of some keys.
func (j *JVM) setInOrder(c *call, target value, keys ...string) {
	for n, i := range classArguments(c) {
		if n < len(keys) && !c.Arg(i).IsNull() {
			j.set(c, target, keys[n], j.textsOf(c, i)...)
		}
	}
}

func (j *JVM) initTableMapper(c *call) {
	target, _ := modelkit.ArgOfType(c, "L"+jobClass+";")
	if c.ArgType(0) == "Ljava/util/List;" {
		j.set(c, target, job.New.InputFormat, className(hbase+"mapreduce/MultiTableInputFormat"))
	} else {
		j.set(c, target, job.New.InputFormat, className(hbase+"mapreduce/TableInputFormat"))
		j.set(c, target, "hbase.mapreduce.inputtable", j.textOf(c, 0))
	}
	j.set(c, target, "hbase.mapreduce.scan", j.newHole())
	j.setInOrder(c, target, job.New.Mapper, job.MapOutputKey, job.MapOutputValue, job.New.InputFormat)
	j.initTable(c, target)
}

func (j *JVM) initTableReducer(c *call) {
	target := c.Arg(2)
	j.set(c, target, job.New.OutputFormat, className(hbase+"mapreduce/TableOutputFormat"))
	j.set(c, target, "hbase.mapred.outputtable", j.textOf(c, 0))
	j.setInOrder(c, target, job.New.Reducer, job.New.Partitioner)
	j.set(c, target, job.OutputKey, className(hbase+"io/ImmutableBytesWritable"))
	j.set(c, target, job.OutputValue, className(writableClass))
	j.initTable(c, target)
}

func (j *JVM) initTable(c *call, target value) {
	j.include(c, target, job.Serializations, className(hbase+"mapreduce/MutationSerialization"))
	j.include(c, target, job.Serializations, className(hbase+"mapreduce/ResultSerialization"))
	if ships, given := modelkit.ArgOfType(c, "Z"); !given || ships != interp.Bool(false) {
		j.addDependencyJars(c, target)
	}
}

// addDependencyJars ships the jars of the classes that it is given and of the job's formats and
// types, but not of its mapper and reducer. Which jars HBase takes for its own differs by release.
func (j *JVM) addDependencyJars(c *call, target value) {
	classes, _ := c.Elements(c.Arg(1))
	onConfs(c, target, func(o *object) {
		for _, key := range []string{
			job.MapOutputKey, job.MapOutputValue, job.OutputKey, job.OutputValue,
			job.New.InputFormat, job.New.OutputFormat, job.New.Partitioner, job.New.Combiner,
		} {
			if setting, found := j.lookup(c, o, key); found && setting.Value.Known() {
				classes = append(classes, classByName(c, o.Value(), string(setting.Value)))
			}
		}
	})
	for _, mirror := range classes {
		if class, known := interp.NativeOf[*link.Class](mirror); known && class.Entry != nil && !class.Entry.Platform && !class.Entry.Source.IsFolder() {
			j.include(c, target, job.LibJars, job.Text(class.Entry.Source.Path))
		}
	}
	j.include(c, target, job.LibJars, job.HBaseJars)
}
