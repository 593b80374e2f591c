//go:build unix

package jarscan_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"testing"

	"jarscan/jarscan"
)

func TestPipesAndLinks(t *testing.T) {
	t.Chdir(write(t, "lib/a.jar", jar("a/B.class", class("a/B"))))
	must(0, errors.Join(syscall.Mkfifo("lib/pipe.jar", 0o644), os.Symlink("..", "lib/loop"),
		os.Symlink("lib", "alias"), os.Symlink("gone", "lib/dangling.jar")))
	catalog := opener(t).OpenCatalog([]string{"."})
	if got := contents(catalog); !slices.Equal(got, []string{"lib/a.jar a/B"}) || len(catalog.Problems) != 2 {
		t.Fatalf("got %v and %v", got, catalog.Problems)
	}
	wantError(t, catalog.Problems[0], fs.ErrNotExist, "dangling.jar")
	wantError(t, catalog.Problems[1], jarscan.ErrNotJar, "named pipe")
}

func TestMoreJarsThanOpenFiles(t *testing.T) {
	var files []string
	for i := range 300 {
		files = append(files, fmt.Sprint(i, ".jar"), jar("file", "content"))
	}
	paths := jarscan.ExpandWildcard(write(t, files...) + "/*")
	var limit syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	must(0, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 200, Max: limit.Max}))
	defer func() { must(0, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)) }()
	sources, errs := opener(t).OpenAll(paths)
	if err := errors.Join(errs...); err != nil || len(sources) != 300 {
		t.Fatal(len(sources), err)
	}
	for _, source := range sources {
		if _, err := source.Read("file"); err != nil {
			t.Fatal(err)
		}
	}
}
