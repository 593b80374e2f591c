package main

import (
	"os"
	"testing"

	"jarscan/cmd/internal/artifacts"
	"jarscan/cmd/internal/cases"
)

// A plain go build keeps its debugging information, so it is the largest that anyone installs.
func TestPlainBuildIsUnder40MB(t *testing.T) {
	binary := artifacts.Must(cases.BuildJarscan(t.TempDir()))
	if size := artifacts.Must(os.Stat(binary)).Size(); size >= 40_000_000 {
		t.Errorf("jarscan has %d bytes. Executing a template, or any other call of a method by name, costs 4 MB: "+
			"look for <ReflectMethod> in the output of go build -ldflags=-dumpdep", size)
	}
}
