// Package scriptfile reads the scripts of one command of spark-sql, Hive or Pig, within limits.
package scriptfile

import (
	"fmt"
	"io"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/internal/texts"
)

// The limits on all the scripts of one command together. A file that is included twice counts twice.
const (
	maxBytes = 16 << 20
	maxFiles = 1000
	maxDepth = 20
)

// ErrTooMany says that no further file can be read.
var ErrTooMany = fmt.Errorf("the scripts include more than %d files, or nest more than %d deep", maxFiles, maxDepth)

var errTooLarge = fmt.Errorf("the scripts are over the limit of %d MiB", maxBytes>>20)

// A Reader counts what it has read. Its zero value is ready to use.
type Reader struct{ files, bytes, depth int }

// Read gives a file's text as it is saved.
func (r *Reader) Read(file remote.File) (string, error) {
	if err := r.countFile(); err != nil {
		return "", err
	}
	reader, err := file.Reader()
	if err != nil {
		return "", err
	}
	if reader.Size() > int64(maxBytes-r.bytes) {
		return "", errTooLarge
	}
	data, err := io.ReadAll(reader)
	r.bytes += len(data)
	return string(data), err
}

// ReadEntry is [Reader.Read] for a file in a jar.
func (r *Reader) ReadEntry(jar *jarscan.Source, name string) (string, error) {
	if err := r.countFile(); err != nil {
		return "", err
	}
	if r.bytes >= maxBytes {
		return "", errTooLarge
	}
	data, err := jar.Read(name)
	if r.bytes += len(data); r.bytes > maxBytes {
		return "", errTooLarge
	}
	return string(data), err
}

func (r *Reader) countFile() error {
	if r.files++; r.files > maxFiles || r.depth > maxDepth {
		return ErrTooMany
	}
	return nil
}

// Nested runs what reads a file that another includes.
func (r *Reader) Nested(include func()) {
	r.depth++
	include()
	r.depth--
}

// Resave is the fix for a text that [IsWide] or [HasMark].
const Resave = "save it as UTF-8 without a byte order mark"

// IsWide reports whether a text is saved as UTF-16, or is none.
func IsWide(text string) bool {
	return strings.Contains(text[:min(len(text), 4)], "\x00") || texts.HasAnyPrefix(text, "\xFF\xFE", "\xFE\xFF")
}

// HasMark reports whether a text starts with UTF-8's byte order mark.
func HasMark(text string) bool { return strings.HasPrefix(text, "\uFEFF") }
