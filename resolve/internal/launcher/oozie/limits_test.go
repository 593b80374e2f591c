package oozie_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// checkChain checks a workflow of so many actions, each with its number in place of the # of body.
func checkChain(t *testing.T, actions int, body string) (*finding.Report, error) {
	t.Helper()
	text := &strings.Builder{}
	text.WriteString(`<workflow-app xmlns="uri:oozie:workflow:0.5" name="w">
		<global><job-tracker>rm:8032</job-tracker><name-node>hdfs://nn</name-node></global><start to="a0"/>`)
	for i := range actions {
		fmt.Fprintf(text, `<action name="a%d">%s<ok to="a%d"/><error to="fail"/></action>`, i, strings.ReplaceAll(body, "#", fmt.Sprint(i)), i+1)
	}
	fmt.Fprintf(text, `<kill name="fail"><message>m</message></kill><end name="a%d"/></workflow-app>`, actions)
	dir := t.TempDir()
	for name, content := range map[string]string{
		"workflow.xml":   text.String(),
		"job.properties": "oozie.wf.application.path=hdfs://nn/app\nlong=" + strings.Repeat("x", 1<<20),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return preflight.Check(request.Options{Target: dir, Environ: []string{}, Offline: true}, preflight.Policy{})
}

func TestLimits(t *testing.T) {
	const mapReduce = `<map-reduce><configuration><property><name>step#</name><value>on</value></property>
		<property><name>mapred.input.dir</name><value>/in</value></property>
		<property><name>mapred.output.dir</name><value>/out</value></property></configuration></map-reduce>`
	for name, tt := range map[string]struct {
		actions int
		body    string
		want    finding.Verdict
		cause   string
	}{
		"many jobs":         {30, mapReduce, finding.Pass, ""},
		"too many jobs":     {501, mapReduce, finding.Incomplete, "at most 500 actions"},
		"as many commands":  {501, `<shell xmlns="uri:oozie:shell-action:0.3"><exec>step#</exec></shell>`, finding.Pass, ""},
		"too much expanded": {70, `<fs><mkdir path="/${long}"/></fs>`, finding.Incomplete, "over 64 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			report, err := checkChain(t, tt.actions, tt.body)
			if err != nil {
				t.Fatal(err)
			}
			explains := func(f finding.Finding) bool { return strings.Contains(f.Cause, tt.cause) }
			if report.Verdict != tt.want || tt.cause != "" && !slices.ContainsFunc(report.Findings, explains) {
				t.Errorf("got %s with %.2000v", report.Verdict, fmt.Sprint(report.Findings))
			}
		})
	}
}

func TestAnOversizedDefinitionIsCalledThat(t *testing.T) {
	_, err := checkChain(t, 1, "<fs/>"+strings.Repeat(" ", 2<<20))
	if err == nil || !strings.HasSuffix(err.Error(), "workflow.xml is larger than 2 MiB") || strings.Contains(err.Error(), "local folder") {
		t.Errorf("got %v", err)
	}
}
