package snapshot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Save puts what [Encode] returned at path, so that a reader sees the old file or the whole new
// one, never a part. It replaces an earlier snapshot, even a damaged one, but no other file.
func Save(path string, data []byte) error { return SaveContext(context.Background(), path, data) }

// SaveContext is [Save], but leaves everything as it was if ctx ends before the file is whole.
func SaveContext(ctx context.Context, path string, data []byte) error {
	if err := CheckReplaceable(path); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(temporary.Name())

	mode := fs.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode().Perm()
	}
	_, err = temporary.Write(data)
	if err := cmp.Or(err, temporary.Chmod(mode), temporary.Sync(), temporary.Close()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}

// CheckReplaceable fails if [Save] would refuse to replace what is at path.
func CheckReplaceable(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil, info.Mode().IsRegular() && info.Size() == 0:
		return nil
	case !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is not a regular file", path)
	}
	old, err := os.Open(path)
	if err != nil {
		return err
	}
	defer old.Close()
	if _, err := readHeader(io.NewSectionReader(old, 0, info.Size())); errors.Is(err, errNotSnapshot) {
		return fmt.Errorf("%s exists and is %w, so it is not replaced", path, errNotSnapshot)
	}
	return nil
}
