package oozie_test

import (
	"strings"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

func TestSparkActionRunsOnTheNamedSpark(t *testing.T) {
	const body = `<spark xmlns="uri:oozie:spark-action:0.1"><job-tracker>rm:8032</job-tracker><name-node>hdfs://nn</name-node>
		<master>yarn</master><mode>cluster</mode><name>n</name><class>app.Main</class><jar>job.jar</jar></spark>`
	dir := writeApplication(t, action("first", body, "fail"), map[string]string{
		"app/lib/job.jar": jarOf("public class app/Main\npublic static main ([Ljava/lang/String;)V: zero, anewarray org/apache/spark/AccumulatorParam"),
	})
	for platform, want := range map[string]finding.Verdict{"spark-2.4": finding.Pass, "spark-3.5": finding.Fail, "hadoop-3.3": finding.Incomplete} {
		report, err := preflight.Check(request.Options{Target: "app", Dir: dir, Platform: platform, Environ: []string{}, Offline: true}, preflight.Policy{})
		if err != nil {
			t.Fatal(err)
		}
		if report.Verdict != want || strings.Contains(report.Against, "Spark") != strings.HasPrefix(platform, "spark") {
			t.Errorf("%s: got %s against %s: %+v", platform, report.Verdict, report.Against, report.Findings)
		}
	}
}

func TestSparkActionReadsItsScript(t *testing.T) {
	const script = "import sys\nfrom pyspark.sql import SparkSession\nfrom tables import read\nread(SparkSession.builder.getOrCreate(), sys.argv[1])\n"
	for _, test := range []struct {
		file, format, platform string
		want                   finding.Verdict
	}{
		{"job.py", "csv", "spark-3.5", finding.Pass},
		{"job.py", "avro", "spark-3.5", finding.Fail},
		{"${wf:appPath()}/lib/job.py", "avro", "spark-3.5", finding.Fail},
		{"job.py", "${wf:id()}", "spark-3.5", finding.Incomplete},
		{"job.py", "csv", "hadoop-3.3", finding.Incomplete},
		{"absent.py", "csv", "spark-3.5", finding.Fail},
		{"absent.py", "csv", "hadoop-3.3", finding.Fail},
	} {
		body := `<spark xmlns="uri:oozie:spark-action:0.1"><job-tracker>rm:8032</job-tracker><name-node>hdfs://nn</name-node>
			<master>yarn</master><mode>cluster</mode><name>n</name><jar>` + test.file + `</jar><arg>` + test.format + `</arg></spark>`
		dir := writeApplication(t, action("first", body, "fail"), map[string]string{
			"app/lib/job.py": script, "app/lib/tables.py": "def read(spark, format): spark.read.format(format).load('in')\n",
		})
		report, err := preflight.Check(request.Options{Target: "app", Dir: dir, Platform: test.platform, Environ: []string{}, Offline: true}, preflight.Policy{})
		if err != nil {
			t.Fatal(err)
		}
		if report.Verdict != test.want {
			t.Errorf("%+v: got %s: %+v", test, report.Verdict, report.Findings)
		}
	}
}
