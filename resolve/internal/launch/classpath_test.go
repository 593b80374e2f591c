//go:build unix

package launch_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// lay makes the files that a line describes: "a.jar=b.jar,c.jar" is a jar with that Class-Path, and
// "a>b" a symbolic link.
func lay(t *testing.T, dir, files string) {
	t.Helper()
	for file := range strings.FieldsSeq(files) {
		name, target, isLink := strings.Cut(file, ">")
		name, classPath, _ := strings.Cut(name, "=")
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if isLink {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			var jar bytes.Buffer
			w := zip.NewWriter(&jar)
			manifest, _ := w.Create("META-INF/MANIFEST.MF")
			fmt.Fprintf(manifest, "Class-Path: %s\n", strings.ReplaceAll(classPath, ",", " "))
			err = errors.Join(err, w.Close(), os.WriteFile(path, jar.Bytes(), 0o644))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestManifestClassPath(t *testing.T) {
	for _, test := range []struct{ name, files, want string }{
		{"depth first", "a.jar=b.jar,d.jar b.jar=c.jar c.jar d.jar", "a.jar b.jar c.jar d.jar"},
		{"a loop", "a.jar=b.jar,a.jar b.jar=./a.jar,b.jar", "a.jar b.jar"},
		{"a loop through linked folders", "a.jar=x/a.jar,y/a.jar x>. y>.", "a.jar x/a.jar y/a.jar"},
		{"a link to itself", "a.jar=b.jar,c.jar b.jar>b.jar c.jar", "a.jar c.jar unreadable-jar"},
		{"a link on the class path is followed", "a.jar>real/a.jar real/a.jar=b.jar real/b.jar b.jar", "a.jar real/b.jar"},
		{"a link in a manifest is not", "a.jar=b.jar b.jar>real/b.jar real/b.jar=c.jar real/c.jar c.jar", "a.jar b.jar c.jar"},
		{"a known protocol", "a.jar=b.jar b.jar=http://host/x.jar,lib/a:b.jar", "a.jar b.jar"},
		{"an unknown one drops the jar", "a.jar=b.jar b.jar=c.jar,C:/lib/x.jar c.jar", "a.jar absent-entry"},
	} {
		dir, _ := filepath.EvalSymlinks(t.TempDir())
		lay(t, dir, test.files)
		r, err := request.New(request.Options{Command: []string{"java", "Main"}, Environ: []string{}, Dir: dir})
		if err != nil {
			t.Fatal(err)
		}
		path := launch.ClassPath{Request: r, Release: 17}
		path.Add([]string{"a.jar"}, link.Origin{Why: "given"})
		var got []string
		for _, entry := range path.Entries {
			got = append(got, strings.TrimPrefix(entry.Source.Path, dir+"/"))
		}
		for _, draft := range path.Drafts {
			got = append(got, draft.Rule)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

// Each result is the jar that Java 8 to 25 opened.
func TestCanonical(t *testing.T) {
	t.Chdir(t.TempDir())
	lay(t, ".", "a.jar real/b.jar real/sub/c.jar link>real/sub")
	for path, want := range map[string]string{
		"a.jar/":                  "a.jar",
		"a.jar/x/..":              "a.jar",
		"link/absent/../../b.jar": "real/b.jar",
		"absent/../link/../a.jar": "a.jar",
		"link/../a.jar":           "link/../a.jar",
	} {
		if got := launch.Canonical(path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
