package snapshot

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"jarscan/jarscan"
)

// errNotSnapshot is the error of [Open] for a file of another kind.
var errNotSnapshot = errors.New("not a jarscan snapshot")

// File is an open snapshot file.
type File struct {
	name    string
	blobs   *blobReader
	catalog map[string]blobID
}

// Open opens a snapshot file and verifies its checksum. Errors name the file. It stays open for as
// long as anything that was loaded from it is in use.
func Open(path string) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: %w: it is not a regular file", path, errNotSnapshot)
	}
	data, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	file, err := open(path, io.NewSectionReader(data, 0, info.Size()), true)
	if err != nil {
		data.Close()
	}
	return file, err
}

// Embedded opens a snapshot file that is part of the program, and so needs no verifying.
func Embedded(name, data string) (*File, error) {
	return open(name, io.NewSectionReader(strings.NewReader(data), 0, int64(len(data))), false)
}

func open(name string, data *io.SectionReader, verify bool) (*File, error) {
	f := &File{name: name}
	h, err := readHeader(data)
	if err == nil && verify {
		err = verifyChecksum(data)
	}
	if err == nil {
		f.blobs, err = newBlobReader(data, int(h.Blocks))
	}
	if err == nil {
		err = f.readJSON(h.Catalog, &f.catalog)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

func readHeader(data *io.SectionReader) (h header, err error) {
	raw := make([]byte, headerSize)
	n, err := data.ReadAt(raw, 0)
	if err != nil && err != io.EOF {
		return h, err
	}
	if _, err := binary.Decode(raw, binary.LittleEndian, &h); err != nil {
		return h, err
	}
	switch {
	case n == 0:
		return h, fmt.Errorf("%w: it is empty", errNotSnapshot)
	case strings.HasPrefix(string(raw), "version https://"):
		return h, fmt.Errorf("%w: it is a Git LFS pointer; run git lfs pull", errNotSnapshot)
	case !strings.Contains(string(raw), "JARSCAN"):
		return h, errNotSnapshot
	case n < headerSize:
		return h, errors.New("the snapshot is damaged: it is cut short")
	case string(h.Signature[:]) != signature:
		return h, errors.New("the snapshot is damaged: it seems to have been copied as text")
	case h.Version > formatVersion:
		return h, fmt.Errorf("the snapshot has format version %d, newer than this jarscan reads (%d): upgrade jarscan",
			h.Version, formatVersion)
	case h.Size != uint64(data.Size()):
		return h, fmt.Errorf("the snapshot is damaged: it has %d bytes and should have %d", data.Size(), h.Size)
	case h.Size > maxFileSize:
		return h, tooLarge("a snapshot's bytes", maxFileSize)
	}
	return h, nil
}

func verifyChecksum(data *io.SectionReader) error {
	end := data.Size() - trailerSize
	sum := crc32.NewIEEE()
	if _, err := io.CopyBuffer(sum, io.NewSectionReader(data, 0, end), make([]byte, 128<<10)); err != nil {
		return err
	}
	var trailer [trailerSize]byte
	if _, err := data.ReadAt(trailer[:], end); err != nil {
		return err
	}
	if sum.Sum32() != binary.LittleEndian.Uint32(trailer[:]) {
		return errors.New("the snapshot is damaged: its checksum does not match")
	}
	return nil
}

// Names lists the file's snapshots, sorted.
func (f *File) Names() []string { return slices.Sorted(maps.Keys(f.catalog)) }

// Load reads one snapshot. Entries with the same path share one source.
func (f *File) Load(name string) (*Snapshot, error) {
	id, found := f.catalog[name]
	if !found {
		return nil, fmt.Errorf("%s holds no snapshot of %s, only of %s", f.name, name, strings.Join(f.Names(), ", "))
	}
	s := &Snapshot{}
	err := f.readJSON(id, s)
	if err == nil {
		err = f.attachSources(s)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.name, err)
	}
	return s, nil
}

func (f *File) attachSources(s *Snapshot) error {
	sources := map[string]*jarscan.Source{}
	listed := &fileCount{}
	for _, entries := range s.ClassPaths {
		for i, entry := range entries {
			if entry.Record == 0 {
				continue
			}
			if sources[entry.Path] == nil {
				store, err := newStore(f, entry.Record, listed)
				if err != nil {
					return err
				}
				sources[entry.Path] = jarscan.NewSource(entry.Path, store)
			}
			entries[i].Source = sources[entry.Path]
		}
	}
	return nil
}

func (f *File) readJSON(id blobID, value any) error {
	data, err := f.blobs.read(id)
	if err == nil {
		err = checkJSON(data)
	}
	if err == nil && json.Unmarshal(data, value) != nil {
		return errMalformed
	}
	return err
}
