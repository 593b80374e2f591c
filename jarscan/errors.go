package jarscan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// InputError says why a file cannot be read. Test its cause with [errors.Is], against
// [fs.ErrNotExist], [fs.ErrPermission] or the errors of this package.
type InputError struct {
	Path string // as in [Source.Path]; for a file in a jar, a.jar!/b/C.class
	Err  error
}

func (e *InputError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }

// The causes of an [InputError].
var (
	// ErrNotJar is for a file that the JVM cannot open as a jar either.
	ErrNotJar = errors.New("not a usable jar")
	// ErrAppleDouble is the [ErrNotJar] of a ._NAME file, in which macOS keeps another file's attributes.
	ErrAppleDouble = notJar("it is the metadata that macOS keeps beside a file")
	// ErrSpecialFile is the [ErrNotJar] of a file on which the JVM may wait for ever.
	ErrSpecialFile = notJar("it is a named pipe, socket or device")
	// ErrDamaged is for a file inside a jar, or a class, that is corrupt.
	ErrDamaged = errors.New("damaged")
	// ErrTooLarge is for input past one of this package's limits. The JVM may well read it.
	ErrTooLarge = errors.New("too large")
	// ErrChanged is for a jar that was rewritten after it was opened.
	ErrChanged = errors.New("the file changed while it was being read")
	// ErrEmpty is for a folder with nothing to search.
	ErrEmpty = errors.New("the folder holds no jars or classes")
)

// inputError names the path once, though the operating system's errors name it too.
func inputError(path string, err error) error {
	if named, ok := errors.AsType[*InputError](err); ok {
		return named
	}
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		err = system.Err
	}
	return &InputError{Path: path, Err: err}
}

// isReadFailure tells a file that could not be read from one whose content is bad.
func isReadFailure(err error) bool {
	_, system := errors.AsType[*fs.PathError](err)
	return system
}

func notJar(cause string) error { return fmt.Errorf("%w: %s", ErrNotJar, cause) }

// diagnose says what a file is, given that it has no readable zip directory.
func diagnose(file io.ReaderAt, size int64) error {
	head := make([]byte, min(size, 512))
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, size), head); err != nil {
		return err
	}
	text := bytes.ToLower(bytes.TrimLeft(head, "\uFEFF \t\r\n"))
	switch {
	case size == 0:
		return notJar("the file is empty")
	case bytes.HasPrefix(head, []byte("PK")):
		return notJar("it is truncated or damaged: its zip directory is missing or broken")
	case bytes.HasPrefix(head, []byte("\xCA\xFE\xBA\xBE")):
		return notJar("it is a single class file; give the folder that holds its package")
	case bytes.HasPrefix(head, []byte("\x00\x05\x16\x07")):
		return ErrAppleDouble
	case bytes.HasPrefix(head, []byte("\x1F\x8B")):
		return notJar("it is a gzip file; unpack it first")
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		return notJar("it is a Git LFS pointer; run git lfs pull")
	case bytes.Contains(text, []byte("<html")), bytes.HasPrefix(text, []byte("<!doctype html")):
		return notJar("it is an HTML page, probably the error page of a failed download")
	case bytes.HasPrefix(text, []byte("<")):
		return notJar("it is an XML or HTML document")
	default:
		return notJar("it is not a zip archive, or its end is missing")
	}
}
