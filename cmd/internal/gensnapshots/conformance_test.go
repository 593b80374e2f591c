//go:build conformance

package main

import (
	"bytes"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"jarscan/cmd/internal/artifacts"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

const repo = "../../../"

func TestEmbeddedDataIsWhatTheGeneratorWrites(t *testing.T) {
	for path, encode := range map[string]func() ([]byte, error){
		"jarscan/jdk/jdk.snapshot": encodeJDKs, "resolve/hadoop/platform/profiles.snapshot": encodeProfiles,
	} {
		if !bytes.Equal(artifacts.Must(encode()), artifacts.Must(os.ReadFile(repo+path))) {
			t.Errorf("%s is stale: run go generate in its folder", path)
		}
	}
}

// askHadoop runs testdata/Ask.java on a release, and returns the lines that it prints.
func askHadoop(version string, args ...string) []string {
	classPath := strings.Join(artifacts.HadoopClassPath(artifacts.Must(artifacts.HadoopHome(version))), string(filepath.ListSeparator))
	java := exec.Command(artifacts.Must(artifacts.JDKTool(17, "java")), append([]string{"-cp", classPath, "testdata/Ask.java"}, args...)...)
	var lines []string
	for line := range strings.Lines(string(artifacts.Must(java.Output()))) {
		if answer, isAnswer := strings.CutPrefix(strings.TrimSpace(line), "> "); isAnswer {
			lines = append(lines, answer)
		}
	}
	return lines
}

func TestDeprecatedKeysAreHadoops(t *testing.T) {
	for _, version := range []string{"2.10.2", "3.5.0"} {
		pairs := askHadoop(version)
		if len(pairs) < 200 {
			t.Errorf("Hadoop %s gave only %d keys", version, len(pairs))
		}
		for _, pair := range pairs {
			old, current, _ := strings.Cut(pair, " ")
			// HDFS and MapReduce 2 both claim slave.host.name, and whichever loads first gets it.
			if conf.Canonical(old) != conf.Canonical(current) && old != "slave.host.name" {
				t.Errorf("Hadoop %s: %s stands for %s, not %s", version, old, current, conf.Canonical(old))
			}
		}
	}
}

func TestRecordedResourcesAreHadoops(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, data []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	write("part.xml", []byte(`<configuration><property name="k" value="included"/></configuration>`))
	files := artifacts.Must(txtar.ParseFile(repo + "resolve/hadoop/conf/testdata/resources.txtar")).Files
	var paths []string
	for i, file := range files {
		paths = append(paths, write(strconv.Itoa(i)+".xml", file.Data))
	}
	answers := askHadoop("3.3.6", paths...)
	for i, file := range files {
		if answer := artifacts.Must(url.QueryUnescape(answers[i])); !strings.Contains(file.Name, answer) {
			t.Errorf("%s: in Hadoop it %s", file.Name, answer)
		}
	}
}

func TestSnapshotOfRealHadoop(t *testing.T) {
	home, file := artifacts.Must(artifacts.HadoopClient()), filepath.Join(t.TempDir(), "hadoop.snapshot")
	pending := artifacts.Must(preflight.PrepareSnapshot(file, request.Options{Platform: home}))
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
			want := artifacts.Must(source.ClassUncached(name, 8)).Stripped()
			if got, err := copies[i].Read(name + ".class"); !bytes.Equal(got, want) {
				t.Fatalf("%s differs in %s (%v)", name, copies[i].Path, err)
			}
		}
	}
	if pending.Result.Size > jarBytes*2/5 {
		t.Errorf("the snapshot has %d bytes, and the jars %d", pending.Result.Size, jarBytes)
	}
}
