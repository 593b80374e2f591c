//go:build conformance

package linkjudge

import (
	"slices"
	"strings"
	"testing"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// The whole check goes on past a failure, so it may report more than the one that the JVM throws.
func TestCheckOnGeneratedHierarchies(t *testing.T) {
	j, programs := newJudge(t), generate(false)
	questions := write(t, programs)
	for _, release := range []int{8, 17} {
		for i, real := range j.ask(t, release, questions) {
			folder := strings.TrimPrefix(questions[i], "run\t")
			if predicted := predict(t, release, folder); !slices.Contains(predicted, real) {
				t.Errorf("Java %d: predicted %v, really %s, for seed %d:\n%s", release, predicted, real, *firstSeed+uint64(i), programs[i])
			}
		}
	}
}

// predict lists the outcome that each error of a check stands for.
func predict(t *testing.T, release int, folder string) (outcomes []string) {
	t.Helper()
	command := []string{"java", "-cp", folder, classfile.BinaryName(linktest.MainClass)}
	report, err := preflight.Check(request.Options{Command: command, Java: release, Dir: folder, Environ: []string{}}, preflight.Policy{})
	if err != nil {
		t.Fatal(err)
	}
	if report.Verdict == finding.Pass {
		return []string{linktest.Works}
	}
	for _, f := range report.Findings {
		if f.Severity == finding.Error {
			outcomes = append(outcomes, linktest.Outcome(&link.Failure{Throws: classfile.InternalName(f.Throws), Class: classfile.InternalName(f.Subject)}))
		}
	}
	return outcomes
}
