package remote

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"
)

// maxRead is the most bytes that [File.Read] returns.
const maxRead = 256 << 20

// A fileSystem is this machine's, or an HDFS.
type fileSystem interface {
	stat(path string) (fs.FileInfo, error)
	list(path string) ([]fs.DirEntry, error) // sorted by name
	open(path string) (io.ReaderAt, error)
}

// access runs an operation on the file system that holds the file. Its error is one of the package's two kinds.
func access[T any](f File, operation func(fileSystem, string) (T, error)) (result T, err error) {
	target := f
	if _, isLocal := f.LocalPath(); !isLocal {
		if target, err = f.resolveMount(); err != nil {
			return result, f.classify(err)
		}
	}
	if local, isLocal := target.LocalPath(); isLocal {
		result, err = operation(localFileSystem{f.files}, local)
		return result, f.classify(err)
	}
	c, err := f.files.cluster(target.address)
	if err != nil {
		return result, &UnreachableError{File: f, Cause: err}
	}
	result, err = operation(c, target.path)
	if errors.Is(err, fs.ErrNotExist) {
		err = cmp.Or(f.files.options.whyAbsenceIsUnsure(), err)
	}
	return result, f.classify(err)
}

// classify turns an error into [fs.ErrNotExist] or an [*UnreachableError].
func (f File) classify(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return fmt.Errorf("%s: %w", f, fs.ErrNotExist)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &UnreachableError{File: f, Cause: err}
}

// Stat describes the file.
func (f File) Stat() (fs.FileInfo, error) { return access(f, fileSystem.stat) }

// List returns what a folder holds, sorted by name. As in Hadoop, a plain file lists itself.
func (f File) List() ([]File, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []File{f}, nil
	}
	entries, err := access(f, fileSystem.list)
	if err != nil {
		return nil, err
	}
	files := make([]File, len(entries))
	for i, entry := range entries {
		files[i] = f.Join(entry.Name())
	}
	return files, nil
}

// Glob returns the existing files that the path matches, where each element may use *, ?, [a-z]
// and {a,b}. No match is no error.
func (f File) Glob() ([]File, error) {
	folder, pattern := doublestar.SplitPattern(f.written)
	if !strings.ContainsAny(pattern, `*?[{`) {
		folder = f.written
		pattern = ""
	}
	root := f
	root.written = folder
	root.path = f.Join(strings.Repeat("../", len(elements(pattern)))).path
	return root.match(elements(pattern))
}

func elements(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

func (f File) match(patterns []string) ([]File, error) {
	info, err := f.Stat()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case len(patterns) == 0:
		return []File{f}, nil
	case !info.IsDir():
		return nil, nil
	}
	children, err := f.List()
	if err != nil {
		return nil, err
	}
	var matches []File
	for _, child := range children {
		if !doublestar.MatchUnvalidated(patterns[0], child.Base()) {
			continue
		}
		below, err := child.match(patterns[1:])
		if err != nil {
			return nil, err
		}
		matches = append(matches, below...)
	}
	return matches, nil
}

// Reader gives the bytes of a plain file. On HDFS it fetches only the parts that are read.
func (f File) Reader() (*io.SectionReader, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, f.classify(errors.New("not a plain file"))
	}
	content, err := access(f, fileSystem.open)
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(classifyingReader{f, content}, 0, info.Size()), nil
}

// classifyingReader reports a failed read as an [*fs.PathError], so that package jarscan takes the
// file for unreadable and not for a damaged jar.
type classifyingReader struct {
	file    File
	content io.ReaderAt
}

func (r classifyingReader) ReadAt(p []byte, offset int64) (int, error) {
	n, err := r.content.ReadAt(p, offset)
	if n < len(p) {
		return n, &fs.PathError{Op: "read", Path: r.file.String(), Err: &UnreachableError{File: r.file, Cause: err}}
	}
	return n, nil
}

// Read returns the whole of a plain file, up to 256 MiB.
func (f File) Read() ([]byte, error) {
	r, err := f.Reader()
	if err != nil {
		return nil, err
	}
	if r.Size() > maxRead {
		return nil, f.classify(fmt.Errorf("larger than %d MiB", maxRead>>20))
	}
	data := make([]byte, r.Size())
	if _, err := io.ReadFull(r, data); err != nil {
		return nil, err
	}
	return data, nil
}

type localFileSystem struct{ files *Files }

func (localFileSystem) stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

func (localFileSystem) list(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }

func (l localFileSystem) open(path string) (io.ReaderAt, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	l.files.closeLater(file)
	return file, nil
}
