package main

import (
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

// TestAccuracy compares predictions with the outcomes of real runs, as testdata/cases records them.
// It takes the cases whose jars are committed, and the built-in Hadoop profiles, so it needs no Java.
func TestAccuracy(t *testing.T) {
	testdata := artifacts.Must(filepath.Abs("../../testdata"))
	yarnSite := artifacts.Must(filepath.Abs("../../resolve/resolvetest/cluster/site"))
	onHadoop := cases.PredictedOnBuiltIn(cases.InProcess, filepath.Join(testdata, "local-mode"), yarnSite)
	runners := map[string]cases.Runner{"jvm": cases.Predicted(cases.InProcess), "hadoop": onHadoop, "yarn": onHadoop}

	for _, f := range artifacts.Must(cases.Fixtures(testdata)) {
		family, _, _ := strings.Cut(f.Name, "-")
		if runners[family] == nil {
			continue
		}
		t.Run(f.Name, func(t *testing.T) {
			for _, r := range artifacts.Must(cases.Judge(artifacts.Must(f.Launches(f.Dir)), runners[family])) {
				if !r.Acceptable() {
					t.Error(r)
				}
			}
		})
	}
}
