package model

import (
	"cmp"
	"slices"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const copyMapper = tool.DistCpPackage + "mapred/CopyMapper"

// A toolRun is the main method of one of Hadoop's tools, as it runs.
type toolRun struct {
	*JVM
	c     *call
	class *link.Class
	conf  *object
}

// Tool is the root of one of Hadoop's tools. Its code is not followed, since a cluster's copy is seldom at hand.
func (j *JVM) Tool(t *tool.Tool, args []job.Text) engine.Root {
	run := map[*tool.Tool]func(toolRun, []job.Text){tool.Shell: toolRun.shell, tool.DistCp: toolRun.distCp, tool.Streaming: toolRun.streaming}[t]
	return j.classRoot(t.Main, args, func(c *call, class *link.Class, _ value) {
		run(toolRun{j, c, class, j.configs.NewConf(c, names.JobConf)}, args)
	})
}

// addToolTasks models the classes of the tools that run in tasks.
func (j *JVM) addToolTasks(m interp.Models) {
	m.Add(copyMapper, "map", modelkit.Void(func(c *call) {
		if running := j.configs.Running(); running != nil {
			j.fileSystem.Write(c, j.configs.TaskConf(c).Value(), running.Get(job.OutputDir))
		}
	}))
	m.Add(streamInputFormat, "getRecordReader", j.streamRecordReader)
}

// step is a link of a chain that lies in the tool's own code.
func (r toolRun) step(action string) finding.Step {
	return finding.Step{Where: r.class.String(), Action: action}
}

// parseOptions applies the generic options, and gives the other arguments. It gives up over a generic option among those.
func (r toolRun) parseOptions(args []job.Text) (rest []job.Text, ok bool) {
	options, rest := job.ParseOptions(args)
	r.apply(r.c, r.conf.Value(), options)
	r.Parser = new(r.step(""))
	if len(job.FindOptions(rest)) > 0 {
		r.Quit = new(r.step("refuses it"))
		return nil, false
	}
	return rest, true
}

// refuses raises a refusal of the arguments, if there is one.
func (r toolRun) refuses(refusal *tool.Refusal) bool {
	if refusal != nil {
		failures.Raise(r.c, link.Failure{
			Kind: failures.RefusedArguments, Throws: "java/lang/IllegalArgumentException", Subject: refusal.Word,
			Detail: names.Simple(r.class.String()) + " gives up over " + refusal.Word + ": " + refusal.Reason,
		}, failures.Advise("correct the arguments"))
	}
	return refusal != nil
}

func (r toolRun) set(key string, text job.Text) {
	r.configs.Put(r.c, r.conf, job.Setting{Key: key, Value: text, Origin: finding.Step{Where: names.CommandLine}})
}

func (r toolRun) get(key string) job.Text {
	setting, _ := r.configs.Lookup(r.c, r.conf, key)
	return r.configs.Expand(r.c, r.conf, setting.Value)
}

func (r toolRun) open(paths ...job.Text) {
	for _, path := range paths {
		r.c.Step("is given a path on "+cmp.Or(path.Scheme(), "the default file system"), func() { r.fileSystem.Open(r.c, r.conf.Value(), path) })
	}
}

// submitJob ships the jar of the tool's main class as the job's.
func (r toolRun) submitJob(api *job.API) {
	if !r.c.Stopped() {
		r.configs.SetJarByClass(r.c, r.conf.Value(), r.c.Mirror(r.class))
		r.submit(r.c, r.conf.Value(), api)
	}
}

func (r toolRun) shell(args []job.Text) {
	rest, ok := r.parseOptions(args)
	if paths, refusal := tool.ShellPaths(rest); ok && !r.refuses(refusal) {
		r.open(slices.Concat(paths.Read, paths.Written)...)
		for _, path := range paths.Written {
			r.fileSystem.Write(r.c, r.conf.Value(), path)
		}
	}
}

// distCp gives its job the sources and the target as input and output, since the tasks open both.
func (r toolRun) distCp(args []job.Text) {
	rest, ok := r.parseOptions(args)
	asked, refusal := tool.ReadCopy(rest)
	if !ok || r.refuses(refusal) {
		return
	}
	r.open(slices.Concat(asked.Sources, asked.Others, []job.Text{asked.Target})...)
	r.set(job.InputDir, textmodel.Join(asked.Sources, ","))
	r.set(job.OutputDir, asked.Target)
	r.set(job.Reduces, "0")
	r.set(job.New.Mapper, names.Binary(copyMapper))
	r.set(job.New.InputFormat, names.Binary(tool.DistCpPackage+"mapred/UniformSizeInputFormat"))
	r.set(job.New.OutputFormat, names.Binary(tool.DistCpPackage+"mapred/CopyOutputFormat"))
	r.submitJob(job.New)
}

// loader is the one through which the tool looks classes up. It has the local -libjars.
func (r toolRun) loader() *link.Loader {
	loader, _ := interp.NativeOf[*link.Loader](confmodel.Loader(r.c, r.conf.Value()))
	return loader
}
