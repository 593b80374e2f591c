package hadoop

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop/distcache"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// builtInTool is the origin of the jar that stands in for a tool's.
var builtInTool = link.Origin{Why: "presumed to be on the cluster"}

// WithTool is a submitter that runs one of Hadoop's tools. Where its class path lacks the tool, and
// presumed is set, the built-in jar stands in, and is the job jar.
func (c *Cluster) WithTool(by Submitter, t *tool.Tool, presumed bool) Submitter {
	by.tool = t
	if presumed && !c.hasTool(by.Loader, t) {
		by.JobJar = t.BuiltInJar()
		entries := append(slices.Clip(by.Loader.Entries), link.Entry{Source: by.JobJar, Origin: builtInTool, Platform: true})
		by.Loader = c.loader(by.Loader.Name, by.Loader.Parent, entries, nil)
	}
	return by
}

func (c *Cluster) hasTool(loader *link.Loader, t *tool.Tool) bool {
	return t.Module == "" || len(loader.Copies(classfile.InternalName(t.Main), c.release())) > 0
}

// tools lists the one that the submitter runs, or those that its driver has been seen to call.
func (s *session) tools() []*tool.Tool {
	if s.submitter.tool != nil {
		return []*tool.Tool{s.submitter.tool}
	}
	return s.jvm.CalledTools
}

// inTool reports whether one of the session's tools holds a class, by its internal name.
func (s *session) inTool(class string) bool {
	return slices.ContainsFunc(s.tools(), func(t *tool.Tool) bool { return t.Holds(class) })
}

// opaqueWithTools leaves the tools' classes to the models. Under a tool it follows the user's connectors, though they lie in Hadoop's packages.
func (s *session) opaqueWithTools(otherwise func(*link.Class) bool) func(*link.Class) bool {
	return func(class *link.Class) bool {
		switch e := class.Entry; {
		case (tool.IsEntry(class.Name) || s.inTool(class.Name)) && (s.submitter.Own == nil || !s.submitter.Own(class)):
			return true
		case s.submitter.tool != nil && e != nil && !e.Platform && strings.HasPrefix(class.Name, names.Hadoop+"fs/"):
			return e.Source.HasClass(registry.FileSystemClass, s.cluster.release())
		}
		return otherwise(class)
	}
}

// takeToolsOwnCode makes the user's own code that around the mapper, combiner and reducer that streaming is given.
func (s *session) takeToolsOwnCode() {
	var classes []string
	for i, word := range s.driver.Args {
		if name := classfile.InternalName(string(word)); i > 0 && !strings.HasPrefix(name, names.Hadoop) &&
			slices.Contains([]job.Text{"-mapper", "-combiner", "-reducer"}, s.driver.Args[i-1]) {
			classes = append(classes, name)
		}
	}
	loader := s.submitter.Loader
	for _, option := range job.InForce(job.FindOptions(s.driver.Args)) {
		if option.Name == "libjars" {
			loader = s.LibJars(option.Value, loader)
		}
	}
	s.submitter.Own = s.cluster.ownCode(loader, classes...)
	s.process.Own = s.submitter.Own
}

// checkScripts reports the scripts of a streaming job that it leaves behind, or that cannot start.
func (s *session) checkScripts() (drafts []engine.Draft) {
	if len(s.submitter.Cache) > 0 {
		return nil // a launcher ships files of its own
	}
	for _, script := range s.jvm.Scripts {
		from := script.From
		if from == "" && !s.submitsToYARN() { // local tasks run in the client's folder
			from = job.Text(script.Name)
		}
		text, err := s.ReadFile(localPath(from))
		switch {
		case script.From == "" && (from == "" || errors.Is(err, fs.ErrNotExist)): // a node may have it on its PATH
			drafts = append(drafts, engine.Draft{
				Rule: distcache.AbsentFile, Certainty: engine.Possible, Subject: script.Name, Statement: "nothing ships " + script.Name + " to the tasks",
				Detail: "streaming only names a program, which must be on each node or in -files", Fixes: []finding.Fix{{Action: "add it to -files"}},
			})
		case script.IsProgram && tool.NamesNoInterpreter(text):
			drafts = append(drafts, engine.Draft{
				Rule: unrunnableScriptRule, Certainty: engine.Certain, Subject: script.Name, Who: "the tasks", Outcome: "fail to run " + script.Name,
				Detail: "it has Windows line ends, so a carriage return (CR) ends the name of the interpreter in its first line",
			})
		}
	}
	return drafts
}

// strayReturn warns of a tool's argument that ends as a line of a script with Windows line ends does.
func (s *session) strayReturn() []engine.Draft {
	if s.submitter.tool == nil || !slices.ContainsFunc(s.driver.Args, func(word job.Text) bool { return strings.HasSuffix(string(word), "\r") }) {
		return nil
	}
	return []engine.Draft{{
		Rule: string(failures.RefusedArguments), Certainty: engine.Possible, Subject: "CR", Statement: "an argument ends in a carriage return (CR)",
		Detail: "the shell keeps one as a part of the last word of a line", Fixes: []finding.Fix{{Action: "save the script that has this command with Unix line ends"}},
	}}
}

// unreadLists warns of the lists of sources that were not read. An earlier step may write one.
func (s *session) unreadLists() (drafts []engine.Draft) {
	for _, list := range s.jvm.UnreadLists {
		name := request.Redact(list.Path.String())
		d := engine.Draft{
			Rule: unreadListRule, Certainty: engine.Possible, Subject: name,
			Statement: "the sources that " + name + " lists were not checked", Detail: "the driver may write it",
		}
		switch unreachable, isRemote := errors.AsType[*remote.UnreachableError](list.Err); {
		case isRemote:
			d.Detail, d.Fixes = unreachable.Cause.Error(), []finding.Fix{{Action: unreachable.Fix()}}
		case errors.Is(list.Err, fs.ErrNotExist):
			d.Detail, d.Fixes = "there is no such file, and DistCp gives up without it", []finding.Fix{{Action: "write it first, or correct the path"}}
		case list.Err != nil:
			d.Detail = list.Err.Error()
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// explainCommand says what becomes of a class that streaming does not find, if it takes that for a program.
func explainCommand(d *engine.Draft) {
	if taken, found := d.Need.Extra.(model.TakenForCommand); found {
		d.Who = "the tasks"
		d.Outcome = "fail to run " + d.Subject + " as a program"
		d.Throws = "java.io.IOException"
		d.Causes = append(d.Causes, engine.Text("streaming takes a "+taken.Option+" that the client does not find as a class for a program"))
	}
}
