package snapshot

import (
	"archive/zip"
	"bytes"
	"errors"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"jarscan/classfile"
	"jarscan/jarscan"
)

// files is a jar in memory.
type files map[string]string

func (f files) Len() int                   { return len(f) }
func (f files) Name(i int) string          { return slices.Sorted(maps.Keys(f))[i] }
func (f files) Read(i int) ([]byte, error) { return []byte(f[f.Name(i)]), nil }
func (f files) Checksum(i int) uint32      { return crc32.ChecksumIEEE([]byte(f[f.Name(i)])) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encode(options Options, sources ...*jarscan.Source) []byte {
	var entries []Entry
	for _, source := range sources {
		entries = append(entries, Entry{Path: source.Path, Source: source})
	}
	return must(Encode(options, &Snapshot{Name: "test", ClassPaths: map[string][]Entry{"all": entries}}))
}

func blocksOf(size int) Options { return Options{BlockSize: func(string) int { return size }} }

func load(data []byte) []Entry {
	return must(must(Embedded("test", string(data))).Load("test")).ClassPaths["all"]
}

// compiledJars are javac's output for many language features and releases.
func compiledJars() []*jarscan.Source {
	var opener jarscan.Opener
	sources, _ := opener.OpenAll(must(filepath.Glob("../../testdata/built/*/*.jar")))
	return slices.DeleteFunc(sources, func(s *jarscan.Source) bool { return s == nil })
}

func TestEachReleaseKeepsItsManifest(t *testing.T) {
	const upper, lower = jarscan.ManifestFile, "meta-inf/manifest.mf"
	for _, names := range [][]string{{lower}, {upper, lower}, {lower, upper}} {
		var packed bytes.Buffer
		w := zip.NewWriter(&packed)
		for _, name := range names {
			must(must(w.Create(name)).Write([]byte("Main-Class: " + name + "\n")))
		}
		must(0, w.Close())
		jar := must(jarscan.OpenReader("a.jar", bytes.NewReader(packed.Bytes()), int64(packed.Len())))
		stored := load(encode(Options{}, jar))[0].Source
		for _, release := range []int{8, 17} {
			if got, want := stored.MainClass(release), jar.MainClass(release); got != want {
				t.Errorf("%v on Java %d: got %s, want %s", names, release, got, want)
			}
		}
	}
}

func TestClassesComeBack(t *testing.T) {
	sources, classes := compiledJars(), 0
	for i, entry := range load(encode(blocksOf(4096), sources...)) {
		names := sources[i].ClassNames(25)
		if diff := cmp.Diff(names, entry.Source.ClassNames(25)); diff != "" {
			t.Fatalf("%s: %s", entry.Path, diff)
		}
		for _, name := range names {
			original, err := sources[i].Class(name, 25)
			got, copyErr := entry.Source.Read(entry.Source.ClassFile(name, 25))
			if copyErr != nil || err == nil && !bytes.Equal(got, original.Stripped()) {
				t.Errorf("%s: %s differs (%v)", entry.Path, name, copyErr)
			}
			if entry.Source.ClassChecksum(name, 25) != sources[i].ClassChecksum(name, 25) {
				t.Errorf("%s: %s lost the checksum of the original", entry.Path, name)
			}
			if err == nil && len(classBlob(got)[structureColumn]) > 0 {
				classes++
			}
		}
	}
	if classes < 200 {
		t.Errorf("only %d classes were stored in columns", classes)
	}
}

func TestFactsHaveNoCode(t *testing.T) {
	var opener jarscan.Opener
	public := func(_ *classfile.Class, m *classfile.Member) bool { return m.Flags.Has(classfile.Public) }
	data := encode(Options{KeepMember: public}, must(opener.Open("../../testdata/sample/job.jar")))
	s := must(must(Embedded("test", string(data))).Load("test"))
	class := must(s.ClassPaths["all"][0].Source.Class("sample/WordCount", 8))
	if main := class.Method("main", "([Ljava/lang/String;)V"); !s.FactsOnly || main == nil || class.HasCode(main) {
		t.Errorf("FactsOnly is %v, and main is %+v", s.FactsOnly, main)
	}
}

func TestOnlyKnownFilesKeepTheirContent(t *testing.T) {
	kept := files{
		"META-INF/MANIFEST.MF": "Main-Class: a.B\n", "META-INF/services/a.S": "a.P\n", "core-default.xml": "<configuration/>",
		"META-INF/maven/g/a/pom.properties": "version=1\n", "a/Damaged.class": "not a class",
	}
	named := files{"core-site.xml": "hunter2", "a/db.properties": "hunter2", "app-default.xml": "hunter2"}
	all := maps.Clone(kept)
	maps.Copy(all, named)
	source := load(encode(Options{JarFiles: []string{"core-default.xml"}}, jarscan.NewSource("a.jar", all)))[0].Source
	for name, want := range kept {
		if got, err := source.Read(name); string(got) != want {
			t.Errorf("%s is %q (%v)", name, got, err)
		}
	}
	for name := range named {
		if _, err := source.Read(name); !source.Has(name) || !errors.Is(err, errNotKept) {
			t.Errorf("reading %s: %v", name, err)
		}
	}
	if _, err := source.Read("a/Absent.class"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading an absent file: %v", err)
	}
}

func TestPOMsLoseTheirPasswords(t *testing.T) {
	const dependencies = "<dependencies><dependency><artifactId>token-provider</artifactId></dependency></dependencies>"
	const name = "META-INF/maven/g/a/pom.xml"
	pom := "<properties><db.Password>hunter2</db.Password></properties><build><pw>hunter2</pw></build>" + dependencies
	got := must(load(encode(Options{}, jarscan.NewSource("a.jar", files{name: pom})))[0].Source.Read(name))
	if string(got) != "<properties></properties>"+dependencies {
		t.Errorf("got %s", got)
	}
}

func TestAnyFilesComeBack(t *testing.T) {
	names := rapid.StringMatching(`([a-c.$-]{1,2}/){0,2}[a-cA.$-]{1,3}\.class`)
	rapid.Check(t, func(t *rapid.T) {
		jar := files(rapid.MapOf(names, rapid.String()).Draw(t, "jar"))
		source := load(encode(blocksOf(64), jarscan.NewSource("a.jar", jar)))[0].Source
		got := files{}
		for _, name := range source.Files() {
			got[name] = string(must(source.Read(name)))
		}
		if !maps.Equal(jar, got) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestEncodingIsReproducible(t *testing.T) {
	if !bytes.Equal(encode(blocksOf(4096), compiledJars()...), encode(blocksOf(4096), compiledJars()...)) {
		t.Error("two encodings differ")
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	good := string(encode(Options{}, jarscan.NewSource("a.jar", files{"a/B.class": "content"})))
	refusal := func(data string) string {
		path := filepath.Join(t.TempDir(), "bad")
		if err := os.WriteFile(path, []byte(data), 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := Open(path)
		if err == nil || !strings.HasPrefix(err.Error(), path) {
			t.Fatalf("error %v does not name the file", err)
		}
		return err.Error()
	}
	for want, data := range map[string]string{
		"it is empty":            "",
		"not a jarscan snapshot": "<html>",
		"Git LFS pointer":        "version https://git-lfs.github.com/spec/v1\n",
		"cut short":              good[:20],
		"should have":            good[:len(good)-1],
		"copied as text":         strings.ReplaceAll(good, "\r\n", "\n"),
		"version 2, newer":       signature + "\x02" + good[len(signature)+1:],
	} {
		if got := refusal(data); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for i := range len(good) {
		refusal(good[:i] + string([]byte{good[i] ^ 0x10}) + good[i+1:])
	}
}

func TestSaveReplacesOnlySnapshots(t *testing.T) {
	dir, data := t.TempDir(), encode(Options{})
	for old, replaced := range map[string]bool{"": true, string(data[:40]): true, "notes": false} {
		path := filepath.Join(dir, "out")
		if err := os.WriteFile(path, []byte(old), 0o644); err != nil {
			t.Fatal(err)
		}
		err, want := Save(path, data), old
		if replaced {
			want = string(data)
		}
		if got := must(os.ReadFile(path)); (err == nil) != replaced || string(got) != want {
			t.Errorf("over %q: the file is %q (%v)", old, got, err)
		}
	}
	if left := must(os.ReadDir(dir)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(encode(Options{}, compiledJars()[0]))
	f.Fuzz(func(_ *testing.T, data []byte) {
		file, err := Embedded("fuzz", string(data))
		if err != nil {
			return
		}
		s, err := file.Load("test")
		if err != nil {
			return
		}
		for _, entry := range s.ClassPaths["all"] {
			if entry.Source != nil {
				for _, name := range entry.Source.ClassNames(25) {
					_, _ = entry.Source.Class(name, 25)
				}
			}
		}
	})
}

// FuzzBlock reaches what lies behind the compression, which mutations of a file seldom get through.
func FuzzBlock(f *testing.F) {
	var opener jarscan.Opener
	class := must(must(opener.Open("../../testdata/sample/job.jar")).Read("sample/WordCount.class"))
	columns := classBlob(class)
	f.Add(class)
	f.Add(slices.Concat(columns.lengths(), slices.Concat(columns[:]...)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if joined, err := classBlob(data).join(); err != nil || !bytes.Equal(joined, data) {
			t.Errorf("the blob does not come back (%v)", err)
		}
		if blobs, err := splitBlock(data, 1); err == nil {
			_, _ = blobs[0].join()
		}
		_, _ = decodeListing(data, 3)
	})
}
