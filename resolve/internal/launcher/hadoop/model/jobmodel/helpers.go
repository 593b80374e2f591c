package jobmodel

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
)

// addHelpers models the classes of mapreduce.lib and mapred.lib that configure a job.
func (j *jobs) addHelpers(m interp.Models) {
	// These keys are not final, so the compiler leaves them in their fields.
	for field, key := range map[string]string{"PATTERN": "mapreduce.mapper.regex", "GROUP": "mapreduce.mapper.regexmapper..group"} {
		m.Add(job.New.Helper("map", "RegexMapper"), field, func(c *call) value { return c.String(key) })
	}
	m.Add(names.Hadoop+"io/DefaultStringifier", "store storeArray", func(c *call) value {
		if key, known := c.Arg(2).Text(); known {
			j.configs.Set(c, c.Arg(0), key, j.texts.NewHole())
		} else {
			j.configs.NoteUnfollowed(c, c.Arg(0), false)
		}
		return c.Proceed()
	})
	for _, api := range []*job.API{job.New, job.Old} {
		// The hooks that these call are run in their own right. Left opaque, they might call any
		// method of a subclass, and the client would seem to read and write records.
		m.Add(api.Format("input", "FileInputFormat")+" "+api.Format("output", "FileOutputFormat"),
			"<init> isSplitable makeSplit computeSplitSize checkOutputSpecs getDefaultWorkFile getOutputCommitter", modelkit.Returns(interp.NonNull))
		m.Add(api.Format("input", "FileInputFormat"), "getSplits listStatus", modelkit.Returns(interp.NonNull.FileInput()))
		j.addMultiples(m, api)
		j.addChains(m, api)
		j.addDatabases(m, api)
		lazy := api.Helper("output", "LazyOutputFormat")
		m.Add(lazy, "setOutputFormatClass", modelkit.Void(func(c *call) {
			j.setClass(c, api.OutputFormat, lazy)
			j.setFromArg(c, job.LazyFormat, 1)
		}))
	}
}

func (j *jobs) addMultiples(m interp.Models, api *job.API) {
	m.Add(api.Helper("input", "MultipleInputs"), "addInputPath", modelkit.Void(func(c *call) {
		path := j.texts.Arg(c, 1)
		j.configs.Append(c, c.Arg(0), job.InputFormats, ",", path+";"+j.texts.Arg(c, 2))
		j.setClass(c, api.InputFormat, api.Helper("input", "DelegatingInputFormat"))
		if len(c.Args) > 3 {
			j.configs.Append(c, c.Arg(0), job.InputMappers, ",", path+";"+j.texts.Arg(c, 3))
			j.setClass(c, api.Mapper, api.Helper("input", "DelegatingMapper"))
		}
	}))
	m.Add(api.Helper("output", "MultipleOutputs"), "addNamedOutput addMultiNamedOutput", modelkit.Void(func(c *call) {
		name := j.texts.Arg(c, 1)
		j.configs.Append(c, c.Arg(0), api.NamedOutputs, " ", name)
		for i, part := range []string{"format", "key", "value"} {
			j.setFromArg(c, api.NamedOutput+name.String()+"."+part, 2+i)
		}
		if c.Method.Name == "addMultiNamedOutput" {
			j.configs.Set(c, c.Arg(0), api.NamedOutput+name.String()+".multi", "true")
		}
	}))
}

func (j *jobs) addDatabases(m interp.Models, api *job.API) {
	pkg := api.Lib + "db/"
	m.Add(pkg+"DBConfiguration", "configureDB", modelkit.Void(func(c *call) {
		for i, key := range []string{job.JDBCDriver, "mapreduce.jdbc.url", "mapreduce.jdbc.username", "mapreduce.jdbc.password"} {
			if i+1 < len(c.Args) && !c.Arg(i+1).IsNull() {
				j.setFromArg(c, key, i+1)
			}
		}
	}))
	m.Add(modelkit.In(pkg, "DBInputFormat DataDrivenDBInputFormat"), "setInput", modelkit.Void(func(c *call) {
		j.setClass(c, api.InputFormat, c.Method.Class.Name)
		j.setFromArg(c, job.JDBCInput, 1)
		j.configs.NoteUnfollowed(c, c.Arg(0), false)
	}))
	m.Add(pkg+"DBOutputFormat", "setOutput", modelkit.Void(func(c *call) {
		j.setClass(c, api.OutputFormat, c.Method.Class.Name)
		j.configs.Set(c, c.Arg(0), reduceSpeculative, "false")
		j.configs.NoteUnfollowed(c, c.Arg(0), false)
	}))
}
