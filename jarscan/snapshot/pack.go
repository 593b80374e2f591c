package snapshot

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// usualBlockSize makes reading a class from a snapshot cost about as much as from a jar.
const usualBlockSize = 64 << 10

// blobWriter stores each distinct blob once, in blocks that are compressed in the background.
type blobWriter struct {
	blockSize int
	ids       map[[sha256.Size]byte]blobID
	group     string
	lengths   []byte
	pending   blob
	blocks    []*packedBlock

	compress func(data []byte) ([]byte, error)
	slots    chan struct{}
	packing  sync.WaitGroup
}

type packedBlock struct {
	data []byte
	last blobID
	err  error
}

func newBlobWriter(level zstd.EncoderLevel) (*blobWriter, error) {
	workers := min(runtime.GOMAXPROCS(0), 4)
	encoder, err := zstd.NewWriter(nil,
		zstd.WithEncoderLevel(level), zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(workers))
	compress := func(data []byte) ([]byte, error) { return encoder.EncodeAll(data, nil), nil }
	return &blobWriter{
		blockSize: usualBlockSize, ids: map[[sha256.Size]byte]blobID{}, compress: compress, slots: make(chan struct{}, workers),
	}, err
}

// setBlockSize applies to the blobs that follow.
func (w *blobWriter) setBlockSize(size int) {
	if size != w.blockSize {
		w.endBlock()
	}
	w.blockSize = size
}

// add stores a blob. Neighbours of one group, such as the versions of a class, share a block, where
// all but the first cost next to nothing.
func (w *blobWriter) add(group string, b blob) blobID {
	lengths := b.lengths()
	sum := sha256.Sum256(slices.Concat(append([][]byte{lengths}, b[:]...)...))
	if id, found := w.ids[sum]; found {
		return id
	}
	if size := w.pending.size(); size >= w.blockSize && group != w.group || size >= 16*w.blockSize {
		w.endBlock()
	}
	w.group = group
	w.lengths = append(w.lengths, lengths...)
	for i, data := range b {
		w.pending[i] = append(w.pending[i], data...)
	}
	w.ids[sum] = blobID(len(w.ids) + 1)
	return w.ids[sum]
}

// endBlock compresses the lengths of the blobs' columns, and then each column, as frames of their own.
func (w *blobWriter) endBlock() {
	if len(w.lengths) == 0 {
		return
	}
	block := &packedBlock{last: blobID(len(w.ids))}
	frames := append([][]byte{w.lengths}, w.pending[:]...)
	w.blocks = append(w.blocks, block)
	w.lengths = nil
	w.pending = blob{}
	w.slots <- struct{}{}
	w.packing.Go(func() {
		for _, frame := range frames {
			if len(frame) > 0 && block.err == nil {
				frame, block.err = w.compress(frame)
				block.data = append(block.data, frame...)
			}
		}
		<-w.slots
	})
}

// finish returns the whole file.
func (w *blobWriter) finish(catalog blobID) ([]byte, error) {
	w.endBlock()
	w.packing.Wait()
	var table []byte
	end := 0
	for _, block := range w.blocks {
		if block.err != nil {
			return nil, block.err
		}
		end += len(block.data)
		table = binary.LittleEndian.AppendUint64(table, uint64(end))
		table = binary.LittleEndian.AppendUint32(table, uint32(block.last))
	}
	size := headerSize + len(table) + end + trailerSize
	if int64(size) > maxFileSize {
		return nil, tooLarge("a snapshot's bytes", maxFileSize)
	}
	file, err := binary.Append(make([]byte, 0, size), binary.LittleEndian, header{
		Signature: [len(signature)]byte([]byte(signature)), Version: formatVersion,
		Size: uint64(size), Blocks: uint32(len(w.blocks)), Catalog: catalog,
	})
	file = append(file, table...)
	for _, block := range w.blocks {
		file = append(file, block.data...)
	}
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)), err
}
