package remote

import (
	"io"
	"sync"
)

// chunkSize saves round trips, since a zip reader asks for only 4 KiB at a time.
const chunkSize = 256 << 10

// A chunkReader fetches a file in aligned chunks, each at most once. After a failure it fetches no more.
type chunkReader struct {
	size  int64
	fetch func(offset, length int64) ([]byte, error)

	mu     sync.Mutex
	chunks map[int64][]byte // by offset
	err    error
}

func newChunkReader(size int64, fetch func(offset, length int64) ([]byte, error)) *chunkReader {
	return &chunkReader{size: size, fetch: fetch, chunks: map[int64][]byte{}}
}

func (r *chunkReader) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= r.size {
			return n, io.EOF
		}
		chunk, err := r.chunk(at - at%chunkSize)
		if err != nil {
			return n, err
		}
		n += copy(p[n:], chunk[at%chunkSize:])
	}
	return n, nil
}

func (r *chunkReader) chunk(offset int64) (data []byte, _ error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if data = r.chunks[offset]; data != nil {
		return data, nil
	}
	if r.err == nil {
		data, r.err = r.fetch(offset, min(chunkSize, r.size-offset))
	}
	if r.err != nil {
		return nil, r.err
	}
	r.chunks[offset] = data
	return data, nil
}
