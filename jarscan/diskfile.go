package jarscan

import (
	"io/fs"
	"os"
	"slices"
	"sync"
)

// maxIdleHandles is small, so that any number of jars fits the lowest usual open-file limit.
const maxIdleHandles = 16

// handlePool keeps the most recently used jars open between reads.
type handlePool struct {
	mu   sync.Mutex
	idle []handle // oldest first
}

type handle struct {
	of   *diskFile
	file *os.File
}

// take removes an idle handle of a file from the pool; it gives nil if there is none.
func (p *handlePool) take(of *diskFile) *os.File {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, h := range slices.Backward(p.idle) {
		if h.of == of {
			p.idle = slices.Delete(p.idle, i, i+1)
			return h.file
		}
	}
	return nil
}

func (p *handlePool) put(h handle) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, h)
	p.trim(maxIdleHandles)
}

func (p *handlePool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.trim(0)
}

func (p *handlePool) trim(keep int) {
	for len(p.idle) > keep {
		p.idle[0].file.Close()
		p.idle = slices.Delete(p.idle, 0, 1)
	}
}

// diskFile reads one version of a file, reopening it when the pool has closed it.
type diskFile struct {
	path    string
	version fs.FileInfo
	pool    *handlePool
}

func (d *diskFile) ReadAt(p []byte, offset int64) (int, error) {
	file := d.pool.take(d)
	if file == nil {
		if d.changed() {
			return 0, ErrChanged
		}
		var err error
		if file, err = os.Open(d.path); err != nil {
			return 0, err
		}
	}
	defer d.pool.put(handle{d, file})
	return file.ReadAt(p, offset)
}

func (d *diskFile) changed() bool {
	now, err := os.Stat(d.path)
	return err != nil || !os.SameFile(now, d.version) ||
		now.Size() != d.version.Size() || !now.ModTime().Equal(d.version.ModTime())
}
