//go:build conformance

package platform_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
	"jarscan/resolve/resolvetest/artifacts"
)

func TestSnapshotOfRealHadoop(t *testing.T) {
	home, file := artifacts.Must(artifacts.HadoopClient()), filepath.Join(t.TempDir(), "hadoop.snapshot")
	pending := artifacts.Must(preflight.PrepareSnapshot(t.Context(), file, request.Options{Platform: home}))
	if err := pending.Save(t.Context()); err != nil {
		t.Fatal(err)
	}
	resolve := func(name string) *platform.Platform {
		r := artifacts.Must(request.New(request.Options{Target: ".", Platform: name, Environ: []string{}}))
		return artifacts.Must(platform.Resolve(r, platform.Options{}))
	}
	copies, jarBytes := resolve(file).Sources(), 0
	for i, source := range resolve(home).Sources() {
		jarBytes += int(artifacts.Must(os.Stat(source.Path)).Size())
		for _, name := range source.ClassNames(8) {
			want := artifacts.Must(source.ClassUncached(name, 8, nil)).Stripped()
			if got, err := copies[i].Read(name + ".class"); !bytes.Equal(got, want) {
				t.Fatalf("%s differs in %s (%v)", name, copies[i].Path, err)
			}
		}
	}
	if pending.Result.Size > jarBytes*2/5 {
		t.Errorf("the snapshot has %d bytes, and the jars %d", pending.Result.Size, jarBytes)
	}
}
