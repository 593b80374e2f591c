package oozie

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
	"jarscan/resolve/oozie/app"
	"jarscan/resolve/oozie/document"
	"jarscan/resolve/oozie/el"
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
	files    []linkedFile
	strays   []stray
	findings []engine.Draft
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
	return slices.ContainsFunc(s.findings, func(f engine.Draft) bool { return f.Incomplete })
}

// A stray is a file that is shipped, and may hold classes that no loader will see.
type stray struct {
	app.Place
	// reason completes "text.jar has the class, but ...".
	reason string
}

func (s *shipment) addAll(other *shipment) {
	s.jars, s.files = extend(s.jars, other.jars), extend(s.files, other.files)
	s.strays, s.findings = extend(s.strays, other.strays), extend(s.findings, other.findings)
}

// extend is append, but lets all the actions that ship only one folder share its lists.
func extend[T any](list, more []T) []T {
	if len(list) == 0 {
		return slices.Clip(more)
	}
	return append(list, more...)
}

func (s *shipment) report(f engine.Draft) { s.findings = append(s.findings, f) }

// A start is an action that runs in a launcher, with what it ships.
type start struct {
	*application
	*app.Action
	// shipment holds the application's own files. The sharelib's differ between the two JVMs.
	shipment
	launcherShared, childShared []hadoop.Link
	// launcherJars and childJars are all that the container of each JVM links.
	launcherJars, childJars []hadoop.Link
	uber                    *jarscan.Source
	// unread names what is not looked into: "Hive scripts".
	unread string
	// unstartable says that the launcher lacks its main class.
	unstartable bool
}

func (l *application) shipAll() []*start {
	var starts []*start
	previous := &start{}
	folders := shipper{l, map[string]*shipment{}}
	for _, action := range l.plan.Actions {
		s := &start{application: l, Action: l.edits.apply(action)}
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
		starts = append(starts, s)
	}
	return starts
}

// at is the step that stands for the action.
func (s *start) at() finding.Step { return s.Step(s.Body.Origin, "") }

// severity is that of a failure of the action. If the job has failed already, it is only a warning.
func (s *start) certainty() engine.Certainty {
	if s.Fallback {
		return engine.Possible
	}
	return engine.Certain
}

func splitList(text string) []string {
	var items []string
	for item := range strings.SplitSeq(text, ",") {
		if item = texts.Trim(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (l *application) addJar(s *shipment, file app.Place, name, why string, at finding.Step) {
	if source := l.open(s, file, why, at); source != nil && !slices.Contains(l.edits.removed, source.Path) {
		s.jars = append(s.jars, hadoop.Link{Name: name, Source: source, Origin: link.Origin{Why: why}})
	}
}

func (l *application) open(s *shipment, file app.Place, why string, at finding.Step) *jarscan.Source {
	source, err := file.Open(l.request.Opener)
	if _, isDamaged := errors.AsType[*jarscan.InputError](err); isDamaged {
		s.report(launch.Unreadable(file.String(), why, err))
	} else if err != nil {
		s.report(app.Unavailable("the jar", file.String(), file, at, err))
	} else if _, err := source.Manifest(); errors.Is(err, jarscan.ErrTooLarge) { // the linker reports one that is malformed
		s.report(launch.Unreadable(file.String(), why, err))
	}
	return source
}

// addNamedFiles ships each <file> and <archive>, the script, and the uber jar.
func (s *start) addNamedFiles() {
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
			s.uber = s.open(&s.shipment, file, "the uber jar", at)
		}
		s.report(app.NewFinding(app.RefusedProperty, engine.Possible, uberKey, at, "Oozie may refuse the uber jar (MR003)",
			"a server allows one only if oozie.action.mapreduce.uber.jar.enable is set", "put the jar, and the jars inside it, in lib/"))
	}
}

func (s *start) addNamed(n *document.Node, text string) {
	name, fragment, _ := strings.Cut(text, "#")
	link, at, what := cmp.Or(fragment, path.Base(name)), s.Step(n.Origin, "ships it"), "<"+n.Name+">"
	file, found := s.locate("the "+what, name, at, jarscan.IsJarName(link) || !el.Known(link) && !el.Known(cmp.Or(path.Ext(link), link)))
	s.files = append(s.files, linkedFile{link, file, n.Name == "archive"})
	switch {
	case !found:
	case jarscan.IsJarName(link):
		s.addJar(&s.shipment, file, link, "in "+what, at)
	case n.Name == "archive" && jarscan.IsArchiveName(name):
		s.strays = append(s.strays, stray{file, "an <archive> is only unpacked, and not put on the class path"})
	case jarscan.IsJarName(name):
		s.misplace(file, at, "it is linked as "+link+", and a class path takes only the names that end in .jar")
	}
}

// locate finds a file that the action names, and reports it if that fails.
func (s *start) locate(what, name string, at finding.Step, mayHoldClasses bool) (file app.Place, found bool) {
	file = s.plan.Store.Locate(name, s.Workflow.Folder)
	_, err := file.Stat()
	if err == nil {
		return file, true
	}
	f := app.Unavailable(what, name, file, at, err)
	if f.Rule == app.AbsentFile {
		// An earlier action may write it, unless it is one of the application's own files.
		f.Certainty = s.certainty()
		if !file.IsWithin(s.Workflow.Folder) && s.plan.Actions[0].Body != s.Body {
			f.Certainty = engine.Possible
		}
	} else if !mayHoldClasses {
		f.Rule, f.Certainty, f.Incomplete = app.UncheckedAction, engine.Harmless, false
	}
	s.report(f)
	return file, false
}
