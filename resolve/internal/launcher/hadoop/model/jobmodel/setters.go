package jobmodel

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/texts"
)

// A setter stores its last argument under a key. Its getter reads that key.
type setter struct {
	// property follows "set" and "get" in the methods' names.
	property string
	key      string
	// switches is a key that the setter also turns on.
	switches string
	// unset, if there is one, is what the getter gives while the key is not set.
	unset interp.Model
}

// sharedSetters are those of both Job and JobConf.
func sharedSetters() []setter {
	return []setter{
		{property: "JobName", key: job.Name, unset: func(c *call) value { return c.String("") }},
		{property: "Jar", key: job.Jar, unset: modelkit.Returns(interp.Null)},
		{property: "NumReduceTasks", key: job.Reduces},
		{property: "NumMapTasks", key: "mapreduce.job.maps"},
		{property: "OutputKeyClass", key: job.OutputKey, unset: returnsClass(names.LongWritable)},
		{property: "OutputValueClass", key: job.OutputValue, unset: returnsClass(names.TextWritable)},
		{property: "MapOutputKeyClass", key: job.MapOutputKey},
		{property: "MapOutputValueClass", key: job.MapOutputValue},
		{property: "SortComparatorClass", key: job.SortComparator},
		{property: "OutputKeyComparatorClass", key: job.SortComparator},
		{property: "GroupingComparatorClass", key: job.GroupComparator},
		{property: "OutputValueGroupingComparator", key: job.GroupComparator},
		{property: "CombinerKeyGroupingComparatorClass", key: job.CombinerComparator},
		{property: "CombinerKeyGroupingComparator", key: job.CombinerComparator},
		{property: "OutputCommitter", key: job.Committer},
		{property: "MapRunnerClass", key: job.MapRunner},
		{property: "CompressMapOutput", key: job.CompressMap},
		{property: "MapOutputCompressorClass", key: job.MapCodec, switches: job.CompressMap},
		{property: "MapSpeculativeExecution", key: mapSpeculative},
		{property: "ReduceSpeculativeExecution", key: reduceSpeculative},
		{property: "MaxMapAttempts", key: "mapreduce.map.maxattempts"},
		{property: "MaxReduceAttempts", key: "mapreduce.reduce.maxattempts"},
		{property: "QueueName", key: "mapreduce.job.queuename"},
		{property: "User", key: "mapreduce.job.user.name"},
		{property: "WorkingDirectory", key: "mapreduce.job.working.dir"},
		{property: "ProfileEnabled", key: "mapreduce.task.profile"},
		{property: "MemoryForMapTask", key: "mapreduce.map.memory.mb"},
		{property: "MemoryForReduceTask", key: "mapreduce.reduce.memory.mb"},
		{property: "UseNewMapper", key: job.NewMapper},
		{property: "UseNewReducer", key: job.NewReducer},
		{property: "UserClassesTakesPrecedence", key: job.UserFirst},
	}
}

const (
	mapSpeculative    = "mapreduce.map.speculative"
	reduceSpeculative = "mapreduce.reduce.speculative"
)

func roleSetters(api *job.API) []setter {
	return []setter{
		{property: "MapperClass", key: api.Mapper, unset: returnsClass(names.Identity(api, "Mapper"))},
		{property: "ReducerClass", key: api.Reducer, unset: returnsClass(names.Identity(api, "Reducer"))},
		{property: "CombinerClass", key: api.Combiner, unset: modelkit.Returns(interp.Null)},
		{property: "PartitionerClass", key: api.Partitioner, unset: returnsClass(api.Helper("partition", "HashPartitioner"))},
		{property: "InputFormatClass", key: api.InputFormat, unset: returnsClass(api.Format("input", "TextInputFormat"))},
		{property: "InputFormat", key: api.InputFormat},
		{property: "OutputFormatClass", key: api.OutputFormat, unset: returnsClass(api.Format("output", "TextOutputFormat"))},
		{property: "OutputFormat", key: api.OutputFormat},
	}
}

// helperSetters are the static ones, which take the job first, by class.
func helperSetters(api *job.API) map[string][]setter {
	return map[string][]setter{
		api.Format("input", "FileInputFormat"): {
			{property: "InputPathFilter", key: job.PathFilter, unset: modelkit.Returns(interp.Null)},
			{property: "InputDirRecursive", key: "mapreduce.input.fileinputformat.input.dir.recursive"},
			{property: "MinInputSplitSize", key: "mapreduce.input.fileinputformat.split.minsize"},
			{property: "MaxInputSplitSize", key: "mapreduce.input.fileinputformat.split.maxsize"},
		},
		api.Format("output", "FileOutputFormat"): {
			{property: "OutputPath", key: job.OutputDir, unset: modelkit.Returns(interp.Null)},
			{property: "CompressOutput", key: job.CompressOutput},
			{property: "OutputCompressorClass", key: job.OutputCodec, switches: job.CompressOutput},
		},
		api.Format("output", "SequenceFileOutputFormat"): {
			{property: "OutputCompressionType", key: "mapreduce.output.fileoutputformat.compress.type", switches: job.CompressOutput},
		},
		api.Helper("input", "NLineInputFormat"):          {{property: "NumLinesPerSplit", key: "mapreduce.input.lineinputformat.linespermap"}},
		api.Helper("partition", "TotalOrderPartitioner"): {{property: "PartitionFile", key: job.PartitionFile}},
		api.Helper("output", "MultipleOutputs"):          {{property: "CountersEnabled", key: strings.TrimSuffix(api.NamedOutput, "namedOutput.") + "counters"}},
		api.Helper("map", "MultithreadedMapper"): {
			{property: "MapperClass", key: job.ThreadedMapper},
			{property: "NumberOfThreads", key: "mapreduce.mapper.multithreadedmapper.threads"},
		},
	}
}

// addSetters models the setters of jobs and formats, and their getters.
func (j *jobs) addSetters(m interp.Models) {
	for api, classes := range map[*job.API]string{job.New: names.Job + " " + modelkit.In(job.New.Package, "JobContext task/JobContextImpl"), job.Old: names.JobConf} {
		j.register(m, classes, sharedSetters())
		j.register(m, classes, roleSetters(api))
		for class, setters := range helperSetters(api) {
			j.register(m, class, setters)
		}
		j.addInputPaths(m, api)
	}
	const jobs = names.Job + " " + names.JobConf
	m.Add(jobs, "setSpeculativeExecution", modelkit.Void(func(c *call) {
		j.setFromArg(c, mapSpeculative, 1)
		j.setFromArg(c, reduceSpeculative, 1)
	}))
	m.Add(jobs, "setJarByClass", modelkit.Void(func(c *call) {
		j.configs.SetJarByClass(c, c.Arg(0), c.Arg(1))
	}))
	for _, name := range []string{"NONE", "RECORD", "BLOCK"} {
		m.Add(names.Hadoop+"io/SequenceFile$CompressionType", name, func(c *call) value { return c.Global(textmodel.Native(name), "java/lang/Enum").Value() })
	}
}

func (j *jobs) register(m interp.Models, classes string, setters []setter) {
	for _, s := range setters {
		m.Add(classes, "set"+s.property, modelkit.Void(func(c *call) {
			if s.switches != "" {
				j.configs.Set(c, c.Arg(0), s.switches, "true")
			}
			j.setFromArg(c, s.key, len(c.Args)-1)
		}))
		m.Add(classes, "get"+s.property, func(c *call) value {
			switch {
			case strings.HasSuffix(s.property, "Format"): // JobConf gives an instance
				return interp.NonNull
			case s.unset != nil:
				return j.configs.Get(c, c.Arg(0), s.key, s.unset(c))
			default:
				return j.configs.Get(c, c.Arg(0), s.key, interp.Unknown)
			}
		})
	}
}

func (j *jobs) addInputPaths(m interp.Models, api *job.API) {
	format := api.Format("input", "FileInputFormat")
	m.Add(format, "addInputPath addInputPaths", modelkit.Void(func(c *call) {
		j.configs.Append(c, c.Arg(0), job.InputDir, ",", escapeGlobs(j.texts.Arg(c, 1)))
	}))
	m.Add(format, "getInputPaths", func(c *call) value { return j.configs.Get(c, c.Arg(0), job.InputDir, interp.NonNull) })
	m.Add(format, "setInputPaths", modelkit.Void(func(c *call) {
		var lists []job.Text
		if c.ArgType(1) == names.StringType {
			lists = j.texts.ArgChoices(c, 1)
		} else {
			lists = []job.Text{j.texts.List(c, c.Arg(1))}
		}
		for i, list := range lists {
			lists[i] = escapeGlobs(list)
		}
		j.configs.Set(c, c.Arg(0), job.InputDir, lists...)
	}))
}

var alternatives = texts.LazyPattern(`\{[^}]*\}`)

// escapeGlobs keeps the commas of {a,b} from parting a list of paths, as FileInputFormat does.
func escapeGlobs(list job.Text) job.Text {
	return job.Text(alternatives().ReplaceAllStringFunc(string(list), strings.NewReplacer(",", `\,`).Replace))
}

// returnsClass makes a model that returns the Class of one of Hadoop's classes.
func returnsClass(name string) interp.Model {
	return func(c *call) value {
		if class := modelkit.Load(c, classfile.InternalName(name)); class != nil {
			return c.Mirror(class)
		}
		return interp.NonNull
	}
}
