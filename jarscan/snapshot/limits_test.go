package snapshot

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"jarscan/jarscan"
)

// claiming writes a well-formed file whose one snapshot is the JSON that build returns.
func claiming(build func(add func([]byte) blobID) string) string {
	w := must(newBlobWriter(zstd.SpeedFastest))
	add := func(data []byte) blobID { return w.add("", plainBlob(data)) }
	id := add([]byte(build(add)))
	return string(must(w.finish(must(writeJSON(w, map[string]blobID{"test": id})))))
}

func TestHugeClaimsAreRefused(t *testing.T) {
	const record = `{"classPaths": {"all": [{"path": "a.jar", "record": 1}]}}`
	for want, build := range map[string]func(add func([]byte) blobID) string{
		"entries": func(func([]byte) blobID) string {
			return `{"classPaths": {"all": [` + strings.Repeat("{},", maxJSONObjects) + `{}]}}`
		},
		"folders": func(add func([]byte) blobID) string {
			add(append(binary.AppendUvarint(nil, maxFolders+1), bytes.Repeat([]byte{0, 1, 0}, maxFolders+1)...))
			return record
		},
		"files": func(add func([]byte) blobID) string {
			add(append(binary.AppendUvarint([]byte{1, 0}, maxFiles+1), 0))
			return record
		},
	} {
		_, err := must(Embedded("test", claiming(build))).Load("test")
		if !errors.Is(err, jarscan.ErrTooLarge) || !strings.Contains(err.Error(), want) {
			t.Errorf("too many %s: %v", want, err)
		}
	}
	if _, err := splitBlock(make([]byte, (maxBlobsInBlock+1)*int(columnCount)), maxBlobsInBlock+1); err == nil {
		t.Error("a block of too many blobs is read")
	}
}

func TestAFileThatIsMissedIsNotCalledDamaged(t *testing.T) {
	var missed []error
	options := Options{Missed: func(_ *jarscan.Source, err error) { missed = append(missed, err) }}
	jar := files{"a/Huge.class": strings.Repeat("x", maxKeptSize+1), "a/Small.class": "x"}
	source := load(encode(options, jarscan.NewSource("a.jar", jar)))[0].Source
	if _, err := source.Class("a/Huge", 8); !errors.Is(err, errNotKept) || errors.Is(err, jarscan.ErrDamaged) {
		t.Errorf("reading it gives %v", err)
	}
	if len(missed) != 1 || !strings.Contains(missed[0].Error(), "a.jar!/a/Huge.class") || string(must(source.Read("a/Small.class"))) != "x" {
		t.Errorf("missed %v", missed)
	}
}
