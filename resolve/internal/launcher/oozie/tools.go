package oozie

import (
	"path"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/launcher/oozie/el"
)

// The kinds of action whose classes are linked.
const (
	mapReduce = "map-reduce"
	javaMain  = "java"
	sparkJob  = "spark"
)

// launcherPackage holds the classes that start actions.
const launcherPackage = "org/apache/oozie/action/hadoop/"

// A tool is a kind of action that runs a program of Oozie's.
type tool struct {
	// sharelib is the one that holds main, the class that starts it. It is empty if every action has that.
	sharelib, main string
	// unread is what is not looked into.
	unread string
}

var tools = map[string]tool{
	"streaming": {"mapreduce-streaming", "StreamingMain", ""},
	"pipes":     {"", "", "pipes programs"},
	"pig":       {"pig", "PigMain", ""},
	"hive":      {"hive", "HiveMain", ""},
	"hive2":     {"hive2", "Hive2Main", ""},
	"sqoop":     {"sqoop", "SqoopMain", ""},
	"distcp":    {"distcp", "DistcpMain", ""},
	"git":       {"git", "GitMain", "Git repositories"},
	"shell":     {"", "", "shell commands"},
	sparkJob:    {"spark", "SparkMain", ""},
}

// kind is the action's type, but tells streaming and pipes from other map-reduce actions.
func (s *shippedAction) kind() string {
	if variants := s.Body.All("streaming", "pipes"); len(variants) > 0 {
		return variants[0].Name
	}
	return s.Body.Name
}

func (s *shippedAction) leaveUnread(what string) {
	s.unread = what
	s.report(app.NewDraft(app.UncheckedAction, engine.Noteworthy, s.Name, s.at(), "action "+s.Name+" was not looked into beyond its files",
		"jarscan does not read "+what, ""))
}

// checkTool makes sure that the launcher has the class which starts the action.
func (s *shippedAction) checkTool() {
	t := tools[s.kind()]
	if t.unread != "" {
		s.leaveUnread(t.unread)
	}
	if s.kind() == "shell" {
		s.checkCommand()
	}
	hasMain := func(jar hadoop.Link) bool { return jar.Source.HasClass(launcherPackage+t.main, s.release()) }
	if t.main == "" || slices.ContainsFunc(s.launcherJars, hasMain) {
		return
	}
	// A server's own sharelibs may have any name, and one that ships the main classes itself has them in none.
	used := s.usesSharelib(launcherPrefix)
	names := s.sharelibNames()
	subject := useSystemLibPath
	cause := useSystemLibPath + " is not true for its launcher, so it does not get the sharelib " + t.sharelib
	switch {
	case used && slices.ContainsFunc(names, func(name string) bool {
		return strings.HasPrefix(name, t.sharelib) && (!s.sharelib.isKnown() || s.sharelib.libraries[name] != nil)
	}):
		return
	case used && s.hasUnknownSharelib():
		return
	case used:
		subject = t.sharelib
		cause = "it is in the sharelib " + t.sharelib + ", and the action gets only " + strings.Join(names, ", ")
		if slices.Contains(names, t.sharelib) {
			cause = s.sharelib.name + " has no folder " + t.sharelib
		}
	}
	d := app.NewPrediction(missingSharelib, s.certainty(), subject, s.at(), "the launcher of action "+s.Name, "not find Oozie's "+t.main, cause, "")
	d.Throws = "java.lang.ClassNotFoundException"
	d.Processes = []string{launcherName}
	s.lacksMainClass = !s.mayHaveMain(t)
	if !s.lacksMainClass {
		d.Doubts = append(d.Doubts, engine.Doubt{Kind: engine.Unseen})
	}
	s.report(d)
}

// mayHaveMain reports whether a tool's main class may be somewhere that was not seen.
func (s *shippedAction) mayHaveMain(t tool) bool {
	return s.Setting(launcherMainKey).Value != "" ||
		s.isIncomplete() ||
		slices.ContainsFunc(s.jars, func(jar hadoop.Link) bool { return strings.HasPrefix(jar.Name, t.sharelib) })
}

// checkCommand reports the script of a shell action that nothing ships.
func (s *shippedAction) checkCommand() {
	exec := s.Body.Child("exec")
	if exec == nil {
		return
	}
	name := strings.TrimPrefix(exec.Text, "./")
	mayBeIt := func(f linkedFile) bool { return f.name == name || !el.Known(f.name) }
	if strings.Contains(name, "/") || !el.Known(name) || slices.ContainsFunc(s.files, mayBeIt) {
		return
	}
	certainty := s.certainty()
	if _, err := s.Workflow.Folder.Join(name).Stat(); err != nil && name == exec.Text {
		certainty = engine.Possible
		if path.Ext(name) != ".sh" && path.Ext(name) != ".py" {
			return // it is a program of the node
		}
	}
	if s.isIncomplete() {
		certainty = engine.Possible
	}
	s.report(app.NewDraft(app.AbsentFile, certainty, name, s.Step(exec.Origin, "runs it"), "nothing ships "+name+" to action "+s.Name,
		"<exec> only names a command, which must be on the node's PATH or in a <file>", "add <file>"+name+"</file>"))
}
