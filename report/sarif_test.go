package report_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"jarscan/report"
	"jarscan/resolve/finding"
)

// sarifIn renders a report in a repository that holds some files.
func sarifIn(t *testing.T, r *finding.Report, names ...string) string {
	t.Helper()
	dir, files := t.TempDir(), fstest.MapFS{".git": {}}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte("package feed;")}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return render(t, func(w io.Writer) error { return report.SARIF(w, r, "1.2.3", dir) })
}

type sarifLocation struct {
	PhysicalLocation struct {
		ArtifactLocation struct{ URI string }
		Region           struct{ StartLine int }
	}
}

func (l sarifLocation) String() string {
	return fmt.Sprint(l.PhysicalLocation.ArtifactLocation.URI, ":", l.PhysicalLocation.Region.StartLine)
}

type sarifResult struct {
	Locations           []sarifLocation
	PartialFingerprints struct{ PrimaryLocationLineHash string }
	CodeFlows           []struct {
		ThreadFlows []struct {
			Locations []struct{ Location sarifLocation }
		}
	}
}

func sarifResults(t *testing.T, text string) []sarifResult {
	t.Helper()
	var log struct {
		Runs []struct{ Results []sarifResult }
	}
	if err := json.Unmarshal([]byte(text), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0].Results
}

func TestSARIFLocations(t *testing.T) {
	const driver = "etl/src/main/java/feed/Driver.java"
	for _, test := range []struct {
		files []string
		// want has each result's location, and then those of its flow.
		want string
	}{
		{[]string{"my app/workflow.xml", driver, "pom.xml"}, "[my%20app/workflow.xml:7 my%20app/workflow.xml:7 " + driver + ":11 pom.xml:1 pom.xml:1 pom.xml:1]"},
		{[]string{driver, "job.jar"}, "[" + driver + ":11 " + driver + ":11 " + driver + ":11 job.jar:1 .jarscan.toml:1 .jarscan.toml:1]"},
		{[]string{"job.jar"}, "[job.jar:1 job.jar:1 job.jar:1 job.jar:1 .jarscan.toml:1 .jarscan.toml:1]"},
	} {
		var got []sarifLocation
		for _, result := range sarifResults(t, sarifIn(t, sampleReport(), test.files...)) {
			got = append(got, result.Locations...)
			for _, step := range result.CodeFlows[0].ThreadFlows[0].Locations {
				got = append(got, step.Location)
			}
		}
		if diff := cmp.Diff(test.want, fmt.Sprint(got)); diff != "" {
			t.Errorf("with %q: %s", test.files, diff)
		}
	}
}

func TestSARIFOfFindingsOutsideTheRepository(t *testing.T) {
	r := sampleReport()
	r.Verdict = finding.Incomplete
	r.Findings[0].Subject, r.Findings[0].Chain = "hdfs://nn/lib/dep.jar", nil
	r.Findings[1] = r.Findings[0]
	text := sarifIn(t, r, "pom.xml")
	results := sarifResults(t, text)
	if len(results) != 2 || results[0].Locations[0].String() != "pom.xml:1" || results[0].PartialFingerprints == results[1].PartialFingerprints {
		t.Errorf("got %+v", results)
	}
	wantAll(t, text, `"executionSuccessful": true`, `"verdict": "incomplete"`, `"ignored": [`)
}

func TestSARIFKeepsTextAsText(t *testing.T) {
	r := sampleReport()
	r.Findings[0].Cause, r.Findings[1].Cause = "a.B.main(String[])", "[here](1) {0}"
	wantAll(t, sarifIn(t, r), "main(String[])", `\\[here\\](1) {{0}}`)
}
