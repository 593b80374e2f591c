package snapshot

import (
	"encoding/binary"
	"io"
	"sort"
	"sync"

	"github.com/klauspost/compress/zstd"
)

var inflater = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxBlockSize))
})

// blobReader finds blobs in the file's blocks, and inflates each block once.
type blobReader struct {
	data   *io.SectionReader
	table  []byte
	blocks sync.Map // position in the table to func() ([][]byte, error)
}

func newBlobReader(data *io.SectionReader, blocks int) (*blobReader, error) {
	if int64(blocks)*tableRowSize > data.Size() {
		return nil, errMalformed
	}
	r := &blobReader{data: data, table: make([]byte, blocks*tableRowSize)}
	_, err := data.ReadAt(r.table, int64(headerSize))
	return r, err
}

// row says where a block ends, counted from the end of the table, and which blob is its last.
func (r *blobReader) row(block int) (end uint64, last blobID) {
	if block < 0 {
		return 0, 0
	}
	row := r.table[block*tableRowSize:]
	return binary.LittleEndian.Uint64(row), blobID(binary.LittleEndian.Uint32(row[8:]))
}

func (r *blobReader) read(id blobID) ([]byte, error) {
	blocks := len(r.table) / tableRowSize
	block := sort.Search(blocks, func(i int) bool {
		_, last := r.row(i)
		return last >= id
	})
	if id == 0 || block == blocks {
		return nil, errMalformed
	}
	inflate, found := r.blocks.Load(block)
	if !found {
		inflate, _ = r.blocks.LoadOrStore(block, sync.OnceValues(func() ([][]byte, error) { return r.inflate(block) }))
	}
	blobs, err := inflate.(func() ([][]byte, error))()
	if err != nil {
		return nil, err
	}
	_, before := r.row(block - 1)
	if int64(id-before) > int64(len(blobs)) {
		return nil, errMalformed
	}
	return blobs[id-before-1], nil
}

func (r *blobReader) inflate(block int) ([][]byte, error) {
	start, _ := r.row(block - 1)
	end, _ := r.row(block)
	if start > end || end > uint64(r.data.Size()) {
		return nil, errMalformed
	}
	packed := make([]byte, end-start)
	if _, err := r.data.ReadAt(packed, int64(headerSize+len(r.table))+int64(start)); err != nil {
		return nil, err
	}
	zstdDecoder, err := inflater()
	if err != nil {
		return nil, err
	}
	content, err := zstdDecoder.DecodeAll(packed, nil)
	if err != nil {
		return nil, errMalformed
	}
	d := decoder{data: content}
	var blobs [][]byte
	for len(d.data) > 0 {
		blobs = append(blobs, d.bytes())
	}
	return blobs, d.err
}
