//go:build conformance

package main

import (
	"bytes"
	"os"
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
)

func TestTableIsWhatTheGeneratorWrites(t *testing.T) {
	const path = "../../../resolve/internal/launch/flags.txt"
	if !bytes.Equal(artifacts.Must(encodeTable()), artifacts.Must(os.ReadFile(path))) {
		t.Errorf("%s is stale: run go generate in its folder, on x86-64 Linux", path)
	}
}
