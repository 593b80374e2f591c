//go:build conformance

package main

import (
	"flag"
	"testing"

	"jarscan/cmd/internal/artifacts"
	"jarscan/cmd/internal/cases"
)

var snapshotEvery = flag.Int("snapshot-every", 4, "check every Nth Hadoop launch against a snapshot; 1 checks them all")

func TestSnapshotGivesTheFindingsOfItsInstallation(t *testing.T) {
	var sample []cases.Launch
	for i, l := range launches("hadoop-*", "yarn-*") {
		if i%*snapshotEvery == 0 {
			sample = append(sample, l)
		}
	}
	jarscan := artifacts.Must(cases.BuildJarscan(t.TempDir()))
	wantAgreement(t, artifacts.Must(cases.Judge(sample, cases.Snapshotted(jarscan, t.TempDir()))))
}
