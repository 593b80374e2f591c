//go:build conformance

package conf_test

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/resolvetest/artifacts"
)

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
	files := artifacts.Must(txtar.ParseFile("testdata/resources.txtar")).Files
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
