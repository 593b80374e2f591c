package jarscan

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"weak"
)

// nest places a jar inside the outermost one.
type nest struct {
	depth  int
	disk   *diskFile // nil if the outermost jar is not a file
	opened *nestTotals
}

// nestTotals is what has been opened inside one outermost jar, at any depth.
type nestTotals struct{ jars, inflated, directories atomic.Int64 }

func outermost(disk *diskFile) nest { return nest{disk: disk, opened: new(nestTotals)} }

// errTooManyJars ends the search for more jars in a jar.
var errTooManyJars = fmt.Errorf("%w: the limit for jars inside one jar is %d", ErrTooLarge, maxNestedJars)

// nested opens an entry that is itself a jar: in place if it is stored, else from memory.
func (a *archive) nested(i int) (*archive, error) {
	e := a.entry(i)
	within := a.nest
	if within.depth++; within.depth > maxNesting {
		return nil, fmt.Errorf("%w: jars are nested more than %d deep", ErrTooLarge, maxNesting)
	}
	if within.opened.jars.Add(1) > maxNestedJars {
		return nil, errTooManyJars
	}
	size := int64(e.size)
	if e.stored && size >= 0 {
		offset, err := a.dataOffset(i, a.content)
		if err != nil {
			return nil, a.blame(err)
		}
		return openArchive(io.NewSectionReader(a.content, offset, size), size, within)
	}
	if e.size > maxNestedSize || a.totals().compressedJars > maxNestedSize || within.opened.inflated.Add(size) > maxNestedSize {
		return nil, tooLarge("the compressed jars inside a jar", maxNestedSize)
	}
	data, err := a.extract(i, new([]byte))
	if err != nil {
		return nil, err
	}
	content := &inflatedJar{outer: a, position: i, kept: bytes.NewReader(data)}
	defer content.release()
	return openArchive(content, size, within)
}

// inflatedJar is the content of a compressed jar inside another. Once its directory has been read,
// the collector may take it, since a search needs no more of most jars. The next read keeps it for good.
type inflatedJar struct {
	outer    *archive
	position int

	mu       sync.Mutex
	kept     *bytes.Reader
	released weak.Pointer[bytes.Reader]
}

func (j *inflatedJar) release() { j.kept, j.released = nil, weak.Make(j.kept) }

func (j *inflatedJar) ReadAt(p []byte, offset int64) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.kept = cmp.Or(j.kept, j.released.Value()); j.kept == nil {
		data, err := j.outer.extract(j.position, new([]byte))
		if err != nil {
			return 0, err
		}
		j.kept = bytes.NewReader(data)
	}
	return j.kept.ReadAt(p, offset)
}
