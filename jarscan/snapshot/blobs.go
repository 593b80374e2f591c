package snapshot

import (
	"bytes"
	"encoding/binary"
	"io"
	"jarscan/jarscan/parallel"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"
)

var inflater = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxBlockSize))
})

// scratch spares the decoder from growing its output anew for each frame of each block.
var scratch = sync.Pool{New: func() any { return new(make([]byte, 0, 2*usualBlockSize)) }}

// blobReader finds blobs in the file's blocks, and inflates each block once.
type blobReader struct {
	data     *io.SectionReader
	table    []byte
	blocks   parallel.Memo[int, []blob] // by position in the table
	inflated atomic.Int64
}

func newBlobReader(data *io.SectionReader, blocks int) (*blobReader, error) {
	if blocks > maxBlocks || int64(blocks)*tableRowSize > data.Size() {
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
	_, before := r.row(block - 1)
	if id <= before || block == blocks {
		return nil, errMalformed
	}
	blobs, err := r.blocks.Get(block, func() ([]blob, error) { return r.inflate(block) })
	if err != nil {
		return nil, err
	}
	return blobs[id-before-1].join()
}

func (r *blobReader) inflate(block int) ([]blob, error) {
	start, before := r.row(block - 1)
	end, last := r.row(block)
	if start > end || end > uint64(r.data.Size()) || end-start > maxBlockSize {
		return nil, errMalformed
	}
	if limit := maxBlockSize + maxInflation*r.data.Size(); r.inflated.Load() > limit {
		return nil, tooLarge("the inflated bytes of a snapshot of this size", limit)
	}
	packed := make([]byte, end-start)
	if _, err := r.data.ReadAt(packed, int64(headerSize+len(r.table))+int64(start)); err != nil {
		return nil, err
	}
	zstdDecoder, err := inflater()
	if err != nil {
		return nil, err
	}
	buffer := scratch.Get().(*[]byte)
	defer scratch.Put(buffer)
	if *buffer, err = zstdDecoder.DecodeAll(packed, (*buffer)[:0]); err != nil {
		return nil, errMalformed
	}
	r.inflated.Add(int64(len(*buffer)))
	return splitBlock(bytes.Clone(*buffer), int(last-before))
}

func splitBlock(content []byte, count int) ([]blob, error) {
	if count > min(len(content)/int(columnCount), maxBlobsInBlock) {
		return nil, errMalformed
	}
	d := decoder{data: content}
	lengths := make([]int, count*int(columnCount))
	for i := range lengths {
		lengths[i] = d.number()
	}
	blobs := make([]blob, count)
	for col := range int(columnCount) {
		for i := range blobs {
			blobs[i][col] = d.take(lengths[i*int(columnCount)+col])
		}
	}
	return blobs, d.err
}
