package oozie

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const (
	libPath    = "oozie.libpath"
	inheritKey = "oozie.wf.subworkflow.classpath.inheritance"
	uberKey    = "oozie.mapreduce.uber.jar"
	// launcherPrefix starts the keys of an action that are meant for its launcher.
	launcherPrefix = "oozie.launcher."
)

// A shipment is what Oozie links into a container's folder.
type shipment struct {
	// jars are on the class path.
	jars []hadoop.Link
	// files are all the links, jars or not.
	files     []linkedFile
	misplaced []misplacedFile
	drafts    []engine.Draft
}

type linkedFile struct {
	name string
	app.Place
	isArchive bool
}

// file finds the link of a name.
func (s *shipment) file(name string) (place app.Place, found bool) {
	if i := slices.IndexFunc(s.files, func(f linkedFile) bool { return f.name == path.Clean(name) }); i >= 0 {
		return s.files[i].Place, true
	}
	return place, false
}

// isIncomplete reports whether more may be shipped than was seen.
func (s *shipment) isIncomplete() bool {
	return slices.ContainsFunc(s.drafts, func(d engine.Draft) bool { return d.Incomplete })
}

// A misplacedFile is a file that is shipped, and may hold classes that no loader will see.
type misplacedFile struct {
	app.Place
	// reason completes "text.jar has the class, but ...".
	reason string
}

func (s *shipment) addAll(other *shipment) {
	s.jars = extend(s.jars, other.jars)
	s.files = extend(s.files, other.files)
	s.misplaced = extend(s.misplaced, other.misplaced)
	s.drafts = extend(s.drafts, other.drafts)
}

// extend is append, but lets all the actions that ship only one folder share its lists.
func extend[T any](list, more []T) []T {
	if len(list) == 0 {
		return slices.Clip(more)
	}
	return append(list, more...)
}

func (s *shipment) report(d engine.Draft) { s.drafts = append(s.drafts, d) }

// A shippedAction is an action that runs in a launcher, with what it ships.
type shippedAction struct {
	*application
	*app.Action
	// shipment holds the application's own files. The sharelib's differ between the two JVMs.
	shipment
	launcherShared, childShared []hadoop.Link
	// launcherJars and childJars are all that the container of each JVM links.
	launcherJars, childJars []hadoop.Link
	uber                    *jarscan.Source
	// unread names what is not looked into: "shell commands".
	unread string
	// lacksMainClass says that the launcher surely has no class with which to start the action.
	lacksMainClass bool
}

func (l *application) shipAll() []*shippedAction {
	var actions []*shippedAction
	previous := &shippedAction{}
	folders := shipper{l, map[string]*shipment{}}
	for _, action := range l.plan.Actions {
		s := &shippedAction{application: l, Action: l.edits.apply(action)}
		if app.RunsInLauncher(s.Body.Name) {
			s.addAll(folders.workflowLibs(s.Workflow, s.at()))
			s.addNamedFiles()
			for _, name := range splitList(s.Setting(launcherPrefix + libPath).Value) {
				s.addAll(folders.libPath(name, launcherPrefix+libPath, s.Step(s.Setting(launcherPrefix+libPath).Origin, "names it")))
			}
			s.addAll(folders.given())
			s.addSharelibs()
			s.linkJars(previous)
			s.checkTool()
			previous = s
		} else if !slices.Contains([]string{"fs", "email"}, s.Body.Name) {
			s.leaveUnread(s.Body.Name + " actions")
		}
		actions = append(actions, s)
	}
	return actions
}

// at is the step that stands for the action.
func (s *shippedAction) at() finding.Step { return s.Step(s.Body.Origin, "") }

// certainty is that of a failure of the action. One that only an error transition reaches may never run.
func (s *shippedAction) certainty() engine.Certainty {
	if s.Fallback {
		return engine.Possible
	}
	return engine.Certain
}

func (s *shippedAction) fallbackDoubt() engine.Doubt {
	return engine.Doubt{Kind: engine.Conditional, Reason: "only an error transition leads to action " + s.Name}
}

func splitList(text string) []string { return texts.Items(text, ",", texts.Trim) }

func (l *application) addJar(s *shipment, file app.Place, name string, origin link.Origin, at finding.Step) {
	if source := l.open(s, file, origin, at); source != nil && !slices.Contains(l.edits.removed, source.Path) {
		s.jars = append(s.jars, hadoop.Link{Name: name, Source: source, Origin: origin})
	}
}

func (l *application) open(s *shipment, file app.Place, origin link.Origin, at finding.Step) *jarscan.Source {
	source, err := file.Open(l.request.Opener)
	if _, isDamaged := errors.AsType[*jarscan.InputError](err); isDamaged {
		s.report(launch.Unreadable(file.String(), origin, err))
	} else if err != nil {
		s.report(app.Unavailable("the jar", file.String(), file, at, err))
	} else if _, err := source.Manifest(); errors.Is(err, jarscan.ErrTooLarge) { // the linker reports one that is malformed
		s.report(launch.Unreadable(file.String(), origin, err))
	}
	return source
}

// addNamedFiles ships each <file> and <archive>, the script, and the uber jar.
func (s *shippedAction) addNamedFiles() {
	for _, n := range s.Body.All("file", "archive") {
		for _, name := range splitList(n.Text) {
			s.addNamed(n, name)
		}
	}
	if n := s.Body.Child("script"); n != nil {
		s.addNamed(n, n.Text) // even if another file has its name
	}
	if uber := s.Setting(uberKey); uber.Value != "" && s.kind() == mapReduce {
		at := s.Step(uber.Origin, "names it")
		if file, found := s.locate("the uber jar", uber.Value, at, true); found {
			s.uber = s.open(&s.shipment, file, link.Origin{Why: "the uber jar"}, at)
		}
		s.report(app.NewPrediction(app.RefusedProperty, engine.Possible, uberKey, at, "Oozie", "refuse the uber jar (MR003)",
			"a server allows one only if oozie.action.mapreduce.uber.jar.enable is set", "put the jar, and the jars inside it, in lib/"))
	}
}

func (s *shippedAction) addNamed(n *document.Node, text string) {
	name, fragment, _ := strings.Cut(text, "#")
	linkName := cmp.Or(fragment, path.Base(name))
	at := s.Step(n.Origin, "ships it")
	what := "<" + n.Name + ">"
	file, found := s.locate("the "+what, name, at, jarscan.IsJarName(linkName) || !el.Known(linkName) && !el.Known(cmp.Or(path.Ext(linkName), linkName)))
	s.files = append(s.files, linkedFile{linkName, file, n.Name == "archive"})
	switch {
	case !found:
	case jarscan.IsJarName(linkName):
		s.addJar(&s.shipment, file, linkName, link.Origin{Why: "in " + what}, at)
	case n.Name == "archive" && jarscan.IsArchiveName(name):
		s.misplaced = append(s.misplaced, misplacedFile{file, "an <archive> is only unpacked, and not put on the class path"})
	case jarscan.IsJarName(name):
		s.misplace(file, at, "it is linked as "+linkName+", and a class path takes only the names that end in .jar")
	}
}

// locate finds a file that the action names, and reports it if that fails.
func (s *shippedAction) locate(what, name string, at finding.Step, mayHoldClasses bool) (file app.Place, found bool) {
	file = s.plan.Store.Locate(name, s.Workflow.Folder)
	_, err := file.Stat()
	if err == nil {
		return file, true
	}
	d := app.Unavailable(what, name, file, at, err)
	if d.Rule == app.AbsentFile {
		if s.Fallback {
			d.Doubts = append(d.Doubts, s.fallbackDoubt())
		} else if !file.IsWithin(s.Workflow.Folder) && s.plan.Actions[0].Body != s.Body {
			d.Doubts = append(d.Doubts, engine.Doubt{Kind: engine.Conditional, Reason: "an earlier action may write it"})
		}
	} else if !mayHoldClasses {
		d.Rule = app.UncheckedAction
		d.Certainty = engine.Noteworthy // no class can be missing for want of it
		d.Incomplete = false
	}
	s.report(d)
	return file, false
}
