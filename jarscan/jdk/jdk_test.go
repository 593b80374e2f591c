package jdk_test

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/jarscan/snapshot"
)

func open(t testing.TB, release int) *jdk.API {
	t.Helper()
	api, err := jdk.Open(release)
	if err != nil {
		t.Fatal(err)
	}
	return api
}

func TestEmbeddedFileIsIntact(t *testing.T) {
	if _, err := snapshot.Open("jdk.snapshot"); err != nil {
		t.Fatal(err)
	}
}

func TestMembersByRelease(t *testing.T) {
	for _, test := range []struct {
		class, method, descriptor string
		releases                  []int
	}{
		{"java/lang/String", "length", "()I", jdk.Releases()},
		{"java/lang/AbstractStringBuilder", "length", "()I", jdk.Releases()},
		{"java/nio/ByteBuffer", "flip", "()Ljava/nio/ByteBuffer;", []int{11, 17, 21, 25}},
		{"java/util/List", "getFirst", "()Ljava/lang/Object;", []int{21, 25}},
		{"javax/xml/bind/DatatypeConverter", "parseInt", "(Ljava/lang/String;)I", []int{8}},
		{"jdk/nashorn/api/scripting/NashornScriptEngineFactory", "<init>", "()V", []int{8, 11}},
		{"sun/misc/Unsafe", "<init>", "()V", jdk.Releases()},
	} {
		var got []int
		for _, release := range jdk.Releases() {
			class, err := open(t, release).Class(test.class)
			if err != nil && !errors.Is(err, jarscan.ErrNoClass) {
				t.Fatal(err)
			}
			if err == nil && class.Method(test.method, test.descriptor) != nil {
				got = append(got, release)
			}
		}
		if !slices.Equal(got, test.releases) {
			t.Errorf("%s.%s is in %v, want %v", test.class, test.method, got, test.releases)
		}
	}
}

func TestClassesAreFactsOnly(t *testing.T) {
	class, err := open(t, 17).Class("java/io/FileReader")
	if err != nil {
		t.Fatal(err)
	}
	constructor := class.Method("<init>", "(Ljava/io/File;)V")
	if class.HasCode(constructor) || !constructor.Flags.Has(classfile.Public) ||
		!slices.Equal(class.Throws(constructor), []string{"java/io/FileNotFoundException"}) {
		t.Errorf("constructor %+v throws %v", constructor, class.Throws(constructor))
	}
}

func TestModules(t *testing.T) {
	api := open(t, 17)
	if m := api.Module("sun/misc"); m.Name != "jdk.unsupported" || !m.Default || !m.Exports("sun/misc") || !m.Opens("sun/misc") {
		t.Errorf("sun.misc is in %+v", m)
	}
	if m := api.Module("jdk/incubator/vector"); m.Default {
		t.Errorf("%s is resolved by default", m.Name)
	}
	if api.Module("com/example") != nil || open(t, 8).Module("java/lang") != nil {
		t.Error("found a module where there is none")
	}
	for release, want := range map[int]bool{8: true, 11: true, 15: true, 16: false, 25: false} {
		if got := open(t, release).Accessible("sun/nio/ch"); got != want {
			t.Errorf("sun.nio.ch is accessible on Java %d: %v", release, got)
		}
	}
	if open(t, 11).Accessible("jdk/internal/misc") {
		t.Error("a package that is new since Java 8 is accessible")
	}
}

func TestProviders(t *testing.T) {
	for release, want := range map[int]string{
		8: "com/sun/nio/zipfs/ZipFileSystemProvider", 21: "jdk/nio/zipfs/ZipFileSystemProvider",
	} {
		if got := open(t, release).Providers("java/nio/file/spi/FileSystemProvider"); !slices.Contains(got, want) {
			t.Errorf("Java %d provides %v", release, got)
		}
	}
}

func TestReleasesInBetween(t *testing.T) {
	for release, want := range map[int]string{
		7: "Java 7 (API of Java 8)", 9: "Java 9 (API of Java 11)", 14: "Java 14 (API of Java 17)",
		17: "Java 17", 22: "Java 22 (API of Java 21)", 30: "Java 30 (API of Java 25)",
	} {
		if got := open(t, release).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if _, err := jdk.Open(0); err == nil {
		t.Error("Java 0 opened")
	}
}

func TestDetect(t *testing.T) {
	described, bare := t.TempDir(), t.TempDir()
	write(t, filepath.Join(described, "release"), "IMPLEMENTOR=\"x\"\r\nJAVA_VERSION=\"1.8.0_472\"\r\n")
	write(t, filepath.Join(bare, "bin", "java"), "")
	jar := zip.NewWriter(write(t, filepath.Join(bare, "lib", "jrt-fs.jar"), ""))
	manifest, _ := jar.Create("META-INF/MANIFEST.MF")
	if _, err := manifest.Write([]byte("Implementation-Version: 11.0.30-internal\n")); err != nil || jar.Close() != nil {
		t.Fatal("cannot write the jar")
	}
	path := filepath.Join(bare, "bin")

	for _, test := range []struct {
		home, path string
		release    int
		from       string
	}{
		{described, path, 8, "JAVA_HOME"},
		{bare, "", 11, "JAVA_HOME"},
		{t.TempDir(), path, 11, "PATH"},
		{"", "", 0, ""},
	} {
		env := map[string]string{"JAVA_HOME": test.home, "PATH": test.path}
		if release, from := jdk.Detect(func(name string) string { return env[name] }); release != test.release || from != test.from {
			t.Errorf("%v: got %d from %q", env, release, from)
		}
	}
}

func write(t *testing.T, path, text string) *os.File {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	file, err := os.Create(path)
	if err == nil {
		_, err = file.WriteString(text)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}
