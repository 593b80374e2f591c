package jarscan

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/flate"
)

// archive is the [Store] of a zip file.
type archive struct {
	content io.ReaderAt
	entries []*zip.File // without folders
	nest    nest
}

// nest places a jar inside the outermost one.
type nest struct {
	depth    int
	disk     *diskFile     // nil if the outermost jar is not a file
	inflated *atomic.Int64 // bytes of nested jars that it holds in memory
}

func openArchive(content io.ReaderAt, size int64, within nest) (*archive, error) {
	ahead := newReadAhead(content)
	directory, err := zip.NewReader(ahead, size)
	ahead.stop()
	if _, system := errors.AsType[*fs.PathError](err); system || errors.Is(err, ErrTooLarge) {
		return nil, err
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // names are never used as paths
		return nil, diagnose(content, size)
	}
	for _, entry := range directory.File {
		// The JVM refuses the whole jar for one such entry.
		if entry.Flags&encryptedFlag != 0 {
			return nil, notJar(entry.Name + " is encrypted")
		}
		if entry.Method != zip.Store && entry.Method != zip.Deflate {
			return nil, notJar(fmt.Sprintf("%s uses compression method %d, which Java lacks", entry.Name, entry.Method))
		}
	}
	entries := slices.DeleteFunc(directory.File, func(f *zip.File) bool { return strings.HasSuffix(f.Name, "/") })
	return &archive{content: content, entries: entries, nest: within}, nil
}

const encryptedFlag = 1

func (a *archive) Len() int              { return len(a.entries) }
func (a *archive) Name(i int) string     { return a.entries[i].Name }
func (a *archive) Checksum(i int) uint32 { return a.entries[i].CRC32 }

func (a *archive) Read(i int) ([]byte, error) {
	if a.entries[i].UncompressedSize64 > maxFileSize {
		return nil, tooLarge("a file in a jar", maxFileSize)
	}
	return a.readAll(a.entries[i])
}

func (a *archive) readAll(entry *zip.File) ([]byte, error) {
	data := make([]byte, entry.UncompressedSize64)
	err := a.extract(entry, data)
	if err == nil && crc32.ChecksumIEEE(data) != entry.CRC32 {
		err = zip.ErrChecksum
	}
	if err != nil {
		return nil, a.blame(err)
	}
	return data, nil
}

// blame tells a corrupt entry from a jar that could not be read, or is no longer the same.
func (a *archive) blame(err error) error {
	if a.nest.disk != nil && a.nest.disk.changed() {
		return ErrChanged
	}
	if _, system := errors.AsType[*fs.PathError](err); system {
		return err
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}

// inflater holds what one extraction needs; making it anew costs more than inflating a class.
type inflater struct {
	input  []byte
	source bytes.Reader
	flate  io.Reader
}

var inflaters = sync.Pool{New: func() any { return &inflater{flate: flate.NewReader(nil)} }}

// maxBufferedInput is the most compressed bytes that are fetched in a single read.
const maxBufferedInput = 1 << 20

// extract fills data with the start of an entry's content.
func (a *archive) extract(entry *zip.File, data []byte) error {
	raw, err := entry.OpenRaw()
	if err != nil {
		return err
	}
	if entry.Method == zip.Store {
		_, err = io.ReadFull(raw, data)
		return err
	}
	in := inflaters.Get().(*inflater)
	defer inflaters.Put(in)
	if size := entry.CompressedSize64; size <= maxBufferedInput {
		in.input = slices.Grow(in.input[:0], int(size))[:size]
		if _, err := io.ReadFull(raw, in.input); err != nil {
			return err
		}
		in.source.Reset(in.input)
		raw = &in.source
	}
	if err := in.flate.(flate.Resetter).Reset(raw, nil); err != nil {
		return err
	}
	_, err = io.ReadFull(in.flate, data)
	return err
}

// nested opens an entry that is itself a jar: in place if it is stored, else from memory.
func (a *archive) nested(i int) (*archive, error) {
	entry, within := a.entries[i], a.nest
	if within.depth++; within.depth > maxNesting {
		return nil, fmt.Errorf("%w: jars are nested more than %d deep", ErrTooLarge, maxNesting)
	}
	size := int64(entry.UncompressedSize64)
	if entry.Method == zip.Store {
		offset, err := entry.DataOffset()
		if err != nil {
			return nil, a.blame(err)
		}
		return openArchive(io.NewSectionReader(a.content, offset, size), size, within)
	}
	if entry.UncompressedSize64 > maxNestedSize || within.inflated.Add(size) > maxNestedSize {
		return nil, tooLarge("the compressed jars inside a jar", maxNestedSize)
	}
	data, err := a.readAll(entry)
	if err != nil {
		return nil, err
	}
	return openArchive(bytes.NewReader(data), size, within)
}
