package jarscan

import (
	"io"
	"sync"
)

// readAhead serves archive/zip's many small reads of a directory from a few large ones, and bounds
// their total. After stop it passes reads through, and only then is it safe for concurrent use.
type readAhead struct {
	source io.ReaderAt
	buffer *readAheadBuffer
	window []byte // the part of buffer that holds the source's bytes from start on
	start  int64
	total  int
}

type readAheadBuffer [64 << 10]byte

var readAheadBuffers = sync.Pool{New: func() any { return new(readAheadBuffer) }}

func newReadAhead(source io.ReaderAt) *readAhead {
	return &readAhead{source: source, buffer: readAheadBuffers.Get().(*readAheadBuffer)}
}

func (r *readAhead) stop() {
	readAheadBuffers.Put(r.buffer)
	r.buffer, r.window = nil, nil
}

func (r *readAhead) ReadAt(p []byte, offset int64) (int, error) {
	if r.buffer == nil || len(p) > len(r.buffer) {
		return r.source.ReadAt(p, offset)
	}
	if r.total += len(p); r.total > maxDirectorySize {
		return 0, tooLarge("a jar's directory", maxDirectorySize)
	}
	if offset < r.start || offset-r.start > int64(len(r.window)-len(p)) {
		n, err := r.source.ReadAt(r.buffer[:], offset)
		r.start, r.window = offset, r.buffer[:n]
		if n < len(p) {
			return copy(p, r.window), err
		}
	}
	return copy(p, r.window[offset-r.start:]), nil
}
