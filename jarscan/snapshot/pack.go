package snapshot

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"runtime"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// blobWriter stores each distinct blob once, in blocks that are compressed in the background.
type blobWriter struct {
	blockSize int
	ids       map[[sha256.Size]byte]blobID
	group     string
	pending   []byte
	blocks    []*packedBlock

	encoder *zstd.Encoder
	slots   chan struct{}
	packing sync.WaitGroup
}

type packedBlock struct {
	data []byte
	last blobID
}

func newBlobWriter(level zstd.EncoderLevel, blockSize int) (*blobWriter, error) {
	workers := min(runtime.GOMAXPROCS(0), 4)
	encoder, err := zstd.NewWriter(nil,
		zstd.WithEncoderLevel(level), zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(workers))
	return &blobWriter{
		blockSize: blockSize, ids: map[[sha256.Size]byte]blobID{}, encoder: encoder, slots: make(chan struct{}, workers),
	}, err
}

// add stores a blob. Neighbours of one group, such as the versions of a class, share a block, where
// all but the first cost next to nothing.
func (w *blobWriter) add(group string, blob []byte) blobID {
	sum := sha256.Sum256(blob)
	if id, found := w.ids[sum]; found {
		return id
	}
	if len(w.pending) >= w.blockSize && group != w.group || len(w.pending) >= 16*w.blockSize {
		w.endBlock()
	}
	w.group, w.pending = group, appendBytes(w.pending, blob)
	w.ids[sum] = blobID(len(w.ids) + 1)
	return w.ids[sum]
}

func (w *blobWriter) endBlock() {
	if len(w.pending) == 0 {
		return
	}
	block, content := &packedBlock{last: blobID(len(w.ids))}, w.pending
	w.blocks, w.pending = append(w.blocks, block), nil
	w.slots <- struct{}{}
	w.packing.Go(func() {
		block.data = w.encoder.EncodeAll(content, nil)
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
		end += len(block.data)
		table = binary.LittleEndian.AppendUint64(table, uint64(end))
		table = binary.LittleEndian.AppendUint32(table, uint32(block.last))
	}
	size := headerSize + len(table) + end + trailerSize
	file, err := binary.Append(make([]byte, 0, size), binary.LittleEndian, header{
		Signature: [len(signature)]byte([]byte(signature)), Version: FormatVersion,
		Size: uint64(size), Blocks: uint32(len(w.blocks)), Catalog: catalog,
	})
	file = append(file, table...)
	for _, block := range w.blocks {
		file = append(file, block.data...)
	}
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)), err
}
