package main

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/cmd/internal/cases"
	"jarscan/internal/artifacts"
)

// The jvm-* cases have their jars committed, so this test needs no Java.
func TestPredictionsOnFixtures(t *testing.T) {
	jarscan := builtJarscan(t)
	for _, f := range artifacts.Must(cases.Fixtures(testdata)) {
		if !strings.HasPrefix(f.Name, "jvm-") {
			continue
		}
		t.Run(f.Name, func(t *testing.T) {
			wantPredictions(t, artifacts.Must(cases.Judge(artifacts.Must(f.Launches(f.Dir)), jarscan)))
		})
	}
}

// wantPredictions is wantAgreement, but takes a warning where the case says that it will do.
func wantPredictions(t *testing.T, results []cases.Result) {
	t.Helper()
	wantAgreement(t, slices.DeleteFunc(results, func(r cases.Result) bool {
		return r.Agreement == cases.OnlyWarns && r.Launch.KnownMiss
	}))
}

// Hadoop's outcomes were recorded on real installations; the built-in profiles must give the same.
func TestHadoopPredictionsOnFixtures(t *testing.T) {
	local, yarn := artifacts.Must(filepath.Abs(testdata+"/local-mode")), artifacts.Must(filepath.Abs("../cluster/site"))
	jarscan := cases.PredictedOnBuiltIn(buildJarscan(t), local, yarn)
	for _, f := range artifacts.Must(cases.Fixtures(testdata)) {
		if strings.HasPrefix(f.Name, "hadoop-") || strings.HasPrefix(f.Name, "yarn-") {
			t.Run(f.Name, func(t *testing.T) {
				wantAgreement(t, artifacts.Must(cases.Judge(artifacts.Must(f.Launches(f.Dir)), jarscan)))
			})
		}
	}
}

func builtJarscan(t *testing.T) cases.Witness {
	t.Helper()
	return cases.Predicted(buildJarscan(t))
}

func buildJarscan(t *testing.T) string {
	t.Helper()
	// go test reuses a result until a folder that the test read changes, so read the sources' folders.
	for _, dir := range []string{"classfile", "cmd/jarscan", "jarscan", "report", "resolve"} {
		if err := filepath.WalkDir("../../../"+dir, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
	return artifacts.Must(cases.BuildJarscan(t.TempDir()))
}
