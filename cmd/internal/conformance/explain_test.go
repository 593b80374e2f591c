//go:build conformance

package main

import (
	"slices"
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

// A launch with no excerpt on record has to be run, so those are sampled as the records are.
func TestExplainNamesTheSubject(t *testing.T) {
	failing := slices.DeleteFunc(launches("*"), func(l cases.Launch) bool { return !l.Fails })
	var sample []cases.Launch
	for i, l := range failing {
		if l.Output != "" || i%*verifyEvery == 0 && l.Hadoop != cases.YARN {
			sample = append(sample, l)
		}
	}
	jarscan := artifacts.Must(cases.BuildJarscan(t.TempDir()))
	wantAgreement(t, artifacts.Must(cases.Judge(sample, cases.Explained(jarscan))))
}
