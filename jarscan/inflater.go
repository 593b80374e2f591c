package jarscan

import (
	"bytes"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// inflater holds what one extraction needs; making it anew costs more than inflating a class.
type inflater struct {
	input, output []byte
	block         block
	source        bytes.Reader
	flate         io.Reader
}

var inflaters = sync.Pool{New: func() any { return &inflater{flate: flate.NewReader(nil)} }}

const (
	maxBuffered = 1 << 20  // the most bytes that an inflater keeps in one buffer
	window      = 32 << 10 // deflate's history
)

var blankWindow [window]byte

// start begins to inflate. Left alone, flate decodes a whole window before its first Read returns;
// a pause above zero makes it stop after that many bytes, by filling the rest of the window beforehand.
func (in *inflater) start(packed *io.SectionReader, pause int) (io.Reader, error) {
	var source io.Reader = packed
	if packed.Size() <= maxBuffered { // one read, and flate's fastest path
		if _, err := io.ReadFull(packed, resize(&in.input, int(packed.Size()))); err != nil {
			return nil, err
		}
		in.source.Reset(in.input)
		source = &in.source
	}
	var history []byte
	if pause > 0 && pause < window {
		history = blankWindow[pause:]
	}
	return in.flate, in.flate.(flate.Resetter).Reset(source, history)
}

func resize(buffer *[]byte, size int) []byte {
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	return *buffer
}
