package snapshot

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// A blob is a few columns of bytes. A block keeps each column of all its blobs together, since
// bytes of one kind compress far better on their own. Only a class uses more than the first.
type blob [columnCount][]byte

type column int

const (
	textColumn column = iota
	tagColumn
	constantColumn
	structureColumn
	opcodeColumn
	operandColumn
	lineColumn
	otherColumn
	columnCount
)

func plainBlob(data []byte) blob { return blob{textColumn: data} }

// classBlob takes a class file apart. Anything that would not come back the same stays plain.
func classBlob(data []byte) blob {
	c := coder{packing: true, file: data}
	c.class()
	if joined, err := c.columns.join(); err != nil || !bytes.Equal(joined, data) {
		return plainBlob(data)
	}
	return c.columns
}

// join gives back the bytes of which the blob was made.
func (b blob) join() ([]byte, error) {
	if len(b[structureColumn]) == 0 {
		return b[textColumn], nil
	}
	c := coder{columns: b, file: make([]byte, 0, b.size()*2)}
	c.class()
	if c.failed {
		return nil, errMalformed
	}
	return c.file, nil
}

func (b blob) size() (size int) {
	for _, data := range b {
		size += len(data)
	}
	return size
}

func (b blob) lengths() (encoded []byte) {
	for _, data := range b {
		encoded = binary.AppendUvarint(encoded, uint64(len(data)))
	}
	return encoded
}

// coder moves the fields of a class file into columns, or back. One walk of the class serves both
// ways, so they cannot disagree. After a failure every field is zero.
type coder struct {
	packing bool
	file    []byte // what is left to pack, or what has been unpacked
	columns blob
	failed  bool

	classState
}

func (c *coder) take(from *[]byte, n int) []byte {
	if c.failed = c.failed || n > len(*from); c.failed {
		return nil
	}
	taken := (*from)[:n]
	*from = (*from)[n:]
	return taken
}

// bytes moves n bytes as they are.
func (c *coder) bytes(col column, n int) []byte {
	from := &c.columns[col]
	to := &c.file
	if c.packing {
		from, to = to, from
	}
	data := c.take(from, n)
	*to = append(*to, data...)
	return data
}

func (c *coder) byte(col column) byte {
	if data := c.bytes(col, 1); len(data) == 1 {
		return data[0]
	}
	return 0
}

// number moves a big-endian field of size bytes. It is stored as the position of the first guess
// that is right, or else as its distance from base.
func (c *coder) number(col column, size, base int, guesses ...int) int {
	if c.packing {
		return c.packNumber(col, size, base, guesses)
	}
	stored, n := binary.Uvarint(c.columns[col])
	if c.failed = c.failed || n <= 0; c.failed {
		return 0
	}
	c.columns[col] = c.columns[col][n:]
	var value int
	if distance := stored - uint64(len(guesses)); stored < uint64(len(guesses)) {
		value = guesses[stored]
	} else {
		value = base + (int(distance>>1) ^ -int(distance&1))
	}
	value &= 1<<(8*size) - 1
	for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
		c.file = append(c.file, byte(value>>shift))
	}
	return value
}

func (c *coder) packNumber(col column, size, base int, guesses []int) int {
	value := 0
	for _, b := range c.take(&c.file, size) {
		value = value<<8 | int(b)
	}
	distance := int64(value - base)
	stored := uint64(len(guesses)) + uint64(distance<<1^distance>>63)
	if right := slices.Index(guesses, value); right >= 0 {
		stored = uint64(right)
	}
	if !c.failed {
		c.columns[col] = binary.AppendUvarint(c.columns[col], stored)
	}
	return value
}

// count moves a length or a set of flags.
func (c *coder) count(col column, size int) int { return c.number(col, size, 0) }

// repeat moves a table: its two-byte length, and then each row.
func (c *coder) repeat(col column, row func(i int)) {
	for i, rows := 0, c.count(col, 2); i < rows && !c.failed; i++ {
		row(i)
	}
}

// measured moves what follows a four-byte length, which need not be stored.
func (c *coder) measured(content func()) {
	if c.packing {
		c.take(&c.file, 4)
		content()
		return
	}
	c.file = append(c.file, 0, 0, 0, 0)
	start := len(c.file)
	content()
	binary.BigEndian.PutUint32(c.file[start-4:], uint32(len(c.file)-start))
}
