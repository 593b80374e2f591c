package main

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/cmd/internal/artifacts"
	"jarscan/cmd/internal/cases"
)

// The jvm-* cases have their jars committed, so this test needs no Java.
func TestPredictionsOnFixtures(t *testing.T) {
	jarscan := builtJarscan(t)
	for _, f := range artifacts.Must(cases.Fixtures(testdata)) {
		if !strings.HasPrefix(f.Name, "jvm-") {
			continue
		}
		t.Run(f.Name, func(t *testing.T) {
			wantAgreement(t, artifacts.Must(cases.Judge(artifacts.Must(f.Launches(f.Dir)), jarscan)))
		})
	}
}

func builtJarscan(t *testing.T) cases.Witness {
	t.Helper()
	// go test reuses a result until a folder that the test read changes, so read the sources' folders.
	for _, dir := range []string{"classfile", "cmd/jarscan", "jarscan", "report", "resolve"} {
		if err := filepath.WalkDir("../../"+dir, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
	return cases.Predicted(artifacts.Must(cases.BuildJarscan(t.TempDir())))
}
