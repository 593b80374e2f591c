package model

import (
	"strconv"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

// The ends of the keys under which a chain keeps its classes, after [job.API.Chain].
const (
	mapChain     = "mapper"
	reduceChain  = "reducer"
	chainSize    = ".size"
	chainMapper  = ".mapper.class."
	chainReducer = "reducer.reducer.class"
)

// addHelpers models the classes of mapreduce.lib and mapred.lib that configure a job.
func (j *JVM) addHelpers(m interp.Models) {
	// These keys are not final, so the compiler leaves them in their fields.
	for field, key := range map[string]string{"PATTERN": "mapreduce.mapper.regex", "GROUP": "mapreduce.mapper.regexmapper..group"} {
		m.Add(job.New.Helper("map", "RegexMapper"), field, func(c *call) value { return c.String(key) })
	}
	for _, api := range []*job.API{job.New, job.Old} {
		// The hooks that these call are run in their own right. Left opaque, they might call any
		// method of a subclass, and the client would seem to read and write records.
		m.Add(api.Format("input", "FileInputFormat")+" "+api.Format("output", "FileOutputFormat"),
			"<init> getSplits listStatus isSplitable makeSplit computeSplitSize checkOutputSpecs getDefaultWorkFile getOutputCommitter", modelkit.Returns(interp.NonNull))
		j.addMultiples(m, api)
		j.addChains(m, api)
		j.addDatabases(m, api)
		m.Add(api.Lib+"aggregate/ValueAggregatorJob", "createValueAggregatorJob", func(c *call) value { return j.newAggregateJob(c, api) })
		lazy := api.Helper("output", "LazyOutputFormat")
		m.Add(lazy, "setOutputFormatClass", modelkit.Void(func(c *call) {
			j.set(c, c.Arg(0), api.OutputFormat, className(lazy))
			j.set(c, c.Arg(0), job.LazyFormat, j.textsOf(c, 1)...)
		}))
	}
}

func (j *JVM) addMultiples(m interp.Models, api *job.API) {
	m.Add(api.Helper("input", "MultipleInputs"), "addInputPath", modelkit.Void(func(c *call) {
		path := j.textOf(c, 1)
		j.add(c, c.Arg(0), job.InputFormats, ",", path+";"+j.textOf(c, 2))
		j.set(c, c.Arg(0), api.InputFormat, className(api.Helper("input", "DelegatingInputFormat")))
		if len(c.Args) > 3 {
			j.add(c, c.Arg(0), job.InputMappers, ",", path+";"+j.textOf(c, 3))
			j.set(c, c.Arg(0), api.Mapper, className(api.Helper("input", "DelegatingMapper")))
		}
	}))
	m.Add(api.Helper("output", "MultipleOutputs"), "addNamedOutput addMultiNamedOutput", modelkit.Void(func(c *call) {
		name := j.textOf(c, 1)
		j.add(c, c.Arg(0), api.NamedOutputs, " ", name)
		for i, part := range []string{"format", "key", "value"} {
			j.set(c, c.Arg(0), api.NamedOutput+name.String()+"."+part, j.textsOf(c, 2+i)...)
		}
	}))
}

// addChains models addMapper and setReducer, which take the job, the class and then four types.
func (j *JVM) addChains(m interp.Models, api *job.API) {
	const outputKey, outputValue = 4, 5
	mapper, reducer := api.Helper("chain", "ChainMapper"), api.Helper("chain", "ChainReducer")
	addLink := func(c *call, chain string) {
		size := 0
		j.change(c, c.Arg(0), api.Chain+chain+chainSize, func(old job.Setting) job.Setting {
			size, _ = strconv.Atoi(string(old.Value))
			return job.Setting{Value: job.Text(strconv.Itoa(size + 1)), Unsure: old.Unsure}
		})
		j.set(c, c.Arg(0), api.Chain+chain+chainMapper+strconv.Itoa(size), j.textsOf(c, 1)...)
	}
	types := func(c *call, key, value string) {
		j.set(c, c.Arg(0), key, j.textsOf(c, outputKey)...)
		j.set(c, c.Arg(0), value, j.textsOf(c, outputValue)...)
	}
	m.Add(mapper, "addMapper", modelkit.Void(func(c *call) {
		j.set(c, c.Arg(0), api.Mapper, className(mapper))
		types(c, job.MapOutputKey, job.MapOutputValue)
		addLink(c, mapChain)
	}))
	m.Add(reducer, "setReducer", modelkit.Void(func(c *call) {
		j.set(c, c.Arg(0), api.Reducer, className(reducer))
		types(c, job.OutputKey, job.OutputValue)
		j.set(c, c.Arg(0), api.Chain+chainReducer, j.textsOf(c, 1)...)
	}))
	m.Add(reducer, "addMapper", modelkit.Void(func(c *call) {
		types(c, job.OutputKey, job.OutputValue)
		addLink(c, reduceChain)
	}))
}

func (j *JVM) addDatabases(m interp.Models, api *job.API) {
	pkg := api.Lib + "db/"
	m.Add(pkg+"DBConfiguration", "configureDB", modelkit.Void(func(c *call) {
		for i, key := range []string{job.JDBCDriver, "mapreduce.jdbc.url", "mapreduce.jdbc.username", "mapreduce.jdbc.password"} {
			if i+1 < len(c.Args) && !c.Arg(i+1).IsNull() {
				j.set(c, c.Arg(0), key, j.textsOf(c, i+1)...)
			}
		}
	}))
	m.Add(modelkit.In(pkg, "DBInputFormat DataDrivenDBInputFormat"), "setInput", modelkit.Void(func(c *call) {
		j.set(c, c.Arg(0), api.InputFormat, className(c.Method.Class.Name))
		j.set(c, c.Arg(0), job.JDBCInput, j.textsOf(c, 1)...)
		j.unfollowed(c, c.Arg(0), false)
	}))
	m.Add(pkg+"DBOutputFormat", "setOutput", modelkit.Void(func(c *call) {
		j.set(c, c.Arg(0), api.OutputFormat, className(c.Method.Class.Name))
		j.set(c, c.Arg(0), reduceSpeculative, "false")
		j.unfollowed(c, c.Arg(0), false)
	}))
}

// newAggregateJob is the factory of the aggregate package. Its arguments are the input, the output,
// the number of reducers and the kind of input.
func (j *JVM) newAggregateJob(c *call, api *job.API) value {
	pkg := api.Lib + "aggregate/"
	o := j.newConf(c, jobConfClass)
	if given, found := modelkit.ArgOfType(c, configurationType); found {
		j.copyInto(c, o, given)
	}
	args, _ := modelkit.ArgOfType(c, argumentsType)
	args = j.parse(c, o.Value(), args)
	argument := func(i int64) value { return c.Element(args, interp.Number(i)) }
	count, _ := interp.Length(args).Number()
	text := className(hadoop + "io/Text")
	for _, s := range []job.Setting{
		{Key: job.Jar, Value: j.newHole()},
		{Key: job.InputDir, Value: j.text(argument(0))}, {Key: job.OutputDir, Value: j.text(argument(1))},
		{Key: api.InputFormat, Value: j.aggregateFormat(c, api, args)}, {Key: api.OutputFormat, Value: className(api.Format("output", "TextOutputFormat"))},
		{Key: api.Mapper, Value: className(pkg + "ValueAggregatorMapper")},
		{Key: api.Combiner, Value: className(pkg + "ValueAggregatorCombiner")},
		{Key: api.Reducer, Value: className(pkg + "ValueAggregatorReducer")},
		{Key: job.MapOutputKey, Value: text}, {Key: job.MapOutputValue, Value: text},
		{Key: job.OutputKey, Value: text}, {Key: job.OutputValue, Value: text},
	} {
		j.set(c, o.Value(), s.Key, s.Value)
	}
	if count > 2 {
		j.set(c, o.Value(), job.Reduces, j.text(argument(2)))
	}
	j.unfollowed(c, o.Value(), false)
	if api == job.Old {
		return o.Value()
	}
	return modelkit.Instance(c, jobClass, jobState{o}).Value()
}

func (j *JVM) aggregateFormat(c *call, api *job.API, args value) job.Text {
	count, counted := interp.Length(args).Number()
	switch kind, known := c.Element(args, interp.Number(3)).Text(); {
	case !counted || count > 3 && !known:
		return j.newHole()
	case count > 3 && kind != "textinputformat":
		return className(api.Format("input", "SequenceFileInputFormat"))
	default:
		return className(api.Format("input", "TextInputFormat"))
	}
}
