package jarscan

import (
	"bytes"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"jarscan/classfile"
)

// tree is the files of a [Source], by name. Only has may be asked about a file that is not there.
type tree interface {
	// names lists the files, in a slice that must not be changed. A jar may repeat a name.
	names() []string
	// folders lists those that hold files, likewise. A name may repeat.
	folders() []string
	has(name string) bool
	read(name string) ([]byte, error)
	checksum(name string) uint32
	// sub is the part under a prefix that ends in a slash.
	sub(prefix string) tree
	nested(name string) (tree, error)
}

// storeTree indexes the files of a [Store] that lie under a prefix.
type storeTree struct {
	store  Store
	prefix string
	list   func() []string
	// Most jars of a class path are asked for a resource and never for a class, so each kind
	// has its own index, built on first use.
	classes, resources func() map[string]int
}

func newStoreTree(store Store, prefix string) *storeTree {
	t := &storeTree{store: store, prefix: prefix}
	t.list = sync.OnceValue(func() []string {
		names := make([]string, 0, store.Len())
		t.each(func(name string, _ int) { names = append(names, name) })
		return names
	})
	t.classes = sync.OnceValue(func() map[string]int { return t.index(true, store.Len()) })
	t.resources = sync.OnceValue(func() map[string]int { return t.index(false, 0) })
	return t
}

func (t *storeTree) each(visit func(name string, position int)) {
	for i := range t.store.Len() {
		if name, under := strings.CutPrefix(t.store.Name(i), t.prefix); under {
			visit(name, i)
		}
	}
}

// index lets the last of two entries with one name win, as the JVM does.
func (t *storeTree) index(classes bool, sizeHint int) map[string]int {
	index := make(map[string]int, sizeHint)
	t.each(func(name string, position int) {
		if isClassFile(name) == classes {
			index[name] = position
		}
	})
	return index
}

func (t *storeTree) find(name string) (position int, found bool) {
	if index, indexed := t.store.(Index); indexed {
		return index.Find(t.prefix + name)
	}
	if isClassFile(name) {
		position, found = t.classes()[name]
	} else {
		position, found = t.resources()[name]
	}
	return position, found
}

func (t *storeTree) position(name string) int {
	position, _ := t.find(name)
	return position
}

func (t *storeTree) folders() []string {
	if index, indexed := t.store.(Index); indexed && t.prefix == "" {
		return index.Folders()
	}
	var folders []string
	t.each(func(name string, _ int) { folders = appendFolder(folders, name) })
	return folders
}

// appendFolder adds a file's folder, unless it is the same as the last.
func appendFolder(folders []string, file string) []string {
	if folder := classfile.PackageOf(file); len(folders) == 0 || folders[len(folders)-1] != folder {
		return append(folders, folder)
	}
	return folders
}

func (t *storeTree) has(name string) bool {
	_, found := t.find(name)
	return found
}

func (t *storeTree) names() []string                  { return t.list() }
func (t *storeTree) read(name string) ([]byte, error) { return t.store.Read(t.position(name)) }
func (t *storeTree) checksum(name string) uint32      { return t.store.Checksum(t.position(name)) }
func (t *storeTree) sub(prefix string) tree           { return newStoreTree(t.store, t.prefix+prefix) }

func (t *storeTree) nested(name string) (tree, error) {
	if outer, isZip := t.store.(*archive); isZip {
		return archiveTree(outer.nested(t.position(name)))
	}
	data, err := t.read(name)
	if err != nil {
		return nil, err
	}
	return archiveTree(openArchive(bytes.NewReader(data), int64(len(data)), nest{inflated: new(atomic.Int64)}))
}

func archiveTree(a *archive, err error) (tree, error) {
	if err != nil {
		return nil, err
	}
	return newStoreTree(a, ""), nil
}

// folderTree asks the file system for each file, since a class path may hold "." or a huge tree.
type folderTree struct {
	root string
	pool *handlePool
	list func() []string
}

func newFolderTree(root string, pool *handlePool) *folderTree {
	return &folderTree{root: root, pool: pool, list: sync.OnceValue(func() (names []string) {
		walk(root, func(name string, mode fs.FileMode, err error) {
			if err == nil && mode.IsRegular() {
				names = append(names, name)
			}
		})
		return names
	})}
}

func (t *folderTree) path(name string) string { return filepath.Join(t.root, name) }
func (t *folderTree) names() []string         { return t.list() }
func (t *folderTree) sub(prefix string) tree  { return newFolderTree(t.path(prefix), t.pool) }

func (t *folderTree) nested(name string) (tree, error) { return openTree(t.path(name), t.pool) }

func (t *folderTree) folders() (folders []string) {
	for _, file := range t.names() {
		folders = appendFolder(folders, file)
	}
	return folders
}

func (t *folderTree) has(name string) bool {
	if !filepath.IsLocal(name) {
		return false
	}
	info, err := os.Stat(t.path(name))
	return err == nil && info.Mode().IsRegular()
}

func (t *folderTree) read(name string) ([]byte, error) {
	if info, err := os.Stat(t.path(name)); err == nil && info.Size() > maxFileSize {
		return nil, tooLarge("a class or resource", maxFileSize)
	}
	return os.ReadFile(t.path(name))
}

func (t *folderTree) checksum(name string) uint32 {
	data, _ := t.read(name) // whoever needs the content learns of the error
	return crc32.ChecksumIEEE(data)
}
