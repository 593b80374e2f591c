package jarscan

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"sync/atomic"

	"jarscan/classfile"
)

// archive is the [Store] of a zip file.
type archive struct {
	directory
	content io.ReaderAt
	nest    nest
}

// nest places a jar inside the outermost one.
type nest struct {
	depth    int
	disk     *diskFile     // nil if the outermost jar is not a file
	inflated *atomic.Int64 // bytes of nested jars that it holds in memory
}

func openArchive(content io.ReaderAt, size int64, within nest) (*archive, error) {
	entries, err := readDirectory(content, size)
	if err != nil {
		return nil, err
	}
	return &archive{directory: entries, content: content, nest: within}, nil
}

func (a *archive) Checksum(i int) uint32 { return a.entry(i).crc }

func (a *archive) Read(i int) ([]byte, error) {
	if a.entry(i).size > maxFileSize {
		return nil, tooLarge("a class or resource", maxFileSize)
	}
	return a.readAll(i)
}

func (a *archive) readAll(i int) ([]byte, error) {
	in := inflaters.Get().(*inflater)
	defer inflaters.Put(in)
	content, err := a.open(i, in, 0)
	if err != nil {
		return nil, a.blame(err)
	}
	data := make([]byte, a.entry(i).size)
	if _, err := io.ReadFull(content, data); err != nil {
		return nil, a.blame(err)
	}
	if crc32.ChecksumIEEE(data) != a.Checksum(i) {
		return nil, a.blame(zip.ErrChecksum)
	}
	return data, nil
}

// header inflates a class no further than it must. If that fails, a full read will say why.
func (a *archive) header(i int) (class *classfile.Class, ok bool) {
	size := a.entry(i).size
	if size > maxBuffered {
		return nil, false
	}
	in := inflaters.Get().(*inflater)
	defer inflaters.Put(in)
	guess := int(size) * headerPercent / 100
	content, err := a.open(i, in, guess)
	for data := resize(&in.output, int(size))[:0]; err == nil && len(data) < int(size); {
		var n int
		n, err = content.Read(data[len(data):size])
		if data = data[:len(data)+n]; len(data) >= min(guess, window) {
			if class, err := parseHeader(data); err == nil {
				return class, true
			}
		}
	}
	return nil, false
}

// headerPercent is the share of a class file within which most headers end.
const headerPercent = 72

// open starts to read an entry's content; pause is as for [inflater.start].
func (a *archive) open(i int, in *inflater, pause int) (io.Reader, error) {
	offset, err := a.dataOffset(i)
	if err != nil {
		return nil, err
	}
	e := a.entry(i)
	packed := io.NewSectionReader(a.content, offset, int64(e.packed))
	if e.stored {
		return packed, nil
	}
	return in.start(packed, pause)
}

// blame tells a corrupt entry from a jar that could not be read, or is no longer the same.
func (a *archive) blame(err error) error {
	if a.nest.disk != nil && a.nest.disk.changed() {
		return ErrChanged
	}
	if isReadFailure(err) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}

// nested opens an entry that is itself a jar: in place if it is stored, else from memory.
func (a *archive) nested(i int) (*archive, error) {
	e, within := a.entry(i), a.nest
	if within.depth++; within.depth > maxNesting {
		return nil, fmt.Errorf("%w: jars are nested more than %d deep", ErrTooLarge, maxNesting)
	}
	size := int64(e.size)
	if e.stored && size >= 0 {
		offset, err := a.dataOffset(i)
		if err != nil {
			return nil, a.blame(err)
		}
		return openArchive(io.NewSectionReader(a.content, offset, size), size, within)
	}
	if e.size > maxNestedSize || within.inflated.Add(size) > maxNestedSize {
		return nil, tooLarge("the compressed jars inside a jar", maxNestedSize)
	}
	data, err := a.readAll(i)
	if err != nil {
		return nil, err
	}
	return openArchive(bytes.NewReader(data), size, within)
}
