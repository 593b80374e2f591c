package unpack

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"jarscan/jarscan"
	"jarscan/resolve/internal/remote"
)

// The bounds on what is read of a tar archive, on one resource in it, and on all that is kept in memory.
const (
	maxTar      = 2 << 30
	maxResource = 16 << 20
	maxKept     = 768 << 20
)

var errLeadsOut = errors.New("a symbolic link in it leads out of it, or back to itself")

// IsTar reports whether a file has a name that Hadoop takes for a tar archive's.
func IsTar(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz") || strings.HasSuffix(name, ".tar")
}

// A Tar is a tar archive, with its links followed. It is safe for concurrent use.
type Tar struct {
	Folder
	file remote.File
	// members has the position in the archive of each file's content.
	members map[string]int

	mu      sync.Mutex
	content map[int][]byte
	kept    int64
}

// OpenTar lists an archive, and keeps no content, since programs read few of the files.
// One that cannot be listed is [Unknown].
func OpenTar(file remote.File) *Tar {
	t := &Tar{file: file, content: map[int][]byte{}}
	found := newTree()
	err := t.walk(func(position int, header *tar.Header, _ io.Reader) error { return found.add(header, position) })
	if err == nil {
		found.paths = 0
		err = found.list("", []*node{found.root})
	}
	if err != nil {
		t.Folder = Unknown(file.String(), err)
		return t
	}
	t.members = found.members
	t.Folder = Folder{jarscan.NewSource(file.String(), Files{slices.Sorted(maps.Keys(t.members)), t.read}), found.unlisted, errLeadsOut}
	return t
}

// walk visits each entry, until the visit fails or returns [io.EOF].
func (t *Tar) walk(visit func(position int, header *tar.Header, content io.Reader) error) (err error) {
	var content io.Reader
	if content, err = t.file.Reader(); err == nil && !strings.EqualFold(path.Ext(t.file.Base()), ".tar") {
		content, err = gzip.NewReader(content)
	}
	if err != nil {
		return err
	}
	limited := &io.LimitedReader{R: content, N: maxTar}
	files := tar.NewReader(limited)
	for position := 0; err == nil; position++ {
		var header *tar.Header
		if header, err = files.Next(); err == nil {
			err = visit(position, header, files)
		}
	}
	switch {
	case limited.N == 0:
		return fmt.Errorf("it is over the limit of %d GiB", maxTar>>30)
	case errors.Is(err, io.EOF):
		return nil
	}
	return err
}

// read takes a pass through the archive, so it loads with a file those that are likely to be wanted next.
func (t *Tar) read(name string) ([]byte, error) {
	content := func() ([]byte, bool) {
		t.mu.Lock()
		defer t.mu.Unlock()
		data, loaded := t.content[t.members[name]]
		return data, loaded
	}
	if data, loaded := content(); loaded {
		return data, nil
	}
	err := t.Load(func(other string) bool {
		return other == name || isClass(name) && isClass(other) ||
			jarscan.IsJarName(name) && jarscan.IsJarName(other) && path.Dir(name) == path.Dir(other)
	})
	if data, loaded := content(); loaded {
		return data, nil
	}
	return nil, err
}

func isClass(name string) bool { return strings.HasSuffix(name, ".class") }

// Load reads some files into memory in one pass.
func (t *Tar) Load(wanted func(name string) bool) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	pending := map[int]string{}
	for name, position := range t.members {
		if _, loaded := t.content[position]; !loaded && wanted(name) {
			pending[position] = name
		}
	}
	if len(pending) == 0 {
		return nil
	}
	err := t.walk(func(position int, header *tar.Header, content io.Reader) error {
		name, isPending := pending[position]
		switch {
		case !isPending:
			return nil
		case header.Size > maxResource && !jarscan.IsArchiveName(name):
			return fmt.Errorf("%s is over the limit of %d MiB", name, maxResource>>20)
		case header.Size > maxKept-t.kept:
			return fmt.Errorf("the files that are needed of it are over the limit of %d MiB", maxKept>>20)
		}
		data := make([]byte, header.Size)
		if _, err := io.ReadFull(content, data); err != nil {
			return err
		}
		t.content[position] = data
		t.kept += header.Size
		if delete(pending, position); len(pending) == 0 {
			return io.EOF
		}
		return nil
	})
	if err == nil && len(pending) > 0 {
		return io.ErrUnexpectedEOF
	}
	return err
}
