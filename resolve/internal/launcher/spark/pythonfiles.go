package spark

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"jarscan/jarscan"
	"jarscan/resolve/internal/python"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
)

// pythonFiles finds a script's modules: in folders, in --py-files, and in jars, as those of packages hold them.
type pythonFiles struct {
	*command
	jarPaths []string
	archives map[string]openedArchive
	// sources keeps what has been read, since a script is evaluated several times.
	sources map[[2]string]func() ([]byte, error)
}

type openedArchive struct {
	*jarscan.Source
	err error
}

func newPythonFiles(l *command, jars []shipment) *pythonFiles {
	f := &pythonFiles{command: l, archives: map[string]openedArchive{}, sources: map[[2]string]func() ([]byte, error){}}
	for _, jar := range jars {
		f.jarPaths = append(f.jarPaths, jar.Source.Path)
		f.archives[jar.Source.Path] = openedArchive{Source: jar.Source}
	}
	return f
}

// archive opens an element of sys.path that is one.
func (f *pythonFiles) archive(element string) (opened openedArchive, isArchive bool) {
	opened, isArchive = f.archives[element]
	if file, _ := splitLink(element); !isArchive && among(path.Ext(file), ".zip .egg .whl .jar") && f.open != nil {
		opened.Source, opened.err = f.open(file)
		f.archives[element], isArchive = opened, true
	}
	return opened, isArchive
}

func (f *pythonFiles) Read(element, name string) ([]byte, error) {
	key := [2]string{element, name}
	if f.sources[key] == nil {
		f.sources[key] = sync.OnceValues(func() ([]byte, error) { return f.read(element, name) })
	}
	return f.sources[key]()
}

func (f *pythonFiles) read(element, name string) ([]byte, error) {
	file, link := splitLink(element)
	archive, isArchive := f.archive(element)
	switch {
	case isArchive && archive.err != nil:
		return nil, archive.err
	case isArchive && archive.Has(name):
		return withinLimit(archive.Read(name))
	case isArchive, path.Ext(file) == ".py" && link != name:
		return nil, fs.ErrNotExist
	case path.Ext(file) == ".py":
		return f.readShipped(file)
	}
	source, err := f.readShipped(element + "/" + name)
	if errors.Is(err, syscall.ENOTDIR) {
		err = fs.ErrNotExist
	}
	return source, err
}

func (f *pythonFiles) readShipped(name string) ([]byte, error) {
	if f.shipped == nil || isPlainPath(name) && f.host == nil && len(f.request.Map) == 0 {
		return smallfile.ReadUpTo(f.request.Path(name), python.MaxFileSize)
	}
	file := f.shipped(name)
	if here, isHere := file.LocalPath(); isHere {
		return smallfile.ReadUpTo(here, python.MaxFileSize)
	}
	return withinLimit(file.Read())
}

func withinLimit(source []byte, err error) ([]byte, error) {
	if len(source) > python.MaxFileSize {
		return nil, fmt.Errorf("it is %w of %d MiB", smallfile.ErrTooLarge, python.MaxFileSize>>20)
	}
	return source, err
}

func (f *pythonFiles) List(element string) (names []string) {
	if archive, isArchive := f.archive(element); isArchive && archive.err == nil {
		for _, file := range archive.Files() {
			top, _, _ := strings.Cut(file, "/")
			names = append(names, top)
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	entries, _ := os.ReadDir(f.request.Path(element)) // a folder elsewhere is taken for the user's own
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// sitePackages lists the folders in which pip installs packages for the Python that runs the script.
func (l *command) sitePackages() (sites []string) {
	program := cmp.Or(l.getenv("PYSPARK_DRIVER_PYTHON"), l.getenv("PYSPARK_PYTHON"), "python3")
	if l.submission.interpreter != nil {
		program = l.request.Words[0]
	}
	candidates := []string{l.request.Path(program)}
	if filepath.Base(program) == program {
		candidates = nil
		for _, folder := range texts.NonEmpty(filepath.SplitList(l.getenv("PATH"))...) {
			candidates = append(candidates, l.request.Path(filepath.Join(folder, program)))
		}
	}
	prefixes := []string{filepath.Join(l.request.Path(l.getenv("HOME")), ".local")}
	for _, candidate := range candidates {
		if _, err := os.Stat(candidate); err == nil { // a link is not followed, since a virtual environment's leads out of it
			prefix := filepath.Dir(filepath.Dir(candidate))
			prefixes = slices.Insert(prefixes, 0, prefix, filepath.Join(prefix, "local"))
			break
		}
	}
	for _, prefix := range prefixes {
		found, _ := filepath.Glob(filepath.Join(prefix, "lib", "python3*", "*-packages"))
		sites = append(sites, found...)
	}
	return sites
}
