package jarscan

// IndexedStore is a [Store] that finds its files itself, so that a [Source] need not list them.
type IndexedStore interface {
	Store
	Find(name string) (position int, found bool)
	// Folders lists each folder that holds a file, without the last slash.
	Folders() []string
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

func (t *indexedTree) folders() []string { return t.index.Folders() }
