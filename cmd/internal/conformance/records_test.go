//go:build conformance

package main

import (
	"flag"
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

var verifyEvery = flag.Int("verify-every", 10, "run every Nth recorded launch on a real JVM; 1 runs them all")

func TestRecordsMatchRealRuns(t *testing.T) {
	var sample []cases.Launch
	for i, l := range launches("*") {
		// Launches on YARN need a cluster, and have a test of their own.
		if i%*verifyEvery == 0 && l.Hadoop != cases.YARN {
			sample = append(sample, l)
		}
	}
	wantAgreement(t, artifacts.Must(cases.Judge(sample, cases.Real)))
}

func launches(globs ...string) []cases.Launch {
	return artifacts.Must(cases.Prepare(artifacts.Must(cases.Load(testdata+"/cases", globs...))))
}
