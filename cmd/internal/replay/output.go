package main

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An output holds the files that a run has added to its folder, by name.
type output map[string][]byte

// readOutput leaves out what data has too, and the files that Hadoop hides, such as checksums and _SUCCESS.
func readOutput(dir, data string) (output, error) {
	files := output{}
	return files, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || strings.ContainsAny(entry.Name()[:1], "._") {
			return err
		}
		if _, err := os.Stat(filepath.Join(data, name)); err == nil {
			return nil
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = withoutSyncMarker(content)
		return err
	})
}

// differenceIn names the first of these files that another run lacks or has otherwise, or is empty.
// The other may have more only in other folders, since a workflow does not clean up between its jobs.
func (o output) differenceIn(other output) string {
	folders := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(o)) {
		folders[filepath.Dir(name)] = true
		if content, found := other[name]; !found {
			return name + " is absent"
		} else if !bytes.Equal(content, o[name]) {
			return name + " differs"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(other)) {
		if _, found := o[name]; !found && folders[filepath.Dir(name)] {
			return name + " is extra"
		}
	}
	return ""
}

const syncSize = 16

// withoutSyncMarker takes out the random bytes that part the blocks of an Avro file or a SequenceFile.
func withoutSyncMarker(file []byte) []byte {
	var marker []byte
	switch {
	case bytes.HasPrefix(file, []byte("Obj\x01")):
		marker = file[max(0, len(file)-syncSize):]
	case bytes.HasPrefix(file, []byte("SEQ\x06")):
		marker = sequenceFileMarker(file[4:])
	}
	return bytes.ReplaceAll(file, marker, nil)
}

// sequenceFileMarker reads past a header's two classes, two switches, codec and metadata.
// It takes each text to be under 128 bytes long, so that one byte gives its length.
func sequenceFileMarker(header []byte) []byte {
	r := bytes.NewBuffer(header)
	skipText := func() {
		length, _ := r.ReadByte()
		r.Next(int(length))
	}
	skipText()
	skipText()
	if compressed := r.Next(2); bytes.HasPrefix(compressed, []byte{1}) {
		skipText()
	}
	var pairs uint32
	_ = binary.Read(r, binary.BigEndian, &pairs) // a header that is cut short has no marker
	for ; pairs > 0 && r.Len() > 0; pairs-- {
		skipText()
		skipText()
	}
	return r.Next(syncSize)
}
