package jarscan

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"
	"syscall"
)

// maxIdleHandles is small, so that any number of jars fits the lowest usual open-file limit.
const maxIdleHandles = 16

// handlePool keeps the most recently used jars open between reads.
type handlePool struct {
	mu   sync.Mutex
	idle []handle // oldest first
	// scarce is set once the system has refused to open one more file. None stays idle after that.
	scarce bool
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
	if p.scarce {
		p.trim(0)
	}
	p.trim(maxIdleHandles)
}

// open gives up the idle handles if the system has no more to spare.
func (p *handlePool) open(path string) (*os.File, error) {
	file, err := os.Open(path)
	if !errors.Is(err, syscall.EMFILE) {
		return file, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.scarce = true
	p.trim(0)
	return os.Open(path)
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
		if file, err = d.pool.open(d.path); err != nil {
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
