package jobmodel

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const hbase = names.Hadoop + "hbase/"

// addLibraries models the helpers of other projects whose code cannot be followed, since they work
// by reflection or read files. Avro's, and the rest of Parquet's, are plain calls of Configuration.
func (j *jobs) addLibraries(m interp.Models) {
	m.Add("org/apache/parquet/hadoop/util/ContextUtil parquet/hadoop/util/ContextUtil", "getConfiguration", j.configs.GetConfiguration)
	m.Add(hbase+"HBaseConfiguration", "create", func(c *call) value {
		o := j.configs.CopyOfArg(c, names.Configuration, names.ConfigurationType)
		confmodel.MarkUnreadResource(o) // hbase-site.xml
		return o.Value()
	})
	m.Add(hbase+"HBaseConfiguration", "addHbaseResources", modelkit.LastArg)
	const util = hbase + "mapreduce/TableMapReduceUtil"
	m.Add(util, "initTableMapperJob", modelkit.Void(j.initTableMapper))
	m.Add(util, "initTableReducerJob", modelkit.Void(j.initTableReducer))
	m.Add(util, "addDependencyJars addDependencyJarsForClasses addHBaseDependencyJars", modelkit.Void(func(c *call) { j.addDependencyJars(c, c.Arg(0)) }))
	m.Add(util, "initCredentials", modelkit.Returns(interp.Unknown))
}

// setInOrder stores each Class argument that is not null under the next of some keys.
func (j *jobs) setInOrder(c *call, target value, keys ...string) {
	for i := range c.Args {
		if c.ArgType(i) != names.ClassType || len(keys) == 0 {
			continue
		}
		if !c.Arg(i).IsNull() {
			j.configs.Set(c, target, keys[0], j.texts.ArgChoices(c, i)...)
		}
		keys = keys[1:]
	}
}

func (j *jobs) initTableMapper(c *call) {
	target, _ := modelkit.ArgOfType(c, "L"+names.Job+";")
	if c.ArgType(0) == "Ljava/util/List;" {
		j.configs.Set(c, target, job.New.InputFormat, names.Binary(hbase+"mapreduce/MultiTableInputFormat"))
	} else {
		j.configs.Set(c, target, job.New.InputFormat, names.Binary(hbase+"mapreduce/TableInputFormat"))
		j.configs.Set(c, target, "hbase.mapreduce.inputtable", j.texts.Arg(c, 0))
	}
	j.configs.Set(c, target, "hbase.mapreduce.scan", j.texts.NewHole())
	j.setInOrder(c, target, job.New.Mapper, job.MapOutputKey, job.MapOutputValue, job.New.InputFormat)
	j.initTable(c, target)
}

func (j *jobs) initTableReducer(c *call) {
	target := c.Arg(2)
	j.configs.Set(c, target, job.New.OutputFormat, names.Binary(hbase+"mapreduce/TableOutputFormat"))
	j.configs.Set(c, target, "hbase.mapred.outputtable", j.texts.Arg(c, 0))
	j.setInOrder(c, target, job.New.Reducer, job.New.Partitioner)
	j.configs.Set(c, target, job.OutputKey, names.Binary(hbase+"io/ImmutableBytesWritable"))
	j.configs.Set(c, target, job.OutputValue, names.Binary(names.Writable))
	j.initTable(c, target)
}

func (j *jobs) initTable(c *call, target value) {
	j.configs.Include(c, target, job.Serializations, names.Binary(hbase+"mapreduce/MutationSerialization"))
	j.configs.Include(c, target, job.Serializations, names.Binary(hbase+"mapreduce/ResultSerialization"))
	if ships, given := modelkit.ArgOfType(c, "Z"); !given || ships != interp.Bool(false) {
		j.addDependencyJars(c, target)
	}
}

// addDependencyJars ships the jars of the classes that it is given and of the job's formats and
// types, but not of its mapper and reducer. Which jars HBase takes for its own differs by release.
func (j *jobs) addDependencyJars(c *call, target value) {
	classes, _ := c.Elements(c.Arg(1))
	confmodel.EachKnown(c, target, func(o *object) {
		for _, key := range []string{
			job.MapOutputKey, job.MapOutputValue, job.OutputKey, job.OutputValue,
			job.New.InputFormat, job.New.OutputFormat, job.New.Partitioner, job.New.Combiner,
		} {
			if setting, found := j.configs.Lookup(c, o, key); found && setting.Value.Known() {
				classes = append(classes, confmodel.ClassByName(c, o.Value(), string(setting.Value)))
			}
		}
	})
	for _, mirror := range classes {
		if class, known := interp.NativeOf[*link.Class](mirror); known && class.Entry != nil && !class.Entry.Platform && !class.Entry.Source.IsFolder() {
			j.configs.Include(c, target, job.LibJars, job.Text(class.Entry.Source.Path))
		}
	}
	j.configs.Include(c, target, job.LibJars, job.HBaseJars)
}
