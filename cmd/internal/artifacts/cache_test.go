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
			Must(Cached("a/b", func(dir string) error {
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
	_, err := Cached("a", func(dir string) error {
		return errors.Join(os.MkdirAll(filepath.Join(dir, "half"), 0o755), refused)
	})
	if !errors.Is(err, refused) {
		t.Fatalf("got %v, want the fill's error", err)
	}
	dir := Must(Cached("a", func(dir string) error { return os.MkdirAll(dir, 0o755) }))
	if _, err := os.Stat(filepath.Join(dir, "half")); err == nil {
		t.Error("the failed fill's files are still there")
	}
}
