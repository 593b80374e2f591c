package jarscan

import (
	"errors"
	"io"
)

// blockSize covers an entry's header and content, and in a scan the next few entries too.
const blockSize = 16 << 10

// block reads an archive through the stretch that it read last, which saves most system calls.
type block struct {
	archive *archive
	start   int64
	data    []byte
}

func (b *block) of(a *archive) *block {
	if b.archive != a {
		b.archive = a
		b.data = b.data[:0]
	}
	return b
}

func (b *block) ReadAt(p []byte, offset int64) (int, error) {
	if offset < b.start || offset-b.start > int64(len(b.data)-len(p)) {
		if len(p) > blockSize/2 {
			return b.archive.content.ReadAt(p, offset)
		}
		n, err := b.archive.content.ReadAt(resize(&b.data, blockSize), offset)
		b.start = offset
		b.data = b.data[:n]
		if n < len(p) || err != nil && !errors.Is(err, io.EOF) {
			b.data = b.data[:0]
			return b.archive.content.ReadAt(p, offset)
		}
	}
	return copy(p, b.data[offset-b.start:]), nil
}
