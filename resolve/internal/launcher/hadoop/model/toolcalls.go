package model

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/internal/models/modelkit"
)

// askedSlot holds what a DistCp or a StreamJob was made with: its options, or its arguments.
const askedSlot = confSlot + 1

// ifOpaque leaves a method to its code, where that is followed.
func ifOpaque(model interp.Model) interp.Model {
	return func(c *call) value {
		if !c.IsOpaque(c.Method.Class) {
			return c.Proceed()
		}
		return model(c)
	}
}

// addToolCalls models the ways in which a driver runs a tool. A run of DistCp or streaming is taken to succeed.
func (j *JVM) addToolCalls(all interp.Models) {
	m := interp.Models{}
	m.Add(tool.CopyClass, "main", j.toolMain(tool.DistCp))
	m.Add(tool.StreamingClass, "main", j.toolMain(tool.Streaming))
	m.Add(classfile.InternalName(tool.Shell.Main), "run", j.runShell)
	j.addCopyCalls(m)
	j.addCopyOptions(m)
	j.addStreamJobCalls(m)
	for key, model := range m {
		all[key] = ifOpaque(model)
	}
}

// called starts a tool for the method that is being called, on a copy of a configuration.
func (j *JVM) called(c *call, t *tool.Tool, configuration value) toolRun {
	if !slices.Contains(j.CalledTools, t) && !modelkit.IsReordered(c) {
		j.CalledTools = append(j.CalledTools, t)
	}
	copied := j.configs.CopyOf(c, names.JobConf, configuration)
	j.configs.NoteUnfollowed(c, copied.Value(), false) // the tool makes more settings than bear on a check
	return toolRun{j, c, c.Method.Class, copied}
}

func confOf(c *call) value { return c.CallMethod(c.Arg(0), "getConf", "()"+names.ConfigurationType) }

func asked(c *call) value {
	return c.Each(c.Arg(0), func(o *object) value {
		if o == nil {
			return interp.Unknown
		}
		return c.Load(o, askedSlot)
	})
}

// withWords runs a tool on an array of arguments. If their number is not known, DistCp still has
// its one kind of job, and streaming's is not known.
func (r toolRun) withWords(args value, run func(toolRun, []job.Text)) value {
	words, known := r.texts.Words(r.c, args)
	if !known {
		words = []job.Text{r.texts.NewHole(), r.texts.NewHole()}
	}
	run(r, words)
	return interp.Number(0)
}

func (j *JVM) toolMain(t *tool.Tool) interp.Model {
	return modelkit.Void(func(c *call) {
		r := j.called(c, t, j.configs.NewConf(c, names.Configuration).Value())
		status := r.withWords(c.Arg(0), func(r toolRun, words []job.Text) { r.main(t, words) })
		if t == tool.DistCp && !c.Stopped() { // streaming exits only if it fails
			j.exit(c, status)
		}
	})
}

// runShell opens the file systems of a command's paths. Where that fails the shell returns a status, which a driver may ignore.
func (j *JVM) runShell(c *call) value {
	if words, known := j.texts.Words(c, c.Arg(1)); known {
		r := toolRun{j, c, c.Method.Class, j.configs.CopyOf(c, names.JobConf, confOf(c))}
		c.Maybe(0.5, func() { r.shell(words) })
	}
	return j.noting(job.RunsCommand)(c)
}

func (j *JVM) addCopyCalls(m interp.Models) {
	m.Add(tool.CopyClass, "<init>", modelkit.Void(func(c *call) {
		c.CallMethod(c.Arg(0), "setConf", names.SetConfDescriptor, j.configs.CopyOfArg(c, names.Configuration, names.ConfigurationType).Value())
		modelkit.StoreIn(c, c.Arg(0), askedSlot, modelkit.LastArg(c))
	}))
	m.Add(tool.CopyClass, "run", func(c *call) value { return j.called(c, tool.DistCp, confOf(c)).withWords(c.Arg(1), toolRun.distCp) })
	m.Add(tool.CopyClass, "execute createAndSubmitJob", func(c *call) value {
		r := j.called(c, tool.DistCp, confOf(c))
		options, known := interp.NativeOf[*tool.Copy](asked(c))
		if !known {
			options = &tool.Copy{Sources: []job.Text{j.texts.NewHole()}, Target: j.texts.NewHole()}
		}
		r.copyFiles(*options)
		submitted := modelkit.Instance(c, names.Job, jobState{r.conf}).Value()
		modelkit.StoreIn(c, submitted, submittedSlot, interp.Bool(true))
		return submitted
	})
}

// addCopyOptions models DistCpOptions, whose Native is a *tool.Copy, and Hadoop 3's builder of one.
func (j *JVM) addCopyOptions(m interp.Models) {
	m.Add(tool.CopyOptionsClass+" "+tool.CopyBuilderClass, "<init>", modelkit.Void(func(c *call) {
		switch target := j.texts.Of(modelkit.LastArg(c)); {
		case len(c.Args) != 3 || c.ArgType(2) != names.PathType:
		case c.ArgType(1) == names.PathType:
			modelkit.SetNative(c, &tool.Copy{List: j.texts.Arg(c, 1), Target: target})
		default:
			sources := j.texts.List(c, c.CallMethod(c.Arg(1), "toArray", "()[Ljava/lang/Object;"))
			modelkit.SetNative(c, &tool.Copy{Sources: sources.Split(","), Target: target})
		}
	}))
	m.Add(tool.CopyBuilderClass, "*", func(c *call) value {
		if options, known := interp.NativeOf[*tool.Copy](c.Arg(0)); known && c.Method.Name == "build" {
			return modelkit.Instance(c, tool.CopyOptionsClass, options).Value()
		}
		if strings.HasSuffix(c.Method.Descriptor, ")L"+tool.CopyBuilderClass+";") {
			return c.Arg(0)
		}
		return interp.Unknown
	})
	m.Add(tool.CopyOptionsClass, "*", modelkit.Returns(interp.Unknown)) // its setters leave the paths alone
	m.Add(tool.CopyParserClass, "parse", func(c *call) value {
		if words, known := j.texts.Words(c, c.Arg(0)); known {
			if options, ok := (toolRun{JVM: j, c: c, class: c.Method.Class}).readCopy(words); ok {
				return modelkit.Instance(c, tool.CopyOptionsClass, &options).Value()
			}
		}
		return interp.NonNull
	})
}

func (j *JVM) addStreamJobCalls(m interp.Models) {
	newConf := func(c *call) value { return j.configs.NewConf(c, names.Configuration).Value() }
	m.Add(tool.StreamJobClass, "<init>", modelkit.Void(func(c *call) {
		modelkit.StoreIn(c, c.Arg(0), confSlot, newConf(c))
		if args, given := modelkit.ArgOfType(c, names.ArgumentsType); given {
			modelkit.StoreIn(c, c.Arg(0), askedSlot, args)
		}
	}))
	m.Add(tool.StreamJobClass, "setConf", modelkit.Void(func(c *call) { modelkit.StoreIn(c, c.Arg(0), confSlot, c.Arg(1)) }))
	m.Add(tool.StreamJobClass, "getConf", modelkit.ReturnsSlot(confSlot))
	m.Add(tool.StreamJobClass, "run", func(c *call) value {
		return j.called(c, tool.Streaming, confOf(c)).withWords(c.Arg(1), toolRun.streaming)
	})
	m.Add(tool.StreamJobClass, "go", func(c *call) value {
		return j.called(c, tool.Streaming, confOf(c)).withWords(asked(c), toolRun.streaming)
	})
	m.Add(tool.StreamJobClass, "createJob", func(c *call) value {
		r := j.called(c, tool.Streaming, newConf(c))
		words, known := j.texts.Words(c, c.Arg(0))
		options, refusal := tool.ReadStreamOptions(words)
		if !known || r.refuses(refusal) || options == nil {
			return interp.NonNull
		}
		streamJob{r, options}.setUp()
		j.configs.SetJarByClass(c, r.conf.Value(), c.Mirror(r.class))
		return r.conf.Value()
	})
}
