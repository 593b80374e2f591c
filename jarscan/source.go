package jarscan

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan/parallel"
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

// Index is a [Store] with an index of its own, which spares a [Source] from listing its names.
type Index interface {
	Store
	// Find gives the position of a file.
	Find(name string) (int, bool)
	// Folders lists each folder that holds a file, with no slash at the end.
	Folders() []string
}

// Source is one entry of a class path: a jar, a class folder, or a snapshot's copy of one.
// It is safe for concurrent use, and parses each class once.
type Source struct {
	// Path is where the user would look for it: lib/a.jar, or job.jar!/lib/a.jar inside a jar.
	Path string

	files        tree
	folders      func() []string
	manifest     func() (*Manifest, error)
	lastManifest func() (*Manifest, error)
	versions     func() []int
	coordinates  func() Coordinates
	metadata     func() *Metadata
	contents     func() []*Package
	classes      parallel.Memo[string, *classfile.Class]
	inner        parallel.Memo[string, *Source]
}

// NewSource wraps a store.
func NewSource(path string, store Store) *Source { return newSource(path, newStoreTree(store)) }

func newSource(path string, files tree) *Source {
	s := &Source{Path: path, files: files, folders: sync.OnceValue(func() []string { return foldersOf(files) })}
	s.manifest = sync.OnceValues(s.readManifest)
	s.lastManifest = sync.OnceValues(s.readLastManifest)
	s.coordinates = sync.OnceValue(s.readCoordinates)
	s.metadata = sync.OnceValue(s.readMetadata)
	s.contents = sync.OnceValue(s.listContents)
	s.versions = sync.OnceValue(s.listVersions)
	return s
}

// IsFolder reports whether the source is a folder on disk. Looking up one file or class in a folder
// is cheap, but [Source.Files], [Source.Packages] and [Source.ClassNames] walk all of it.
func (s *Source) IsFolder() bool {
	_, folder := s.files.(*folderTree)
	return folder
}

// IsNested reports whether the source lies inside a jar, where no command line can name it.
func (s *Source) IsNested() bool { return strings.Contains(s.Path, "!/") }

// Files lists the names of all files, in stored order.
func (s *Source) Files() []string { return slices.Collect(s.files.names()) }

// Has reports whether the source holds a file.
func (s *Source) Has(file string) bool { return s.files.has(file) }

// Read returns a file's content. The error is [fs.ErrNotExist] if there is no such file.
func (s *Source) Read(file string) ([]byte, error) {
	if !s.Has(file) {
		return nil, fs.ErrNotExist
	}
	data, err := s.files.read(file)
	if err != nil {
		return nil, inputError(s.PathOf(file), err)
	}
	return data, nil
}

// PathOf is where the user would look for one of the source's files.
func (s *Source) PathOf(file string) string {
	if s.IsFolder() {
		return filepath.Join(s.Path, file)
	}
	if t, stored := s.files.(*storeTree); stored && t.prefix != "" {
		return s.Path + "/" + file
	}
	return s.Path + "!/" + file
}

// Nested opens a jar that is a file of this source. An error is an [*InputError].
func (s *Source) Nested(file string) (*Source, error) {
	return s.inner.Get(file, func() (*Source, error) {
		if !s.Has(file) {
			return nil, inputError(s.PathOf(file), fs.ErrNotExist)
		}
		files, err := s.files.nested(file)
		if err != nil {
			return nil, inputError(s.PathOf(file), err)
		}
		return newSource(s.PathOf(file), files), nil
	})
}

// NestedWith finds the first jar inside this source that holds a class, or gives nil.
func (s *Source) NestedWith(class string, release int) *Source {
	for file := range s.files.names() {
		if !IsArchiveName(file) {
			continue
		}
		if nested, err := s.Nested(file); err == nil && nested.HasClass(class, release) {
			return nested
		}
	}
	return nil
}

// Sub is the part of the source under a folder such as "WEB-INF/classes/". It is empty if there is
// no such folder.
func (s *Source) Sub(folder string) *Source {
	folder = strings.TrimSuffix(folder, "/")
	sub, _ := s.inner.Get(folder+"/", func() (*Source, error) {
		return newSource(s.PathOf(folder), s.files.sub(folder+"/")), nil
	})
	return sub
}
