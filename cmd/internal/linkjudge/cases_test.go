//go:build conformance

package linkjudge

import (
	"testing"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/link/linktest"
	"jarscan/resolve/resolvetest/artifacts"
)

func TestWrittenCasesHoldOnRealJVMs(t *testing.T) {
	cases := artifacts.Must(linktest.ReadCases("../../../resolve/link/testdata/cases.txtar"))
	var programs []linktest.Program
	for _, c := range cases {
		programs = append(programs, c.Program)
	}
	j, questions := newJudge(t), write(t, programs)
	for _, release := range jdk.Releases() {
		for i, real := range j.ask(t, release, questions) {
			if recorded := cases[i].On(release); recorded != real {
				t.Errorf("%s, Java %d: recorded %s, really %s", cases[i].Name, release, recorded, real)
			}
		}
	}
}
