//go:build unix

package jarscan_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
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
	must(0, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: uint64(12 + runtime.GOMAXPROCS(0)), Max: limit.Max}))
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

func TestForbiddenFolderIsNotEmpty(t *testing.T) {
	dir := write(t, "closed/a/B.class", class("a/B"), "open/a/B.class", class("a/B"))
	t.Chdir(dir)
	must(0, os.Chmod(dir, 0o755))
	for _, folder := range []string{"closed", "open/a"} {
		must(0, os.Chmod(folder, 0))
		defer func() { must(0, os.Chmod(folder, 0o755)) }()
	}
	if os.Geteuid() == 0 { // who may read anything
		const nobody = 65534
		must(0, syscall.Seteuid(nobody))
		defer func() { must(0, syscall.Seteuid(0)) }()
	}
	_, err := opener(t).Open("closed")
	wantError(t, err, fs.ErrPermission, "closed")
	_, err = must(opener(t).Open("open")).Read("a/B.class")
	wantError(t, err, fs.ErrPermission, "B.class")
}
