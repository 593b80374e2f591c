package script

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/internal/scriptfile"
	"jarscan/resolve/link"
)

const addedLoaderName = "added jars"

// RunShell notes a command of the shell or the file system. It may make a file that a later statement names.
func (s *Session) RunShell(command string) { s.commands = append(s.commands, command) }

// Read gives the text of a script, or reports why there is none.
func (s *Session) Read(name string) (text string, ok bool) {
	s.OpenPath(name)
	text, ok = s.ReadData(name)
	switch {
	case !ok:
		s.MissStatements()
	case scriptfile.IsWide(text):
		s.Refuse(misencodedScript, name, "not run "+name, "it is saved as UTF-16, or is no text", scriptfile.Resave)
		return "", false
	case scriptfile.HasMark(text):
		s.Refuse(misencodedScript, name, "not run "+name, "it starts with a byte order mark, which is a syntax error to "+s.tool.Name, scriptfile.Resave)
	}
	return strings.TrimPrefix(text, "\uFEFF"), ok
}

// RefuseOddBlanks fails a script that has a no-break space where the tool's parser meets it, as text that is copied from a
// web page does. Find gives the line of the first statement that has a mark outside its quotes, or 0.
func (s *Session) RefuseOddBlanks(start finding.Step, text string, find func(text, mark string) (line int)) {
	const blank, mark = "\u00A0", "\x01"
	if !strings.Contains(text, blank) {
		return
	}
	if line := find(strings.ReplaceAll(text, blank, mark), mark); line > 0 {
		start.Line += line - 1
		s.At(start, func() {
			s.Refuse(misencodedScript, start.File, "not run "+start.File, "the statement has a no-break space (U+00A0), which is a syntax error to "+s.tool.Name,
				"write a plain space in its place")
		})
	}
}

// ReadData is [Session.Read] for a file whose encoding is not judged.
func (s *Session) ReadData(name string) (text string, ok bool) {
	if s.IsComputed("file's name", name) {
		return "", false
	}
	file, err := s.Locate(name)
	if err == nil {
		text, err = s.files.Read(file)
	}
	if err != nil && !s.reportAbsent(name, err) {
		s.GiveUp(name, err.Error(), readableCopy)
	}
	return text, err == nil
}

// MissStatements notes that some are not known. They may add jars.
func (s *Session) MissStatements() { s.missJar() }

// Nested runs what reads a file that another includes.
func (s *Session) Nested(action string, include func()) {
	s.files.Nested(func() { s.Call.Step(action, include) })
}

// Need reports a file that holds no classes, if it is surely absent.
func (s *Session) Need(name string) {
	if _, err := s.find(name, false); err != nil {
		s.reportAbsent(name, err)
	}
}

const readableCopy = "check a copy that can be read, with --map if it is not on this machine"

// reportAbsent reports a file if an error shows that it will not be there.
func (s *Session) reportAbsent(name string, err error) bool {
	mayMakeIt := func(command string) bool {
		return strings.Contains(command, path.Base(name)) || !strings.Contains(command, "fs -") || strings.Contains(command, "-get") || strings.Contains(command, "*")
	}
	if !errors.Is(err, fs.ErrNotExist) || slices.ContainsFunc(s.commands, mayMakeIt) {
		return false
	}
	cause := "it does not exist"
	if known, found := errors.AsType[*AbsentError](err); found {
		cause = known.Cause
	}
	s.RefuseAbsent(name, cause, "")
	return true
}

// An AbsentError says why a file will not be there.
type AbsentError struct{ Cause string }

func (e *AbsentError) Error() string { return e.Cause }

func (e *AbsentError) Unwrap() error { return fs.ErrNotExist }

func (s *Session) find(name string, isPattern bool) ([]remote.File, error) {
	file, err := s.Locate(name)
	if err != nil {
		return nil, err
	}
	if !isPattern || !strings.ContainsAny(name, "*?[{") {
		_, err = file.Stat()
		return []remote.File{file}, err
	}
	files, err := file.Glob()
	if err == nil && len(files) == 0 {
		err = &AbsentError{"no file matches it"}
	}
	return files, err
}

// AddJar adds a jar, or those that match a pattern, to the session's loader and to its later jobs.
func (s *Session) AddJar(name string, isPattern bool) {
	if s.IsComputed("jar's name", name) {
		s.missJar()
		return
	}
	s.OpenPath(name)
	sources, err := s.openJars(name, isPattern)
	switch s.addSources(sources, s.origin()); {
	case err == nil, s.reportAbsent(name, err):
	case errors.Is(err, fs.ErrNotExist):
		s.MissJar(name, "it does not exist, but an earlier command of the script may make it", "")
	default:
		s.MissJar(name, err.Error(), readableCopy)
	}
}

// AddJarIfThere is [Session.AddJar] for a list in which the tool passes over an absent jar.
func (s *Session) AddJarIfThere(name string) { s.addSources(s.openIfThere(name), s.origin()) }

// ShipJarIfThere is [Session.AddJarIfThere] for a jar that only later jobs get.
func (s *Session) ShipJarIfThere(name string) {
	for _, source := range s.openIfThere(name) {
		s.ship(source, s.origin())
	}
}

func (s *Session) openIfThere(name string) []*jarscan.Source {
	sources, err := s.openJars(name, true)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.MissJar(name, err.Error(), readableCopy)
	}
	return sources
}

func (s *Session) origin() link.Origin { return link.Origin{Why: "added at " + s.Place()} }

var errIvy = errors.New("jarscan does not resolve the packages of Hive and Pig")

func (s *Session) openJars(name string, isPattern bool) (sources []*jarscan.Source, err error) {
	if strings.HasPrefix(strings.ToLower(name), "ivy:") {
		return nil, errIvy
	}
	for _, linked := range s.Links {
		if matches, _ := path.Match(path.Clean(name), linked.Name); matches && isPattern || path.Clean(name) == linked.Name {
			sources = append(sources, linked.Source)
		}
	}
	if sources != nil {
		return sources, nil
	}
	files, err := s.find(name, isPattern)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		source, err := file.Open(s.Request.Opener)
		if err != nil {
			s.report(launch.Unreadable(file.String(), s.origin(), err))
		} else {
			sources = append(sources, source)
		}
	}
	return sources, nil
}

// addSources appends to the loader. Ours cannot change, so a new one with all the jars takes its place.
func (s *Session) addSources(sources []*jarscan.Source, origin link.Origin) {
	earlier := len(s.jars)
	for _, source := range sources {
		if !slices.ContainsFunc(s.jars, func(e link.Entry) bool { return e.Source == source }) {
			s.jars = append(slices.Clip(s.jars), link.Entry{Source: source, Origin: origin})
		}
	}
	if len(s.jars) > earlier {
		s.renewLoader()
	}
}

// DeleteJars takes back the added jars of these names, or with no name all.
func (s *Session) DeleteJars(names []string) {
	s.jars = slices.DeleteFunc(slices.Clone(s.jars), func(e link.Entry) bool {
		return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return path.Base(name) == path.Base(e.Source.Path) })
	})
	s.planned = nil
	s.renewLoader()
}

func (s *Session) renewLoader() {
	s.loader = &link.Loader{Name: addedLoaderName, Parent: s.Call.StartLoader(), Entries: s.jars}
	s.process.Loaders = []*link.Loader{s.loader}
	s.Call.SetContextLoader(s.Call.LoaderValue(s.loader))
}

// MissJar reports a jar that the script adds and that cannot be looked into. A class that is then missing may be in it.
func (s *Session) MissJar(name, cause, fix string) {
	s.GiveUp(name, cause, fix)
	s.missJar()
}

func (s *Session) missJar() {
	s.lacksJar = true
	s.Call.ExtendClassPath()
}

// Exists reports whether a file is known to be there.
func (s *Session) Exists(name string) bool {
	_, err := s.find(name, false)
	return err == nil
}

// MayExist reports whether a file is not known to be absent.
func (s *Session) MayExist(name string) bool {
	_, err := s.find(name, false)
	return !errors.Is(err, fs.ErrNotExist)
}

// IsResource reports whether a name is that of no file, but of a resource on the class path.
func (s *Session) IsResource(name string) bool {
	return !s.Exists(name) && len(s.loader.Resources(strings.TrimPrefix(name, "/"), s.Cluster.Runtime.API.Release)) > 0
}

// ReadResource gives the text of a file for which [Session.IsResource] holds.
func (s *Session) ReadResource(name string) (text string, ok bool) {
	name = strings.TrimPrefix(name, "/")
	text, err := s.files.ReadEntry(s.loader.Resources(name, s.Cluster.Runtime.API.Release)[0].Source, name)
	if err != nil {
		s.GiveUp(name, err.Error(), "")
	}
	return text, err == nil
}

// InClassFolder gives the absolute path of a file that lies in a folder of the class path, or nothing.
func (s *Session) InClassFolder(name string) string {
	for _, at := range s.Call.StartLoader().Resources(name, s.Cluster.Runtime.API.Release) {
		if file, err := filepath.Abs(filepath.Join(at.Source.Path, name)); err == nil && at.Source.IsFolder() {
			return file
		}
	}
	return ""
}
