package jarscan

import (
	"errors"
	"hash/crc32"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"jarscan/jarscan/parallel"
)

// folderTree asks the file system for each file, since a class path may hold "." or a huge tree.
type folderTree struct {
	root string
	pool *handlePool
	list func() []string
	// folders says which exist. Most files that are asked for lie in one that does not.
	folders parallel.Memo[string, bool]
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
func (t *folderTree) names() iter.Seq[string] { return slices.Values(t.list()) }
func (t *folderTree) sub(prefix string) tree  { return newFolderTree(t.path(prefix), t.pool) }

func (t *folderTree) nested(name string) (tree, error) { return openTree(t.path(name), t.pool) }

func (t *folderTree) has(name string) bool {
	if !filepath.IsLocal(name) || !t.mayHaveFolder(filepath.Dir(name)) {
		return false
	}
	info, err := os.Stat(t.path(name))
	// What may be there must not count as absent. Reading it gives the error.
	return errors.Is(err, fs.ErrPermission) || err == nil && info.Mode().IsRegular()
}

func (t *folderTree) mayHaveFolder(name string) bool {
	mayExist, _ := t.folders.Get(name, func() (bool, error) {
		_, err := os.Stat(t.path(name))
		return !errors.Is(err, fs.ErrNotExist), nil
	})
	return mayExist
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
