//go:build conformance

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
)

func TestReplay(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	r := artifacts.Must(newRunner(folder, filepath.Join(folder, "jarscan"), ""))
	classes := t.TempDir()
	for _, words := range [][]string{
		{"go", "build", "-o", r.jarscan, "jarscan/cmd/jarscan"},
		{artifacts.Must(artifacts.JDKTool(8, "javac")), "-proc:none", "-cp", joinPath(r.classPath), "-d", classes, "testdata/Drivers.java"},
		{artifacts.Must(artifacts.JDKTool(8, "jar")), "cf", filepath.Join(folder, "drivers.jar"), "-C", classes, "."},
	} {
		if out, err := exec.Command(words[0], words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", words[0], err, out)
		}
	}
	want := map[string]grade{
		"carried": same, "chained": same, "schemas": same, "rounds": same, "control": same, "java": same, "harmless": same,
		"optional": explained, "counting": explained,
		"static": explained, "filled": explained, "edited": explained, "property": explained, "filtered": explained,
	}
	for _, d := range artifacts.Must(readDrivers(folder)) {
		if got, detail, err := r.replay(d); got != want[d.name] {
			t.Errorf("%s: got %q (%s, %v), want %q", d.name, got, detail, err, want[d.name])
		}
	}
}
