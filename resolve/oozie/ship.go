package oozie

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve"
	"jarscan/resolve/hadoop"
	"jarscan/resolve/java"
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

	// maxFolderDepth bounds the search for jars in the subfolders of lib/.
	maxFolderDepth = 4
)

// A shipment is what Oozie links into a container's folder.
type shipment struct {
	// jars are on the class path.
	jars []hadoop.Link
	// names are those of all links, jars or not.
	names    []string
	strays   []stray
	findings []resolve.Finding
}

// A stray is a file that is shipped, and may hold classes that no loader will see.
type stray struct {
	app.Place
	// reason completes "text.jar has the class, but ...".
	reason string
}

func (s *shipment) addAll(other *shipment) {
	s.jars, s.names = slices.Concat(s.jars, other.jars), slices.Concat(s.names, other.names)
	s.strays, s.findings = slices.Concat(s.strays, other.strays), slices.Concat(s.findings, other.findings)
}

func (s *shipment) report(f resolve.Finding) { s.findings = append(s.findings, f) }

// A start is an action that runs in a launcher, with what it ships.
type start struct {
	*launch
	*app.Action
	// shipment holds the application's own files. The sharelib's differ between the two JVMs.
	shipment
	launcherShared, childShared []hadoop.Link
	uber                        *jarscan.Source
	// unread names what is not looked into: "Hive scripts".
	unread string
	// unstartable says that the launcher lacks its main class.
	unstartable bool
}

func (l *launch) shipAll() []*start {
	var starts []*start
	folders := shipper{l, map[string]*shipment{}}
	for _, action := range l.plan.Actions {
		s := &start{launch: l, Action: l.edits.apply(action)}
		if app.RunsInLauncher(s.Body.Name) {
			s.addAll(folders.workflowLibs(s.Workflow, s.at()))
			s.addNamedFiles()
			for _, name := range splitList(s.Setting(launcherPrefix + libPath).Value) {
				s.addAll(folders.libPath(name, launcherPrefix+libPath, s.Step(s.Setting(launcherPrefix+libPath).Origin, "names it")))
			}
			s.addAll(folders.given())
			s.addSharelibs()
			s.checkVersions()
			s.checkTool()
		} else if !slices.Contains([]string{"fs", "email"}, s.Body.Name) {
			s.leaveUnread(s.Body.Name + " actions")
		}
		starts = append(starts, s)
	}
	return starts
}

// at is the step that stands for the action.
func (s *start) at() resolve.Step { return s.Step(s.Body.Origin, "") }

// severity is that of a failure of the action. If the job has failed already, it is only a warning.
func (s *start) severity() resolve.Severity {
	if s.Fallback {
		return resolve.Warning
	}
	return resolve.Error
}

func splitList(text string) []string {
	var items []string
	for item := range strings.SplitSeq(text, ",") {
		if item = document.Trim(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// shipper lists each folder once, however many actions ship it.
type shipper struct {
	*launch
	folders map[string]*shipment
}

func (p shipper) workflowLibs(w *app.Workflow, at resolve.Step) *shipment {
	all := &shipment{}
	if lib, err := p.folder(w.Folder.Join("lib"), "in lib/", at); err == nil {
		all.addAll(lib)
	} else if !errors.Is(err, fs.ErrNotExist) {
		all.report(app.Unavailable("the folder", "lib", w.Folder.Join("lib"), at, err))
	}
	setting, _ := w.Properties.Property(libPath)
	for _, name := range splitList(w.Properties.Trimmed(libPath)) {
		all.addAll(p.libPath(name, libPath, resolve.Step{Where: libPath, File: setting.Origin.File, Line: setting.Origin.Line}))
	}
	if w.Parent != nil && w.Properties.Bool(inheritKey, false) {
		all.addAll(p.workflowLibs(w.Parent, at))
	}
	return all
}

func (p shipper) libPath(name, key string, at resolve.Step) *shipment {
	place := p.plan.Store.LocateAbsolute(name)
	found, err := p.folder(place, "in "+key, at)
	if err == nil {
		return found
	}
	f := app.Unavailable("the folder", name, place, at, err)
	if f.Rule == app.AbsentFile {
		f = app.NewFinding(f.Rule, resolve.Warning, name, at, "Oozie will skip "+name+" in "+key,
			f.Cause+"; "+key+" takes folders, with commas between them and no wildcards", "correct the path")
	} else if library, isShared := sharelibAt(name); isShared && (library == "" || p.sharelib.isKnown()) {
		// The sharelib's root holds only folders, which Oozie does not look into.
		return &shipment{jars: linksOf(p.sharelib.open(library))}
	}
	return &shipment{findings: []resolve.Finding{f}}
}

// given holds the jars of --lib, and those that a fix adds.
func (p shipper) given() *shipment {
	if p.folders[""] == nil {
		s := &shipment{}
		paths, errs := jarscan.Discover(p.request.Libs)
		for _, err := range errs {
			s.report(java.Unreadable("--lib", "taken to be shipped", err))
		}
		for _, name := range paths {
			file := p.cluster.Files.LocateLocal(name, "")
			p.addJar(s, app.Place{Named: file, File: file}, file.Base(), "in --lib", resolve.Step{})
		}
		for _, source := range p.edits.added {
			s.jars = append(s.jars, hadoop.Link{Name: path.Base(source.Path), Source: source, Why: "in lib/"})
		}
		p.folders[""] = s
	}
	return p.folders[""]
}

// folder ships what is directly in a folder.
func (p shipper) folder(place app.Place, why string, at resolve.Step) (*shipment, error) {
	if s, found := p.folders[place.String()]; found {
		return s, nil
	}
	children, err := place.List()
	if err != nil {
		return nil, err
	}
	s := &shipment{}
	for _, child := range children {
		name := child.File.Base()
		s.names = append(s.names, name)
		switch info, err := child.Stat(); {
		case isJarName(name):
			p.addJar(s, child, name, why, at)
		case err == nil && info.IsDir():
			s.addSubfolder(child, at, 1)
		case jarscan.IsArchiveName(name):
			s.misplace(child, at, "a class path takes only the names that end in .jar")
		}
	}
	p.addLooseClasses(s, place, children, why)
	p.folders[place.String()] = s
	return s, nil
}

// addLooseClasses allows for packages of class files in a shipped folder. They are found, since the
// container's own folder is on the class path.
func (p shipper) addLooseClasses(s *shipment, folder app.Place, children []app.Place, why string) {
	if _, isLocal := folder.File.LocalPath(); !isLocal || len(children) == len(s.jars) {
		return
	}
	if source, err := folder.Open(p.request.Opener); err == nil && source.IsFolder() && len(source.ClassNames(p.cluster.Runtime.API.Release)) > 0 {
		s.jars = append(s.jars, hadoop.Link{Name: folder.File.Base(), Source: source, Why: why})
	}
}

func (s *shipment) addSubfolder(folder app.Place, at resolve.Step, depth int) {
	children, _ := folder.List() // what cannot be listed is not shipped to any effect either
	for _, child := range children {
		if info, err := child.Stat(); err == nil && info.IsDir() && depth < maxFolderDepth {
			s.addSubfolder(child, at, depth+1)
		} else if isJarName(child.File.Base()) {
			s.misplace(child, at, "Oozie does not look into subfolders")
		}
	}
}

func (s *shipment) misplace(file app.Place, at resolve.Step, reason string) {
	s.strays = append(s.strays, stray{file, reason})
	s.report(app.NewFinding(MisplacedJar, resolve.Warning, file.String(), at, file.String()+" is on no class path", reason, ""))
}

// isJarName tells the names that the JVM's wildcard matches.
func isJarName(name string) bool {
	return strings.HasSuffix(name, ".jar") || strings.HasSuffix(name, ".JAR")
}

func (l *launch) addJar(s *shipment, file app.Place, name, why string, at resolve.Step) {
	if source := l.open(s, file, why, at); source != nil && !slices.Contains(l.edits.removed, source.Path) {
		s.jars = append(s.jars, hadoop.Link{Name: name, Source: source, Why: why})
	}
}

func (l *launch) open(s *shipment, file app.Place, why string, at resolve.Step) *jarscan.Source {
	source, err := file.Open(l.request.Opener)
	if _, isDamaged := errors.AsType[*jarscan.InputError](err); isDamaged {
		s.report(java.Unreadable(file.String(), why, err))
	} else if err != nil {
		s.report(app.Unavailable("the jar", file.String(), file, at, err))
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
	if n := s.Body.Child("script"); n != nil && !slices.Contains(s.names, path.Base(n.Text)) {
		s.addNamed(n, n.Text)
	}
	if uber := s.Setting(uberKey); uber.Value != "" && s.kind() == mapReduce {
		at := s.Step(uber.Origin, "names it")
		if file, found := s.locate("the uber jar", uber.Value, at, true); found {
			s.uber = s.open(&s.shipment, file, "the uber jar", at)
		}
		s.report(app.NewFinding(app.RefusedProperty, resolve.Warning, uberKey, at, "Oozie may refuse the uber jar (MR003)",
			"a server allows one only if oozie.action.mapreduce.uber.jar.enable is set", "put the jar, and the jars inside it, in lib/"))
	}
}

func (s *start) addNamed(n *document.Node, text string) {
	name, fragment, _ := strings.Cut(text, "#")
	link, at, what := cmp.Or(fragment, path.Base(name)), s.Step(n.Origin, "ships it"), "<"+n.Name+">"
	s.names = append(s.names, link)
	file, found := s.locate("the "+what, name, at, isJarName(link) || !el.Known(link) && !el.Known(cmp.Or(path.Ext(link), link)))
	switch {
	case !found:
	case isJarName(link):
		s.addJar(&s.shipment, file, link, "in "+what, at)
	case n.Name == "archive" && jarscan.IsArchiveName(name):
		s.strays = append(s.strays, stray{file, "an <archive> is only unpacked, and not put on the class path"})
	case isJarName(name):
		s.misplace(file, at, "it is linked as "+link+", and a class path takes only the names that end in .jar")
	}
}

// locate finds a file that the action names, and reports it if that fails.
func (s *start) locate(what, name string, at resolve.Step, mayHoldClasses bool) (file app.Place, found bool) {
	file = s.plan.Store.Locate(name, s.Workflow.Folder)
	_, err := file.Stat()
	if err == nil {
		return file, true
	}
	f := app.Unavailable(what, name, file, at, err)
	if f.Rule == app.AbsentFile {
		// An earlier action may write it, unless it is one of the application's own files.
		if f.Severity = s.severity(); !file.IsWithin(s.Workflow.Folder) && s.plan.Actions[0].Body != s.Body {
			f.Severity = resolve.Warning
		}
	} else if !mayHoldClasses {
		f.Rule, f.Severity, f.Incomplete = app.UncheckedAction, resolve.Note, false
	}
	s.report(f)
	return file, false
}
