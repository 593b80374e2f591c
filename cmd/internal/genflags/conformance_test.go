//go:build conformance

package main

import (
	"bytes"
	"os"
	"testing"

	"jarscan/internal/artifacts"
)

func TestTableIsWhatTheGeneratorWrites(t *testing.T) {
	const path = "../../../resolve/launch/flags.txt"
	if !bytes.Equal(artifacts.Must(encodeTable()), artifacts.Must(os.ReadFile(path))) {
		t.Errorf("%s is stale: run go generate in its folder, on x86-64 Linux", path)
	}
}
