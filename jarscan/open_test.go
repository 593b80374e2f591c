package jarscan_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jarscan/jarscan"
	"jarscan/resolve/link/linktest"
)

const manifestFile = "META-INF/MANIFEST.MF"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// pack makes a jar of files, given as a name and then its content.
func pack(method uint16, comment string, files ...string) string {
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for pair := range slices.Chunk(files, 2) {
		must(must(w.CreateHeader(&zip.FileHeader{Name: pair[0], Method: method})).Write([]byte(pair[1])))
	}
	return must(&jar, errors.Join(w.SetComment(comment), w.Close())).String()
}

func jar(files ...string) string { return pack(zip.Deflate, "", files...) }

// declaring makes a jar whose entries have the given headers and no content.
func declaring(headers ...zip.FileHeader) string {
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for _, header := range headers {
		must(w.CreateRaw(&header))
	}
	return must(&jar, w.Close()).String()
}

// class assembles one class from its header, such as "a/B extends a/C".
func class(header string) string {
	return string(linktest.Assemble("public class " + header)[strings.Fields(header)[0]])
}

// write makes a folder of files, given as for pack.
func write(t *testing.T, files ...string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, pair[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(pair[1]), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func opener(t *testing.T) *jarscan.Opener {
	o := new(jarscan.Opener)
	t.Cleanup(o.Close)
	return o
}

func inMemory(name, content string) *jarscan.Source {
	return must(jarscan.OpenReader(name, strings.NewReader(content), int64(len(content))))
}

func wantError(t *testing.T, err, cause error, texts ...string) {
	t.Helper()
	if _, named := errors.AsType[*jarscan.InputError](err); !named || !errors.Is(err, cause) {
		t.Fatalf("got %v, want an InputError caused by %v", err, cause)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("%q does not say %q", err, text)
		}
	}
}

// A script or a comment sends a jar to archive/zip, so this also compares the two directory readers.
func TestAnyJarReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var files []string
		want := map[string]string{}
		for range rapid.IntRange(0, 20).Draw(t, "count") {
			name := rapid.StringMatching(`(\.\./)?([ab]/){0,2}[cdé]{1,2}(\.class)?`).Draw(t, "name")
			want[name] = strings.Repeat(rapid.String().Draw(t, "content"), rapid.IntRange(0, 2000).Draw(t, "times"))
			files = append(files, "folder/", "", name, want[name]) // the last of two with one name wins
		}
		script := rapid.SampledFrom([]string{"", "#!/bin/sh\nexec java -jar $0\n"}).Draw(t, "script")
		method := rapid.SampledFrom([]uint16{zip.Store, zip.Deflate}).Draw(t, "method")
		source := inMemory("a.jar", script+pack(method, rapid.SampledFrom([]string{"", "built"}).Draw(t, "comment"), files...))
		got := map[string]string{}
		for _, name := range source.Files() {
			got[name] = string(must(source.Read(name)))
		}
		if _, err := source.Read("absent"); !maps.Equal(got, want) || !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("got %q and %v, want %q", got, err, want)
		}
	})
}

func TestZip64(t *testing.T) {
	var files []string
	for i := range 70_000 {
		files = append(files, fmt.Sprint(i), "x")
	}
	for _, comment := range []string{"", "built"} {
		source := inMemory("a.jar", pack(zip.Store, comment, files...))
		if len(source.Files()) != 70_000 || string(must(source.Read("69999"))) != "x" {
			t.Errorf("with the comment %q: %d files", comment, len(source.Files()))
		}
	}
}

func TestUnusableJarNamesItsCause(t *testing.T) {
	good := jar("a/B.class", class("a/B"))
	for cause, content := range map[string]string{
		"the file is empty":     "",
		"HTML page":             "\uFEFF\r\n<!DOCTYPE HTML><title>404</title>",
		"XML":                   `<?xml version="1.0"?><Error>AccessDenied</Error>`,
		"Git LFS pointer":       "version https://git-lfs.github.com/spec/v1\noid sha256:00\n",
		"truncated":             good[:len(good)-10],
		"single class file":     class("a/B"),
		"gzip":                  "\x1F\x8B\x08",
		"not a zip archive":     "404: Not Found",
		"secret is encrypted":   declaring(zip.FileHeader{Name: "secret", Flags: 1}),
		"compression method 12": declaring(zip.FileHeader{Name: "bzip", Method: 12}),
	} {
		_, err := opener(t).Open(filepath.Join(write(t, "bad.jar", content), "bad.jar"))
		wantError(t, err, jarscan.ErrNotJar, "bad.jar: ", cause)
	}
}

func TestDamagedEntry(t *testing.T) {
	garbled := strings.Replace(pack(zip.Store, "", "a/B.class", class("a/B")), "PK\x03\x04", "PK\x03\x05", 1)
	for cause, content := range map[string]string{"not a valid zip": garbled, "cut short": jar("a/B.class", class("a/B")[:30])} {
		_, err := inMemory("a.jar", content).Class("a/B", 8)
		wantError(t, err, jarscan.ErrDamaged, "a.jar!/a/B.class: ", cause)
	}
}

func TestChecksumIsOnlyNoted(t *testing.T) {
	source := inMemory("a.jar", strings.Replace(pack(zip.Store, "", "a/B.class", class("a/B"), "a/C.class", class("a/C")), "Object", "Objekt", 1))
	for name, changed := range map[string]bool{"a/B": true, "a/C": false} {
		if super := must(source.Class(name, 8)).Super; source.FailedChecksum(name, 8) != changed || (super == "java/lang/Objekt") != changed {
			t.Errorf("%s extends %s; want a failed checksum: %v", name, super, changed)
		}
	}
}

func TestDirectoryThatOnlyJava8Reads(t *testing.T) {
	for cause, header := range map[string]zip.FileHeader{
		`"caf\xe9", which is not UTF-8`: {Name: "caf\xe9"},
		`field of "overrun"`:            {Name: "overrun", Extra: []byte("\x99\x99\x28\x00ab")},
		`field of "zip64"`:              {Name: "zip64", Extra: []byte("\x01\x00\x04\x00abcd")},
	} {
		source := inMemory("a.jar", declaring(header))
		if wantError(t, source.RefusedBy(11), jarscan.ErrNotJar, "a.jar: ", cause); source.RefusedBy(8) != nil {
			t.Errorf("Java 8 refuses %q", header.Name)
		}
	}
	if err := inMemory("a.jar", declaring(zip.FileHeader{Name: "café", Extra: []byte("\x01\x00\x00\x00\x00\x00\x00")})).RefusedBy(17); err != nil {
		t.Error(err)
	}
}

func TestLimits(t *testing.T) {
	huge := inMemory("a.jar", declaring(zip.FileHeader{Name: "b.jar", Method: zip.Deflate, UncompressedSize64: 1 << 30}))
	_, err := huge.Read("b.jar")
	wantError(t, err, jarscan.ErrTooLarge, "64 MiB")
	_, err = huge.Nested("b.jar")
	wantError(t, err, jarscan.ErrTooLarge, "768 MiB")

	_, err = inMemory("a.jar", declaring(slices.Repeat([]zip.FileHeader{{Name: "A.class", UncompressedSize64: 60 << 20}}, 70)...)).ClassHeader("A", 8)
	wantError(t, err, jarscan.ErrTooLarge, "4096 MiB")

	deep := jar()
	for range 9 {
		deep = jar("in.jar", deep)
	}
	source := inMemory("a.jar", deep)
	for range 8 {
		source = must(source.Nested("in.jar"))
	}
	_, err = source.Nested("in.jar")
	wantError(t, err, jarscan.ErrTooLarge, "8 deep")
}

func TestDeclaredSizeIsNotTrusted(t *testing.T) {
	source := inMemory("a.jar", declaring(zip.FileHeader{
		Name: "b.jar", Method: zip.Deflate, CompressedSize64: 700 << 20, UncompressedSize64: 700 << 20,
	}))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := source.Nested("b.jar")
	runtime.ReadMemStats(&after)
	wantError(t, err, jarscan.ErrDamaged, "b.jar")
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 100<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestLimitsHoldForAllThatIsInsideAJar(t *testing.T) {
	large := zip.FileHeader{Name: "b.jar", Method: zip.Deflate, UncompressedSize64: 500 << 20}
	_, err := inMemory("a.jar", declaring(large, large)).Nested("b.jar")
	wantError(t, err, jarscan.ErrTooLarge, "768 MiB")

	fan := jar("a/B.class", class("a/B"))
	for range 5 {
		var files []string
		for i := range 7 {
			files = append(files, strconv.Itoa(i)+".jar", fan)
		}
		fan = jar(files...)
	}
	problems := opener(t).OpenCatalog([]string{write(t, "fan.jar", fan)}).Problems
	if len(problems) != 1 {
		t.Fatalf("got %d problems, want one", len(problems))
	}
	wantError(t, problems[0], jarscan.ErrTooLarge, "fan.jar", "10000")
}

func TestNestedJarsAndFolders(t *testing.T) {
	for _, method := range []uint16{zip.Store, zip.Deflate} {
		job := inMemory("job.jar", pack(method, "", "lib/in.jar", jar("a/B.class", class("a/B")), "classes/c/D.class", class("c/D")))
		nested, sub := must(job.Nested("lib/in.jar")), job.Sub("classes")
		runtime.GC() // takes the inflated jar
		if nested.PathOf("x") != "job.jar!/lib/in.jar!/x" || must(nested.Class("a/B", 8)).Name != "a/B" {
			t.Errorf("the nested jar is at %s", nested.Path)
		}
		if sub.PathOf("x") != "job.jar!/classes/x" || !slices.Equal(sub.ClassNames(8), []string{"c/D"}) || !sub.HasClass("c/D", 8) {
			t.Errorf("%s holds %v", sub.Path, sub.ClassNames(8))
		}
	}
}

func TestOpenAllKeepsOrderAndErrors(t *testing.T) {
	dir, o := write(t, "a.jar", jar(), "classes/a/B.class", class("a/B")), opener(t)
	sources, errs := o.OpenAll([]string{dir + "/a.jar", dir + "/absent.jar", dir + "/classes", dir + "/a.jar"})
	wantError(t, errs[1], fs.ErrNotExist, "absent.jar")
	if sources[0] != sources[3] || sources[1] != nil || !sources[2].IsFolder() {
		t.Errorf("got %v", sources)
	}
	if folder := sources[2]; !folder.HasClass("a/B", 8) || folder.Has("../a.jar") || folder.Has("a") ||
		folder.ClassChecksum("a/B", 8) != inMemory("", jar("a/B.class", class("a/B"))).ClassChecksum("a/B", 8) {
		t.Errorf("the folder holds %v", folder.Files())
	}
}

func TestRewrittenJar(t *testing.T) {
	for _, closed := range []bool{false, true} {
		path, o := filepath.Join(write(t, "a.jar", jar("file", "old")), "a.jar"), opener(t)
		source := must(o.Open(path))
		if closed {
			o.Close()
		}
		must(0, os.WriteFile(path, []byte(jar("file", "the new content")), 0o644))
		_, err := source.Read("file")
		wantError(t, err, jarscan.ErrChanged, "a.jar")
	}
}

type flakyReader struct {
	*strings.Reader
	err error
}

func (r *flakyReader) ReadAt(p []byte, offset int64) (int, error) {
	if r.err != nil {
		return 0, r.err
	}
	return r.Reader.ReadAt(p, offset)
}

func TestReadersErrorIsKept(t *testing.T) {
	r := &flakyReader{Reader: strings.NewReader(jar("file", "content"))}
	source := must(jarscan.OpenReader("a.jar", r, r.Size()))
	r.err = errors.New("connection lost")
	_, readErr := source.Read("file")
	_, openErr := jarscan.OpenReader("a.jar", r, r.Size())
	for _, err := range []error{readErr, openErr} {
		if wantError(t, err, r.err); errors.Is(err, jarscan.ErrDamaged) || errors.Is(err, jarscan.ErrNotJar) {
			t.Errorf("the jar is blamed: %v", err)
		}
	}
}

func TestMultiRelease(t *testing.T) {
	files := []string{
		"a/B.class", class("a/B extends on/Base"),
		"META-INF/versions/17/a/B.class", class("a/B extends on/V17"),
		"META-INF/versions/11/a/B.class", class("a/B extends on/V11"),
		"META-INF/versions/11/only/New.class", class("only/New"),
	}
	marked := inMemory("a.jar", jar(append(files, manifestFile, "multi-release: TRUE\n")...))
	for release, want := range map[int]string{8: "on/Base", 10: "on/Base", 11: "on/V11", 16: "on/V11", 25: "on/V17"} {
		if got := must(marked.Class("a/B", release)).Super; got != want {
			t.Errorf("Java %d gets %s, want %s", release, got, want)
		}
		if sees := release >= 11; slices.Contains(marked.Packages(release), "only") != sees || slices.Contains(marked.ClassNames(release), "only/New") != sees {
			t.Errorf("Java %d sees %v in %v", release, marked.ClassNames(release), marked.Packages(release))
		}
	}
	if unmarked := inMemory("a.jar", jar(files...)); !slices.Equal(unmarked.ClassNames(25), []string{"a/B"}) {
		t.Errorf("without the manifest's mark, Java 25 sees %v", unmarked.ClassNames(25))
	}
}

func TestOtherWaysToReadAClass(t *testing.T) {
	var scratch jarscan.Scratch
	for _, members := range []int{10, 0, 3000, 300} { // up to past deflate's window
		lines := []string{"a/B extends a/C implements a/I"}
		for i := range members {
			lines = append(lines, fmt.Sprintf("static someLongMethodName%d ()V: make a/C", i))
		}
		source := inMemory("a.jar", jar("a/B.class", class(strings.Join(lines, "\n\t"))))
		if whole := must(source.ClassUncached("a/B", 8, &scratch)); len(whole.Methods) != members+1 {
			t.Errorf("%d methods of %d", len(whole.Methods), members+1)
		}
		header := must(source.ClassHeader("a/B", 8))
		if header.Name != "a/B" || header.Super != "a/C" || !slices.Equal(header.Interfaces, []string{"a/I"}) {
			t.Errorf("with %d members: %+v", members, header)
		}
	}
}

func FuzzJar(f *testing.F) {
	f.Add(jar("a/B.class", class("a/B"), manifestFile, "Multi-Release: true\n", "META-INF/versions/9/a/B.class", ""))
	f.Add(pack(zip.Store, "comment", "lib/in.jar", jar("file", "content")))
	f.Fuzz(func(t *testing.T, content string) {
		source, err := jarscan.OpenReader("a.jar", strings.NewReader(content), int64(len(content)))
		if err != nil {
			return
		}
		for _, file := range source.Files() {
			if _, err := source.Read(file); errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%q is listed and absent", file)
			}
			_, _ = source.Nested(file)
		}
		for _, name := range source.ClassNames(25) {
			if _, err := source.ClassHeader(name, 25); errors.Is(err, jarscan.ErrNoClass) {
				t.Errorf("%q is listed and absent", name)
			}
		}
		source.Metadata()
	})
}
