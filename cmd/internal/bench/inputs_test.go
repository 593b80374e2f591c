//go:build unix

package main

import (
	"archive/zip"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"

	"jarscan/classfile"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "..", "..", sampleDir, name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, path string) *zip.ReadCloser {
	t.Helper()
	jar, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { jar.Close() })
	return jar
}

func entryNames(t *testing.T, jars ...string) (names []string) {
	t.Helper()
	for _, jar := range jars {
		for _, entry := range open(t, jar).File {
			names = append(names, entry.Name)
		}
	}
	return names
}

func TestSplitKeepsEachEntryOnce(t *testing.T) {
	jar, dir := sample(t, "job.jar"), t.TempDir()
	if err := split(jar, dir, 2); err != nil {
		t.Fatal(err)
	}
	parts, err := expand(filepath.Join(dir, "*"))
	if got, want := entryNames(t, parts...), entryNames(t, jar); err != nil || len(parts) != 2 || !slices.Equal(got, want) {
		t.Errorf("got %q in %d jars and error %v, want %q in 2", got, len(parts), err, want)
	}
}

func TestCopiesAreClassesWithNamesOfTheirOwn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "job.jar")
	t.Chdir("../../..")
	if err := writeJob(path, 40); err != nil {
		t.Fatal(err)
	}
	names := slices.Compact(slices.Sorted(slices.Values(entryNames(t, path))))
	if len(names) != 3*40 {
		t.Errorf("got %d names, want 3 for each of 40 copies", len(names))
	}
	jar := open(t, path)
	for _, name := range names {
		data, err := fs.ReadFile(jar, name)
		if err != nil {
			t.Fatal(err)
		}
		if class, err := classfile.Parse(data); err != nil || class.Name+".class" != name {
			t.Errorf("%s is not that class: %v", name, err)
		}
	}
}
