package main

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestDifferenceIn(t *testing.T) {
	driver := output{"out/part-0": []byte("a")}
	for want, workflow := range map[string]output{
		"":                     {"out/part-0": []byte("a"), "temp/part-0": nil},
		"out/part-0 differs":   {"out/part-0": []byte("b")},
		"out/part-0 is absent": {},
		"out/part-1 is extra":  {"out/part-0": []byte("a"), "out/part-1": nil},
	} {
		if got := driver.differenceIn(workflow); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

var headers = []string{
	"SEQ\x06\x01k\x01v\x00\x00\x00\x00\x00\x00",
	"SEQ\x06\x01k\x01v\x01\x01\x04gzip\x00\x00\x00\x01\x01a\x01b",
	"Obj\x01schema",
}

func TestOnlyTheSyncMarkerIsTakenOut(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	marker := make([]byte, syncSize)
	for _, header := range headers {
		for blocks := range 20 {
			_, _ = random.Read(marker)
			file := header + string(marker) + strings.Repeat("record"+string(marker), blocks)
			if got := string(withoutSyncMarker([]byte(file))); got != header+strings.Repeat("record", blocks) {
				t.Errorf("got %q of %q", got, file)
			}
		}
	}
}

func FuzzWithoutSyncMarker(f *testing.F) {
	for _, header := range headers {
		f.Add([]byte(header))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if got := withoutSyncMarker(bytes.Clone(file)); len(got) > len(file) {
			t.Errorf("%q has grown to %q", file, got)
		}
	})
}
