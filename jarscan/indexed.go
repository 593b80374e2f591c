package jarscan

import "strings"

// IndexedStore is a [Store] that finds its files itself, so that a [Source] need not list them.
type IndexedStore interface {
	Store
	Find(name string) (position int, found bool)
	// Folders lists each folder that holds a file, without the last slash, in a new slice.
	Folders() []string
	// Folder lists the paths of the files that lie directly in a folder.
	Folder(name string) []string
}

// indexedTree leaves to storeTree only what needs every name.
type indexedTree struct {
	*storeTree
	index IndexedStore
}

func newTree(store Store) tree {
	files := newStoreTree(store, "")
	if index, isIndexed := store.(IndexedStore); isIndexed {
		return &indexedTree{files, index}
	}
	return files
}

func (t *indexedTree) has(name string) bool {
	_, found := t.index.Find(name)
	return found
}

func (t *indexedTree) read(name string) ([]byte, error) {
	position, _ := t.index.Find(name)
	return t.index.Read(position)
}

func (t *indexedTree) checksum(name string) uint32 {
	position, _ := t.index.Find(name)
	return t.index.Checksum(position)
}

// folderSamples names a file, real or not, in each of the tree's folders.
func folderSamples(files tree) []string {
	t, isIndexed := files.(*indexedTree)
	if !isIndexed {
		return files.names()
	}
	samples := t.index.Folders()
	for i := range samples {
		samples[i] += "/"
	}
	return samples
}

// versionCandidates lists the files that may lie under META-INF/versions.
func versionCandidates(files tree) []string {
	t, isIndexed := files.(*indexedTree)
	if !isIndexed {
		return files.names()
	}
	var names []string
	for _, folder := range t.index.Folders() {
		if strings.HasPrefix(folder, versionsFolder) {
			names = append(names, t.index.Folder(folder)...)
		}
	}
	return names
}
