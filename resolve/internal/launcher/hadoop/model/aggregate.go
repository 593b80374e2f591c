package model

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
)

// addAggregates models the factory of the aggregate package, which reads a whole job from arguments.
func (j *JVM) addAggregates(m interp.Models) {
	for _, api := range []*job.API{job.New, job.Old} {
		m.Add(api.Lib+"aggregate/ValueAggregatorJob", "createValueAggregatorJob", func(c *call) value { return j.newAggregateJob(c, api) })
	}
}

// newAggregateJob is the factory of the aggregate package. Its arguments are the input, the output,
// the number of reducers and the kind of input.
func (j *JVM) newAggregateJob(c *call, api *job.API) value {
	pkg := api.Lib + "aggregate/"
	o := j.configs.CopyOfArg(c, names.JobConf, names.ConfigurationType)
	args, _ := modelkit.ArgOfType(c, names.ArgumentsType)
	args = j.parse(c, o.Value(), args)
	argument := func(i int64) value { return c.Element(args, interp.Number(i)) }
	count, _ := interp.Length(args).Number()
	text := names.Binary(names.Hadoop + "io/Text")
	for _, s := range []job.Setting{
		{Key: job.Jar, Value: j.texts.NewHole()},
		{Key: job.InputDir, Value: j.texts.Of(argument(0))}, {Key: job.OutputDir, Value: j.texts.Of(argument(1))},
		{Key: api.InputFormat, Value: j.aggregateFormat(c, api, args)}, {Key: api.OutputFormat, Value: names.Binary(api.Format("output", "TextOutputFormat"))},
		{Key: api.Mapper, Value: names.Binary(pkg + "ValueAggregatorMapper")},
		{Key: api.Combiner, Value: names.Binary(pkg + "ValueAggregatorCombiner")},
		{Key: api.Reducer, Value: names.Binary(pkg + "ValueAggregatorReducer")},
		{Key: job.MapOutputKey, Value: text}, {Key: job.MapOutputValue, Value: text},
		{Key: job.OutputKey, Value: text}, {Key: job.OutputValue, Value: text},
	} {
		j.configs.Set(c, o.Value(), s.Key, s.Value)
	}
	if count > 2 {
		j.configs.Set(c, o.Value(), job.Reduces, j.texts.Of(argument(2)))
	}
	j.configs.NoteUnfollowed(c, o.Value(), false)
	if api == job.Old {
		return o.Value()
	}
	return modelkit.Instance(c, names.Job, jobState{o}).Value()
}

func (j *JVM) aggregateFormat(c *call, api *job.API, args value) job.Text {
	count, counted := interp.Length(args).Number()
	switch kind, known := c.Element(args, interp.Number(3)).Text(); {
	case !counted || count > 3 && !known:
		return j.texts.NewHole()
	case count > 3 && kind != "textinputformat":
		return names.Binary(api.Format("input", "SequenceFileInputFormat"))
	default:
		return names.Binary(api.Format("input", "TextInputFormat"))
	}
}
