//go:build conformance

package main

import (
	"flag"
	"slices"
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

var snapshotEvery = flag.Int("snapshot-every", 4, "check every Nth Hadoop launch against a snapshot; 1 checks them all, and those of Spark")

func TestSnapshotGivesTheFindingsOfItsInstallation(t *testing.T) {
	var sample []cases.Launch
	for i, l := range launches("hadoop-*", "yarn-*") {
		if i%*snapshotEvery == 0 {
			sample = append(sample, l)
		}
	}
	if *snapshotEvery == 1 { // capturing three releases of Spark takes too long for every run
		isPlainJava := func(l cases.Launch) bool { return l.Command[0] == "java" }
		sample = append(sample, slices.DeleteFunc(launches("spark-*"), isPlainJava)...)
	}
	jarscan := artifacts.Must(cases.BuildJarscan(t.TempDir()))
	wantAgreement(t, artifacts.Must(cases.Judge(sample, cases.Snapshotted(jarscan, t.TempDir()))))
}
