package jarscan

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
)

// tree is the files of a [Source], by name. Only has may be asked about a file that is not there.
type tree interface {
	// names lists the files. A jar may repeat a name.
	names() iter.Seq[string]
	has(name string) bool
	read(name string) ([]byte, error)
	checksum(name string) uint32
	// sub is the part under a prefix that ends in a slash.
	sub(prefix string) tree
	nested(name string) (tree, error)
}

// storeTree is the files of a [Store] that lie under a prefix.
type storeTree struct {
	store  Store
	prefix string
	find   func(name string) (position int, found bool) // takes a name with the prefix
}

func newStoreTree(store Store) *storeTree {
	if index, indexed := store.(Index); indexed {
		return &storeTree{store: store, find: index.Find}
	}
	index := sync.OnceValue(func() *nameIndex { return newNameIndex(store) })
	return &storeTree{store: store, find: func(name string) (int, bool) { return index().find(name) }}
}

func (t *storeTree) names() iter.Seq[string] { return t.namesBetween(0, t.store.Len()) }

func (t *storeTree) namesBetween(start, end int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := start; i < end; i++ {
			if name, under := strings.CutPrefix(t.store.Name(i), t.prefix); under && !yield(name) {
				return
			}
		}
	}
}

func (t *storeTree) has(name string) bool {
	_, found := t.find(t.prefix + name)
	return found
}

func (t *storeTree) position(name string) int {
	position, _ := t.find(t.prefix + name)
	return position
}

func (t *storeTree) read(name string) ([]byte, error) { return t.store.Read(t.position(name)) }
func (t *storeTree) checksum(name string) uint32      { return t.store.Checksum(t.position(name)) }

func (t *storeTree) sub(prefix string) tree {
	return &storeTree{store: t.store, prefix: t.prefix + prefix, find: t.find}
}

func (t *storeTree) nested(name string) (tree, error) {
	if outer, position, found := inArchive(t, name); found {
		return archiveTree(outer.nested(position))
	}
	data, err := t.read(name)
	if err != nil {
		return nil, err
	}
	return archiveTree(openArchive(bytes.NewReader(data), int64(len(data)), outermost(nil)))
}

func archiveTree(a *archive, err error) (tree, error) {
	if err != nil {
		return nil, err
	}
	return newStoreTree(a), nil
}

// stretchesOf divides the names of a fat jar, so that all cores can go through them.
func stretchesOf(files tree) (stretches []iter.Seq[string]) {
	const length = 1 << 15
	t, stored := files.(*storeTree)
	if !stored {
		return []iter.Seq[string]{files.names()}
	}
	for start := 0; start < t.store.Len(); start += length {
		stretches = append(stretches, t.namesBetween(start, min(start+length, t.store.Len())))
	}
	return stretches
}

// folderLister is a [Store] that lists some folders at less cost than all of its names.
type folderLister interface {
	NamesIn(wanted func(folder string) bool) []string
}

// namesIn lists the files of some folders, and maybe others too.
func namesIn(files tree, wanted func(folder string) bool) iter.Seq[string] {
	if t, stored := files.(*storeTree); stored && t.prefix == "" {
		if lister, lists := t.store.(folderLister); lists {
			return slices.Values(lister.NamesIn(wanted))
		}
	}
	return files.names()
}

// foldersOf lists the folders that hold files. A name may repeat.
func foldersOf(files tree) (folders []string) {
	if t, stored := files.(*storeTree); stored && t.prefix == "" {
		if index, indexed := t.store.(Index); indexed {
			return index.Folders()
		}
	}
	last := ""
	for file := range files.names() {
		// Most files are in the folder of the one before, and this test is faster than finding the last slash.
		if rest, under := strings.CutPrefix(file, last); !under || folders == nil || strings.Contains(rest, "/") {
			folder := classfile.PackageOf(file)
			folders = append(folders, folder)
			last = file[:strings.LastIndexByte(file, '/')+1]
		}
	}
	return folders
}

// archiveOf is the jar whose files these are, or nil if they are not all those of a jar.
func archiveOf(files tree) (a *archive) {
	if t, stored := files.(*storeTree); stored && t.prefix == "" {
		a, _ = t.store.(*archive)
	}
	return a
}

// inArchive finds a file's entry, if the file is in a jar.
func inArchive(files tree, name string) (a *archive, position int, found bool) {
	if t, stored := files.(*storeTree); stored {
		if a, isZip := t.store.(*archive); isZip {
			position, found = t.find(t.prefix + name)
			return a, position, found
		}
	}
	return nil, 0, false
}
