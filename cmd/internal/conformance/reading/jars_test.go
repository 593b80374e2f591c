//go:build conformance

package reading

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/jarscan"
	"jarscan/resolve/resolvetest/artifacts"
)

const manifest = "META-INF/MANIFEST.MF"

// jar packs files, each given as a name and then its content.
func jar(files ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for pair := range slices.Chunk(files, 2) {
		artifacts.Must(artifacts.Must(w.Create(pair[0])).Write([]byte(pair[1])))
	}
	return artifacts.Must(&packed, w.Close()).String()
}

// oddJars are those on which readers of the format are known to differ, by description.
func oddJars() map[string]string {
	plain := jar("a/B.class", "base")
	versioned := func(mark, folder string) string {
		return jar(manifest, mark, "a/B.class", "base", "META-INF/versions/"+folder+"/a/B.class", "versioned")
	}
	jars := map[string]string{
		"duplicate entries":   jar("a/B.class", "first", "a/B.class", "second", "a/B.class", "third"),
		"duplicate manifests": jar(manifest, "Main-Class: first\n", manifest, "Main-Class: second\n"),
		"lower-case manifest": jar(strings.ToLower(manifest), "Main-Class: a.B\n"),
		"script in front":     "#!/bin/sh\nexit\n" + plain,
		"padding at the end":  plain + strings.Repeat("\x00", 100),
		"truncated":           plain[:len(plain)-5],
		"leading slash":       jar("/a/B.class", "base"),
		"multi-release":       versioned("Multi-Release: true\n", "11"),
		"for a newer Java":    versioned("Multi-Release: true\n", "99"),
		"padded version":      versioned("Multi-Release: true\n", "011"),
		"upper-case mark":     versioned("MULTI-RELEASE: True\n", "11"),
		"unterminated mark":   versioned("Multi-Release: true", "11"),
		"spaced mark":         versioned("Multi-Release: true \n", "11"),
		"longest line":        jar(manifest, "Main-Class: "+strings.Repeat("a", 499)+"\n"),
		"too long a line":     jar(manifest, "Main-Class: "+strings.Repeat("a", 500)+"\n"),
	}
	pieces := []string{"Main-Class: a.B\n", "main-class: a.C\r\n", "Main-Class: a.D", "Name: a/\n", "\n", "\r\n", " x\n", " y", "X:y\n", "X: \n", "\uFEFF"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		var text strings.Builder
		for range 1 + random.IntN(5) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		jars[fmt.Sprintf("manifest %q", text.String())] = jar(manifest, text.String())
	}
	return jars
}

func TestJarsReadAsInTheJVM(t *testing.T) {
	dir := t.TempDir()
	run(t, 8, "javac", "-d", dir, "testdata/ReadJars.java")
	var descriptions, paths []string
	for description, content := range oddJars() {
		path := filepath.Join(dir, fmt.Sprint(len(paths), ".jar"))
		descriptions, paths = append(descriptions, description), append(paths, artifacts.Must(path, os.WriteFile(path, []byte(content), 0o644)))
	}
	for _, release := range []int{8, 17, 25} {
		outcomes := strings.Split(run(t, release, "java", append([]string{"-cp", dir, "ReadJars"}, paths...)...), "\n")
		for i, path := range paths {
			if got := readJar(path, release); got != outcomes[i] {
				t.Errorf("Java %d, %s: we read %q, the JVM %q", release, descriptions[i], got, outcomes[i])
			}
		}
	}
}

// readJar does as testdata/ReadJars.java does.
func readJar(path string, release int) string {
	var opener jarscan.Opener
	defer opener.Close()
	source, err := opener.Open(path)
	if err != nil {
		return "refused"
	}
	m, err := source.Manifest()
	if err != nil {
		return "refused"
	}
	content, _ := source.Read(source.ClassFile("a/B", release))
	return m.Get("Main-Class") + "|" + string(content)
}
