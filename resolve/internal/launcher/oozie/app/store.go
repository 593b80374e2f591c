package app

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/internal/remote"
)

var errUnknownName = errors.New("its name is only known when the job runs")

// Place is a file or folder that an application names.
type Place struct {
	// Named is where Oozie looks, and File where jarscan does: the same, or a local stand-in.
	Named, File remote.File
}

// String names the file that is looked at.
func (p Place) String() string { return p.File.String() }

// Join returns a file inside this folder.
func (p Place) Join(name string) Place { return Place{p.Named.Join(name), p.File.Join(name)} }

// Stat describes the file. An error matches [fs.ErrNotExist] only if it is surely absent.
func (p Place) Stat() (fs.FileInfo, error) {
	if !el.Known(p.File.String()) {
		return nil, errUnknownName
	}
	return p.File.Stat()
}

// List returns what a folder holds, sorted by name.
func (p Place) List() ([]Place, error) {
	info, err := p.Stat()
	if err != nil || !info.IsDir() {
		return []Place{p}, err // as in Hadoop, a plain file lists itself
	}
	files, err := p.File.List()
	places := make([]Place, len(files))
	for i, file := range files {
		places[i] = p.Join(file.Base())
	}
	return places, err
}

// Open opens a jar. A local one keeps its path as the user would write it.
func (p Place) Open(opener *jarscan.Opener) (*jarscan.Source, error) {
	if _, err := p.Stat(); err != nil {
		return nil, err
	}
	if p.File.Scheme() == "file" {
		return opener.Open(p.String())
	}
	return p.File.Open(opener)
}

// IsStoodIn reports whether a local file stands in for the one that Oozie will read.
func (p Place) IsStoodIn() bool { return p.File != p.Named }

// IsWithin reports whether the place is below a folder.
func (p Place) IsWithin(folder Place) bool {
	return strings.HasPrefix(p.Named.String(), folder.Named.String()+"/")
}

func (p Place) read() ([]byte, error) {
	info, err := p.Stat()
	if err != nil {
		return nil, err
	}
	if err := checkSize(p.String(), info); err != nil {
		return nil, err
	}
	return p.File.Read()
}

// ReadSite reads a file of settings that a tool finds in the launcher's folder.
func ReadSite(p Place) ([]conf.Property, error) {
	data, err := p.read()
	if err != nil {
		return nil, err
	}
	return conf.Parse(p.String(), data)
}

// Store finds the files that an application names. A local folder stands in for the application's own.
type Store struct {
	files *remote.Files
	// root is the application's folder on the cluster, and local its stand-in, if there is one.
	root  remote.File
	local string
}

// Locate finds a name as Oozie does for <file>: a relative one starts at folder.
func (s *Store) Locate(name string, folder Place) Place {
	if first, _, _ := strings.Cut(name, "/"); first != "" && !strings.Contains(first, ":") && el.Known(first) {
		return s.standIn(folder.Named.Join(name))
	}
	return s.LocateAbsolute(name)
}

// LocateAbsolute finds a name as Oozie does for oozie.libpath: a relative one starts at the user's home.
func (s *Store) LocateAbsolute(name string) Place {
	return s.standIn(s.files.Locate(name, strings.TrimSuffix(s.root.String(), s.root.Path())+"/"))
}

func (s *Store) standIn(named remote.File) Place {
	_, isLocal := named.LocalPath()
	below, inside := strings.CutPrefix(named.Path()+"/", strings.TrimSuffix(s.root.Path(), "/")+"/")
	local := filepath.Join(s.local, below)
	switch {
	case s.local == "":
	case inside && named.SameFileSystem(s.root) && (!isLocal || exists(local)):
		return Place{named, s.files.LocateLocal(local, "")}
	case !isLocal:
		if _, err := (Place{named, named}).Stat(); err != nil {
			if local, found := s.guess(named.Path()); found {
				return Place{named, s.files.LocateLocal(local, "")}
			}
		}
	}
	return Place{named, named}
}

// guess looks for a local copy of something that is out of reach or not there yet, on the view that
// the local tree is uploaded as it is: the copy lies beside the application as the original does.
func (s *Store) guess(remotePath string) (string, bool) {
	// The application's own folder may be spelt in another way, as with the user's name written out.
	if _, below, found := strings.Cut(remotePath+"/", "/"+s.root.Base()+"/"); found && exists(filepath.Join(s.local, below)) {
		return filepath.Join(s.local, below), true
	}
	ancestor := s.root.Path()
	local := s.local
	for {
		ancestor = path.Dir(ancestor)
		local = filepath.Join(local, "..")
		if below, found := strings.CutPrefix(remotePath, ancestor+"/"); found {
			return filepath.Join(local, below), exists(filepath.Join(local, below))
		}
		if absolute, _ := filepath.Abs(local); ancestor == "/" || filepath.Base(absolute) != path.Base(ancestor) {
			return "", false
		}
	}
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// Unavailable is the finding for a file that is absent, or that could not be read. What says what
// the file is to the application, and name how the application spells it.
func Unavailable(what, name string, place Place, at finding.Step, err error) engine.Draft {
	if errors.Is(err, fs.ErrNotExist) {
		var siblings []string
		files, _ := place.File.Join("..").List()
		for _, file := range files[:min(len(files), 1000)] {
			siblings = append(siblings, file.Base())
		}
		return NewPrediction(AbsentFile, engine.Certain, name, at, "Oozie", "not find "+what+" "+name,
			place.String()+" does not exist", Suggestion(place.File.Base(), slices.Compact(siblings), "put it there"))
	}
	d := Unchecked(unreadFile, name, at, what+" "+name+" could not be looked at", err.Error(), "")
	if unreachable, found := errors.AsType[*remote.UnreachableError](err); found {
		d.Detail = Shown(unreachable.Cause.Error())
		d.Fixes = []finding.Fix{{Action: unreachable.Fix()}}
	}
	if errors.Is(err, errUnknownName) {
		d.Fixes = []finding.Fix{{Action: "take its name from a job property"}}
	}
	return d
}
