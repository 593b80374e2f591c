//go:build conformance

package linkjudge

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/link/linktest"
	"jarscan/resolve/resolvetest/artifacts"
)

// judge puts questions to the real JVMs; testdata/Judge.java says which.
type judge struct{ classes string }

func newJudge(t *testing.T) judge {
	t.Helper()
	j := judge{t.TempDir()}
	javac := artifacts.Must(artifacts.JDKTool(8, "javac"))
	if out, err := exec.Command(javac, "-J-XX:TieredStopAtLevel=1", "-d", j.classes, "testdata/Judge.java").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return j
}

func (j judge) ask(t *testing.T, release int, questions []string) []string {
	t.Helper()
	java := exec.Command(artifacts.Must(artifacts.JDKTool(release, "java")),
		"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:ErrorFile="+filepath.Join(j.classes, "crash.log"), "-cp", j.classes, "Judge")
	var complaints strings.Builder
	java.Stdin, java.Stderr = strings.NewReader(strings.Join(questions, "\n")), &complaints
	out, err := java.Output()
	answers := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(answers) != len(questions) {
		t.Fatalf("Java %d gave %d answers to %d questions: %v\n%s", release, len(answers), len(questions), err, &complaints)
	}
	return answers
}

// write puts programs on disk, and returns the question that runs each.
func write(t *testing.T, programs []linktest.Program) (questions []string) {
	t.Helper()
	dir := t.TempDir()
	for i, program := range programs {
		folders, err := program.Write(filepath.Join(dir, strconv.Itoa(i)))
		if err != nil {
			t.Fatal(err)
		}
		questions = append(questions, "run\t"+strings.Join(folders, "\t"))
	}
	return questions
}

func api(release int) *jdk.API { return artifacts.Must(jdk.Open(release)) }
