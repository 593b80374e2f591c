package report_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"jarscan/report"
	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

const hostile = "</script><img src=x onerror=alert(1)>]]>\x1b[2J\x00{0}"

// sampleReport has every part of a report, with hostile text in each.
func sampleReport() *finding.Report {
	missing := finding.Finding{
		Rule: "missing-class", Severity: finding.Error, Certainty: finding.Certain, Subject: "text.Shout", Throws: "java.lang.NoClassDefFoundError",
		Processes: []string{"map"}, Message: "map tasks will throw NoClassDefFoundError: text.Shout",
		Cause: "text.jar has the class and is in the distributed cache, but this job runs in local mode, where job.jar cannot see cache jars",
		Chain: []finding.Step{
			{Where: "action shout", Action: "names the driver", File: "my app/workflow.xml", Line: 7},
			{Where: "feed.Driver.run", Action: "sets it as the mapper", File: "Driver.java", Line: 11, Jar: "job.jar"},
			{Where: "feed.Loud.map", File: "Loud.java", Line: 5, Jar: "job.jar"},
		},
		Fixes: []finding.Fix{{Command: "HADOOP_CLASSPATH=text.jar hadoop jar job.jar ...", Checked: true}, {Action: "put text.jar in lib/ inside job.jar"}},
	}
	odd := finding.Finding{
		Rule: "damaged-jar", Severity: finding.Warning, Incomplete: true, Subject: hostile, Processes: []string{hostile}, Message: hostile,
		Cause: hostile, Related: []string{hostile}, Chain: []finding.Step{{Where: hostile, File: hostile, Jar: hostile}}, Fixes: []finding.Fix{{Action: hostile, Command: hostile}},
	}
	return &finding.Report{
		Schema: finding.Schema, Verdict: finding.Fail, Against: "Hadoop 2.7.3 (HADOOP_HOME) on Java 8",
		Findings: []finding.Finding{missing, odd},
		Ignored:  []finding.Ignored{{Finding: missing, Reason: hostile}},
		Stale:    []finding.Ignore{{Subject: hostile, Reason: hostile}},
		JVMs: []finding.JVM{{Processes: []string{"map", "reduce"}, Java: 8, Loaders: []finding.Loader{
			{Name: "system", Entries: []finding.Entry{{Path: "share/hadoop/common/lib", Count: 60, Why: "on Hadoop's class path", Platform: true}}},
			{Name: "job", Parent: "system", Depth: 1, Entries: []finding.Entry{{Path: "job.jar", Why: "the job jar"}, {Path: hostile, Why: hostile}}, Missing: []string{"text.Shout"}},
			{Name: "cache", Parent: "job", Depth: 2, Entries: []finding.Entry{{Path: "text.jar", Why: "in the distributed cache", Mark: finding.OutOfSight}}},
		}}},
	}
}

func sampleConflicts() []finding.Conflict {
	return []finding.Conflict{{Winner: finding.Jar{Path: "guava-11.0.2.jar"}, Shadowed: finding.Jar{Path: hostile}, Different: []string{"a.B"}}}
}

func render(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	if strings.ContainsAny(out.String(), "\x1b\x00") {
		t.Errorf("a control character got through: %q", &out)
	}
	return out.String()
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.4000s", part, text)
		}
	}
}

func validate(t *testing.T, schema []byte, document string) {
	t.Helper()
	var rules, value any
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	for _, err := range []error{json.Unmarshal(schema, &rules), json.Unmarshal([]byte(document), &value), compiler.AddResource("schema.json", rules)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := compiler.MustCompile("schema.json").Validate(value); err != nil {
		t.Error(err)
	}
}

func TestCheckText(t *testing.T) {
	wantAll(t, render(t, func(w io.Writer) error { return report.Terminal{Width: 100}.Check(w, sampleReport(), false) }),
		`error: map tasks will throw NoClassDefFoundError: text.Shout        certain [missing-class]
  needed by  feed.Loud.map (Loud.java:5) in job.jar
  reached    action shout names the driver (my app/workflow.xml:7)
             feed.Driver.run sets it as the mapper (Driver.java:11)
  cause      text.jar has the class and is in the distributed cache, but this job runs in local
             mode, where job.jar cannot see cache jars
  fix        HADOOP_CLASSPATH=text.jar hadoop jar job.jar ...
  or         put text.jar in lib/ inside job.jar
`, "\nFAIL: 1 error, 1 thing not checked, 1 ignored. Checked against Hadoop 2.7.3 (HADOOP_HOME) on Java 8.\n")
}

func TestJSONFitsItsSchema(t *testing.T) {
	schema, err := os.ReadFile("../docs/check.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	// Users may meet fields that are newer than their schema. Our own output must not have any.
	schema = bytes.ReplaceAll(schema, []byte(`"type": "object",`), []byte(`"type": "object", "additionalProperties": false,`))
	target, err := preflight.Open(request.Options{
		Dir: "../testdata/built/jvm-launcher", Command: strings.Fields("java -cp app.jar:gone.jar app.Main"), Environ: []string{},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer target.Close()
	for _, value := range []any{sampleReport(), target.Report(preflight.Policy{Strict: true}), target.Why("dep.Tool")} {
		validate(t, schema, render(t, func(w io.Writer) error { return report.JSON(w, value) }))
	}
}

func TestJUnit(t *testing.T) {
	text := render(t, func(w io.Writer) error { return report.JUnit(w, sampleReport()) })
	var parsed struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal([]byte(text), &parsed); err != nil || len(parsed.Failures) != 1 {
		t.Fatalf("%v, with failures %q", err, parsed.Failures)
	}
	wantAll(t, parsed.Failures[0], "needed by  feed.Loud.map")
	wantAll(t, text, `tests="3" failures="1" errors="1" skipped="1"`, `name="text.Shout"`, `name="text.Shout (2)"`)
}

func TestJUnitShowsWarnings(t *testing.T) {
	r := sampleReport()
	r.Findings[0].Severity = finding.Warning
	wantAll(t, render(t, func(w io.Writer) error { return report.JUnit(w, r) }),
		`failures="0" errors="1" skipped="2"`, `<skipped message="warning: map tasks will throw`, "needed by  feed.Loud.map")
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	page := render(t, func(w io.Writer) error { return report.HTML(w, sampleReport(), sampleConflicts()) })
	wantAll(t, page, "&lt;/script&gt;", `class="loader gap"`, "out of sight", "guava-11.0.2.jar")
	if strings.Contains(page, "<img") {
		t.Error("markup got through")
	}
}
