package remote

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"jarscan/jarscan"
)

// bigJar holds a small file, then a few chunks that do not compress.
func bigJar(t *testing.T) []byte {
	t.Helper()
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	noise := make([]byte, 8*chunkSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	err := w.AddFS(fstest.MapFS{"a.txt": {Data: []byte("small")}, "noise": {Data: noise}})
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return jar.Bytes()
}

func mirror(t *testing.T) *Files {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"lib/a.jar": {Data: bigJar(t)}, "lib/b.zip": {}, "lib/deep/c.jar": {}, "old/a.jar": {Data: []byte("text")},
	})
	if err != nil {
		t.Fatal(err)
	}
	files := New(Options{Offline: true, Map: []Mapping{{"/apps", dir}}})
	t.Cleanup(func() { files.Close() })
	return files
}

func TestGlob(t *testing.T) {
	files := mirror(t)
	for pattern, want := range map[string]string{
		"/apps/lib/*":           "[hdfs://nn/apps/lib/a.jar hdfs://nn/apps/lib/b.zip hdfs://nn/apps/lib/deep]",
		"/apps/{lib,old}/?.jar": "[hdfs://nn/apps/lib/a.jar hdfs://nn/apps/old/a.jar]",
		"/apps/*/*/c.jar":       "[hdfs://nn/apps/lib/deep/c.jar]",
		"/apps/lib/b.zip":       "[hdfs://nn/apps/lib/b.zip]",
		"/apps/absent/*":        "[]",
	} {
		if got, err := files.Locate(pattern, "hdfs://nn").Glob(); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, %v; want %s", pattern, got, err, want)
		}
	}
}

func TestOpenTellsFailuresApart(t *testing.T) {
	files := mirror(t)
	for name, want := range map[string]error{
		"/apps/lib/a.jar":   nil,
		"/apps/lib":         nil,
		"/apps/lib/x.jar":   fs.ErrNotExist,
		"/apps/lib/a.jar/x": fs.ErrNotExist,
		"/apps/old/a.jar":   jarscan.ErrNotJar,
	} {
		if _, err := files.Locate(name, "hdfs://nn").Open(&jarscan.Opener{}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	_, err := files.Locate("/other/a.jar", "hdfs://nn").Open(&jarscan.Opener{})
	wantUnreachable(t, err, "--offline is set; supply a local copy with --map hdfs://nn/other/a.jar=LOCAL")
	_, err = files.Locate("/apps/lib", "hdfs://nn").Read()
	wantUnreachable(t, err, "not a plain file")
}

func TestChunkReader(t *testing.T) {
	data := bigJar(t)[:2*chunkSize+7]
	fetches := 0
	r := newChunkReader(int64(len(data)), func(offset, length int64) ([]byte, error) {
		fetches++
		return data[offset : offset+length], nil
	})
	if err := iotest.TestReader(io.NewSectionReader(r, 0, r.size), data); err != nil || fetches != 3 {
		t.Errorf("%d fetches: %v", fetches, err)
	}
}

func TestJarIsFetchedInPartAndMayGoOutOfReach(t *testing.T) {
	data := bigJar(t)
	var fetched int64
	var lost error
	content := classifyingReader{New(Options{}).Locate("hdfs://nn/a.jar", ""),
		newChunkReader(int64(len(data)), func(offset, length int64) ([]byte, error) {
			fetched += length
			return data[offset : offset+length], lost
		})}
	source, err := jarscan.OpenReader("a.jar", content, int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := source.Read("a.txt"); string(text) != "small" || fetched > 3*chunkSize {
		t.Errorf("read %q, %v after fetching %d bytes", text, err, fetched)
	}

	lost = io.EOF // what the library makes of a connection that ends
	_, err = source.Read("noise")
	wantUnreachable(t, err, "hdfs://nn/a.jar")
	if errors.Is(err, jarscan.ErrDamaged) {
		t.Errorf("taken for a damaged jar: %v", err)
	}
}
