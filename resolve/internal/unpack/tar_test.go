package unpack

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/internal/remote"
	"jarscan/resolve/link/linktest"
)

func openTar(t *testing.T, name, packed string) *Tar {
	t.Helper()
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(packed), 0o644); err != nil {
		t.Fatal(err)
	}
	files := remote.New(remote.Options{Offline: true})
	t.Cleanup(func() { _ = files.Close() })
	return OpenTar(files.LocateLocal(file, ""))
}

type files = map[string]string

func TestLinksAreFollowed(t *testing.T) {
	for want, packed := range map[string]files{
		"a/x=1 b/x=1 []":             {"./a/x": "1", "b": "-> a"},
		"a/b/x=1 a/y=2 c/x=1 z=2 []": {"a/b/x": "1", "a/y": "2", "c": "-> a/b", "z": "-> c/../y"},
		"a=1 b=1 []":                 {"a": "1", "b": "=> ./a"},
		"[]":                         {"dangling": "-> gone", "a": "-> b", "b": "-> a"},
		"[a b]":                      {"a": "-> /etc", "b": "-> ../x"},
		"a/x=1 [a/up]":               {"a/x": "1", "a/up": "-> .."},
		"[.]":                        {"a": "=> gone"},
	} {
		archive := openTar(t, "a.tgz", linktest.Tar(packed))
		var got []string
		for _, name := range archive.Files() {
			data, err := archive.Read(name)
			if err != nil {
				t.Error(err)
			}
			got = append(got, name+"="+string(data))
		}
		if got := strings.Join(append(got, fmt.Sprint(archive.Unlisted)), " "); got != want {
			t.Errorf("%v: got %s, want %s", packed, got, want)
		}
	}
}

func TestLinksCannotMultiplyWithoutEnd(t *testing.T) {
	packed := files{}
	for i := range 30 {
		packed[fmt.Sprint(i, "/a")] = fmt.Sprint("-> ../", i+1)
		packed[fmt.Sprint(i, "/b")] = fmt.Sprint("-> ../", i+1)
	}
	if archive := openTar(t, "a.tgz", linktest.Tar(packed)); !archive.Hides("x") || !strings.Contains(archive.Reason.Error(), "limit") {
		t.Errorf("got %v", archive.Reason)
	}
}

func FuzzLinks(f *testing.F) {
	f.Add("a/x", "b", "a", "c/d", "../b/x")
	f.Fuzz(func(t *testing.T, file, first, firstTarget, second, secondTarget string) {
		archive := openTar(t, "a.tgz", linktest.Tar(files{file: "1", first: "-> " + firstTarget, second: "-> " + secondTarget}))
		for _, name := range archive.Files() {
			if data, err := archive.Read(name); err != nil || string(data) != "1" {
				t.Errorf("%s: got %q, %v", name, data, err)
			}
		}
	})
}
