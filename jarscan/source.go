package jarscan

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"jarscan/classfile"
)

// Store holds the files of a [Source], by position. It must be safe for concurrent use.
type Store interface {
	Len() int
	// Name is a file's path, with slashes and no leading one.
	Name(i int) string
	Read(i int) ([]byte, error)
	// Checksum is the CRC-32 of a file's content.
	Checksum(i int) uint32
}

// Source is one entry of a class path: a jar, a class folder, or a snapshot's copy of one.
// It is safe for concurrent use, and parses each class once.
type Source struct {
	// Path is where the user would look for it: lib/a.jar, or job.jar!/lib/a.jar inside a jar.
	Path string

	store   Store
	index   func() map[string]int
	classes sync.Map // position to func() (*classfile.Class, error)
}

// NewSource wraps a store.
func NewSource(path string, store Store) *Source {
	s := &Source{Path: path, store: store}
	s.index = sync.OnceValue(func() map[string]int {
		index := make(map[string]int, store.Len())
		for i := range store.Len() {
			index[store.Name(i)] = i
		}
		return index
	})
	return s
}

// Files lists the names of all files, in stored order.
func (s *Source) Files() []string {
	names := make([]string, s.store.Len())
	for i := range names {
		names[i] = s.store.Name(i)
	}
	return names
}

// Has reports whether the source holds a file.
func (s *Source) Has(file string) bool {
	_, found := s.index()[file]
	return found
}

// Read returns a file's content. The error is [fs.ErrNotExist] if there is no such file.
func (s *Source) Read(file string) ([]byte, error) {
	i, found := s.index()[file]
	if !found {
		return nil, fs.ErrNotExist
	}
	return s.store.Read(i)
}

// Packages lists the folders that hold files, as a JVM of this Java release sees them.
// A name may repeat. It is cheap: a loader uses it to pick the sources worth asking.
func (s *Source) Packages(release int) []string {
	var packages []string
	for i := range s.store.Len() {
		name := classfile.PackageOf(s.visibleName(i, release))
		if len(packages) == 0 || packages[len(packages)-1] != name {
			packages = append(packages, name)
		}
	}
	return packages
}

// ClassNames lists the internal names of the classes that a JVM of this Java release sees,
// each once, without module-info.
func (s *Source) ClassNames(release int) []string {
	var names []string
	for i := range s.store.Len() {
		name, isClass := strings.CutSuffix(s.visibleName(i, release), ".class")
		if at, _ := s.locate(name, release); isClass && at == i && name != "module-info" {
			names = append(names, name)
		}
	}
	return names
}

// HasClass reports whether the source holds a class, given its internal name.
func (s *Source) HasClass(name string, release int) bool {
	_, found := s.locate(name, release)
	return found
}

// ClassChecksum tells copies of a class apart without reading them. It is zero for no such class.
func (s *Source) ClassChecksum(name string, release int) uint32 {
	if i, found := s.locate(name, release); found {
		return s.store.Checksum(i)
	}
	return 0
}

// ErrNoClass is the error of [Source.Class] for a class that the source does not hold.
var ErrNoClass = errors.New("no such class")

// Class parses a class, given its internal name. Other errors than [ErrNoClass] name the file.
func (s *Source) Class(name string, release int) (*classfile.Class, error) {
	i, found := s.locate(name, release)
	if !found {
		return nil, ErrNoClass
	}
	parse, _ := s.classes.LoadOrStore(i, sync.OnceValues(func() (*classfile.Class, error) {
		data, err := s.store.Read(i)
		if err != nil {
			return nil, err
		}
		class, err := classfile.Parse(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", s.Path, s.store.Name(i), err)
		}
		return class, nil
	}))
	return parse.(func() (*classfile.Class, error))()
}

func (s *Source) visibleName(i, _ int) string { return s.store.Name(i) }

func (s *Source) locate(class string, _ int) (int, bool) {
	i, found := s.index()[class+".class"]
	return i, found
}
