package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// A file is one of the application's, by its slash-separated name within the folder.
type file struct {
	name string
	data []byte
}

// install writes all of the files or none. They are made in a scratch folder beside their place,
// and then moved.
func install(ctx context.Context, dir string, files []file, force bool) error {
	for _, f := range files {
		target := filepath.Join(dir, f.name)
		switch info, err := os.Lstat(target); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case info.IsDir():
			return fmt.Errorf("%s is a folder", target)
		case !force:
			return fmt.Errorf("%s exists: give --force to overwrite it, or another folder", target)
		}
	}
	var t transaction
	if err := t.run(ctx, dir, files); err != nil {
		return errors.Join(fmt.Errorf("writing %s: %w", dir, err), t.rollBack())
	}
	return nil
}

// A transaction remembers how to take back each of its steps.
type transaction struct{ undo []func() error }

func (t *transaction) run(ctx context.Context, dir string, files []file) error {
	if err := t.makeFolder(filepath.Join(dir, "lib")); err != nil {
		return err
	}
	if slices.ContainsFunc(files, func(f file) bool { return path.Dir(f.name) == attachedFolder }) {
		if err := t.makeFolder(filepath.Join(dir, attachedFolder)); err != nil {
			return err
		}
	}
	scratch, err := os.MkdirTemp(dir, ".jarscan-")
	if err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return os.RemoveAll(scratch) })
	for i, f := range files {
		if err := cmp.Or(os.WriteFile(filepath.Join(scratch, fmt.Sprint("new", i)), f.data, 0o666), ctx.Err()); err != nil {
			return err
		}
	}
	for i, f := range files {
		target := filepath.Join(dir, f.name)
		if err := t.move(target, filepath.Join(scratch, fmt.Sprint("old", i))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := t.move(filepath.Join(scratch, fmt.Sprint("new", i)), target); err != nil {
			return err
		}
	}
	t.undo = nil
	return os.RemoveAll(scratch)
}

// rollBack stops at a step that fails, since the next would delete the files that were set aside.
func (t *transaction) rollBack() error {
	for _, undo := range slices.Backward(t.undo) {
		if err := undo(); err != nil {
			return fmt.Errorf("the folder could not be put back as it was: %w", err)
		}
	}
	return nil
}

func (t *transaction) makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := t.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return os.Remove(dir) })
	return nil
}

func (t *transaction) move(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return os.Rename(to, from) })
	return nil
}
