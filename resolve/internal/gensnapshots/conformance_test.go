//go:build conformance

package main

import (
	"bytes"
	"os"
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
)

const repo = "../../../"

func TestEmbeddedDataIsWhatTheGeneratorWrites(t *testing.T) {
	for path, encode := range map[string]func() ([]byte, error){
		"jarscan/jdk/jdk.snapshot": encodeJDKs, "resolve/internal/launcher/hadoop/platform/profiles.snapshot": encodeProfiles,
	} {
		if !bytes.Equal(artifacts.Must(encode()), artifacts.Must(os.ReadFile(repo+path))) {
			t.Errorf("%s is stale: run go generate in its folder", path)
		}
	}
}
