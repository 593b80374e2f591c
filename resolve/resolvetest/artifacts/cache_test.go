package artifacts

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func useEmptyCache(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

func TestCachedFillsOnce(t *testing.T) {
	useEmptyCache(t)
	var fills atomic.Int32
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			Must(Cached("a/b", nil, func(dir string) error {
				fills.Add(1)
				return os.MkdirAll(dir, 0o755)
			}))
		})
	}
	callers.Wait()
	if n := fills.Load(); n != 1 {
		t.Errorf("filled %d times", n)
	}
}

func TestCachedDiscardsAFailedFill(t *testing.T) {
	useEmptyCache(t)
	refused := errors.New("refused")
	_, err := Cached("a", nil, func(dir string) error {
		return errors.Join(os.MkdirAll(filepath.Join(dir, "half"), 0o755), refused)
	})
	if !errors.Is(err, refused) {
		t.Fatalf("got %v, want the fill's error", err)
	}
	dir := Must(Cached("a", nil, func(dir string) error { return os.MkdirAll(dir, 0o755) }))
	if _, err := os.Stat(filepath.Join(dir, "half")); err == nil {
		t.Error("the failed fill's files are still there")
	}
}

func TestCachedFillsAgainForAnotherRecipe(t *testing.T) {
	useEmptyCache(t)
	for _, modules := range [][]string{{"common", "registry"}, {"common"}, {"common", "registry"}} {
		dir := Must(Cached("a", modules, func(dir string) error {
			for _, module := range modules {
				if err := os.MkdirAll(filepath.Join(dir, module), 0o755); err != nil {
					return err
				}
			}
			return nil
		}))
		if found := Must(filepath.Glob(filepath.Join(dir, "[^.]*"))); len(found) != len(modules) {
			t.Errorf("the folder for %q holds %q", modules, found)
		}
	}
}
