package oozie_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/link/linktest"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// jarOf packs classes in linktest's notation.
func jarOf(classes string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for name, class := range linktest.Assemble(classes) {
		entry, _ := w.Create(name + ".class")
		_, _ = entry.Write(class)
	}
	_ = w.Close()
	return packed.String()
}

// writeApplication makes a folder with an application in app/, whose workflow starts at the action "first".
func writeApplication(t *testing.T, actions string, files map[string]string) (dir string) {
	t.Helper()
	files["app/job.properties"] = "oozie.wf.application.path=hdfs://nn/app\noozie.use.system.libpath=true"
	files["app/workflow.xml"] = `<workflow-app xmlns="uri:oozie:workflow:0.5" name="w">
		<global><job-tracker>rm:8032</job-tracker><name-node>hdfs://nn</name-node></global><start to="first"/>` +
		actions + `<kill name="fail"><message>m</message></kill><end name="end"/></workflow-app>`
	dir = t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func action(name, body, onError string) string {
	return `<action name="` + name + `">` + body + `<ok to="end"/><error to="` + onError + `"/></action>`
}

// findingOf checks a launch, and gives its first finding under a rule.
func findingOf(t *testing.T, rule string, options request.Options) finding.Finding {
	t.Helper()
	options.Environ = []string{}
	options.Offline = true
	report, err := preflight.Check(options, preflight.Policy{})
	if err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(report.Findings, func(f finding.Finding) bool { return f.Rule == rule })
	if at < 0 {
		t.Fatalf("no %s among %+v", rule, report.Findings)
	}
	return report.Findings[at]
}

const (
	mainCalling = "public class app/Main\npublic static main ([Ljava/lang/String;)V: invokestatic "
	javaAction  = "<java><main-class>app.Main</main-class></java>"
)

func TestASparkActionSaysWhatSparkSubmitSays(t *testing.T) {
	const body = `<spark xmlns="uri:oozie:spark-action:0.2"><master>local</master><name>n</name><class>app.Main</class><jar>app.jar</jar></spark>`
	dir := writeApplication(t, action("first", body, "fail"), map[string]string{
		"app/lib/app.jar":                       jarOf(mainCalling + "org/apache/spark/SparkContext.added ()V"),
		"share/spark/spark-core_2.11-2.4.6.jar": jarOf("public class org/apache/spark/SparkContext"),
		"share/oozie/launcher.jar":              jarOf("public class org/apache/oozie/action/hadoop/SparkMain"),
	})
	for name, options := range map[string]request.Options{
		"spark-submit": {Command: strings.Fields("spark-submit --class app.Main app/lib/app.jar"), Platform: "share/spark"},
		"Oozie":        {Target: filepath.Join(dir, "app"), Sharelib: filepath.Join(dir, "share")},
	} {
		options.Dir = dir
		f := findingOf(t, "missing-method", options)
		advice := finding.Fix{Action: "build it against Spark 2.4.6, and use connectors that were made for that release"}
		if !strings.HasPrefix(f.Cause, "the code was built for another Spark than 2.4.6;") || !slices.Equal(f.Fixes, []finding.Fix{advice}) {
			t.Errorf("%s: got the cause %q and the fixes %+v", name, f.Cause, f.Fixes)
		}
	}
}

func TestAnActionAfterAnErrorTransitionMayThrow(t *testing.T) {
	actions := action("first", `<fs><mkdir path="hdfs://nn/out"/></fs>`, "second") + action("second", javaAction, "fail")
	dir := writeApplication(t, actions, map[string]string{"app/lib/app.jar": jarOf(mainCalling + "opt/Gone.go ()V")})
	f := findingOf(t, "missing-class", request.Options{Target: filepath.Join(dir, "app")})
	if f.Severity != finding.Warning || f.Message != "Oozie's launcher may throw NoClassDefFoundError: opt.Gone" {
		t.Errorf("got %s: %s", f.Severity, f.Message)
	}
}

func TestAnotherJavaIsOfferedAsAFix(t *testing.T) {
	dir := writeApplication(t, action("first", javaAction, "fail"), map[string]string{
		"app/lib/app.jar": jarOf(mainCalling + "java/util/OptionalInt.empty ()Ljava/util/OptionalInt;, invokevirtual java/util/OptionalInt.isEmpty ()Z, pop"),
	})
	f := findingOf(t, "missing-method", request.Options{Target: filepath.Join(dir, "app"), Java: 8})
	if !slices.Contains(f.Fixes, finding.Fix{Action: "run the cluster on Java 11", Checked: true}) {
		t.Errorf("got %+v", f.Fixes)
	}
}

func TestAVariableThatAPropertyLacksIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		body, define string
		want         finding.Severity
	}{
		"the path":       {javaAction, "oozie.wf.application.path=hdfs://nn/${root}/app", finding.Error},
		"a file":         {"<java><main-class>app.Main</main-class><file>${p}</file></java>", "p=${root}/a.jar", finding.Error},
		"a class":        {"<java><main-class>${p}</main-class></java>", "p=${root}.Main", finding.Error},
		"a sub-workflow": {"<sub-workflow><app-path>${p}</app-path></sub-workflow>", "p=hdfs://nn/${root}", finding.Error},
		"an argument":    {"<java><main-class>app.Main</main-class><arg>${p}</arg></java>", "p=${root}/in", finding.Warning},
		"the libpath":    {javaAction, "oozie.libpath=hdfs://nn/${root}/lib", finding.Warning},
	} {
		dir := writeApplication(t, action("first", c.body, "fail"), map[string]string{"app/lib/app.jar": jarOf(mainCalling + "java/lang/System.gc ()V")})
		command := []string{"oozie", "job", "-config", "app/job.properties", "-D" + c.define, "-run"}
		if f := findingOf(t, "undefined-variable", request.Options{Command: command, Dir: dir}); f.Subject != "root" || f.Severity != c.want {
			t.Errorf("%s: got %s %s", name, f.Severity, f.Subject)
		}
	}
}

func TestTwoCopiesInASharelibMayComeInEitherOrder(t *testing.T) {
	const lacking, having = "public class lib/Text", "public class lib/Text\npublic static trim ()V:"
	for _, copies := range [][2]string{{lacking, having}, {having, lacking}} {
		dir := writeApplication(t, action("first", javaAction, "fail"), map[string]string{
			"app/lib/app.jar":   jarOf(mainCalling + "lib/Text.trim ()V"),
			"share/oozie/a.jar": jarOf(copies[0]),
			"share/oozie/b.jar": jarOf(copies[1]),
		})
		f := findingOf(t, "missing-method", request.Options{Target: filepath.Join(dir, "app"), Sharelib: filepath.Join(dir, "share")})
		if f.Severity != finding.Warning {
			t.Errorf("got %s: %s", f.Severity, f.Message)
		}
	}
}

func TestASharelibOfAnyNameMayStartAnAction(t *testing.T) {
	const body = `<spark xmlns="uri:oozie:spark-action:0.2"><master>local</master><name>n</name><class>app.Main</class><jar>app.jar</jar></spark>`
	dir := writeApplication(t, action("first", body, "fail"), map[string]string{"app/lib/app.jar": jarOf("public class app/Main")})
	command := strings.Fields("oozie job -config app/job.properties -Doozie.action.sharelib.for.spark=engine -run")
	report, err := preflight.Check(request.Options{Command: command, Dir: dir, Environ: []string{}, Offline: true}, preflight.Policy{})
	if err != nil || len(report.Findings) != 1 || report.Findings[0].Rule != "unknown-sharelib" {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestAnotherHadoopInLib(t *testing.T) {
	const mapReduce = "<map-reduce/>"
	for _, c := range []struct {
		class, platform string
		want            finding.Severity
	}{
		{"mapred/TaskTracker", "hadoop-3.3", finding.Error},
		{"mapred/TaskTracker", "hadoop-2.7", finding.Warning},
		{"mapred/JobConf", "hadoop-3.3", finding.Warning},
	} {
		dir := writeApplication(t, action("first", mapReduce, "fail"), map[string]string{"app/lib/old.jar": jarOf("public class org/apache/hadoop/" + c.class)})
		if f := findingOf(t, "bundled-hadoop", request.Options{Target: filepath.Join(dir, "app"), Platform: c.platform}); f.Severity != c.want {
			t.Errorf("%s on %s: got %s", c.class, c.platform, f.Severity)
		}
	}
}
