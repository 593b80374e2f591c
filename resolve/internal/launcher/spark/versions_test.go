package spark_test

import (
	"fmt"
	"strings"
	"testing"

	"jarscan/resolve/link"
)

// Each pair of releases lies on either side of a change in Spark's source.
func TestWhatChangesBetweenReleases(t *testing.T) {
	const repository = ".m2/repository/org/example/"
	for name, test := range map[string]struct {
		site     site
		java     int
		words    string
		outcomes map[string]string
	}{
		"SPARK_LAUNCHER_OPTS": {
			site{environ: []string{"SPARK_LAUNCHER_OPTS=-Xms1g"}}, 8, job,
			map[string]string{"2.4.6": "pass", "3.0.0": noDriver},
		},
		"classifiers": {
			site{files: map[string]string{
				repository + "dep/1/dep-1-tests.jar": jar(tool),
				repository + "tests/1/tests-1.pom":   listing(strings.Replace(dependency("dep", ""), "<exclusions>", "<type>test-jar</type><exclusions>", 1)),
			}}, 8, "--packages org.example:tests:1 app.jar",
			map[string]string{"3.0.3": lacking + " absent-entry[]", "3.1.1": "pass"},
		},
		"carriage returns": {
			site{environ: []string{"SPARK_DIST_CLASSPATH=dep.jar\r"}}, 8, "--master local app.jar",
			map[string]string{"3.3.4": lacking, "3.4.0": "pass"},
		},
		"a pod's working folder": {
			site{files: map[string]string{"job.properties": "tool=gone.Tool"}}, 8, inPod + "--files job.properties --class app.Resource more.jar",
			map[string]string{"3.4.4": "pass", "3.5.0": "fail missing-class[driver]"},
		},
		"Subject.getSubject": {
			site{files: map[string]string{"spark/jars/hadoop.jar": jar("public class org/apache/hadoop/security/UserGroupInformation")}}, 25, job,
			map[string]string{"4.0.3": "fail dropped-feature[driver]", "4.1.0": "pass"},
		},
	} {
		for version, want := range test.outcomes {
			test.site.version = version
			_, submit := test.site.make(t)
			options := submit(test.words)
			options.Java = test.java
			if got := outcome(check(t, options)); got != want {
				t.Errorf("%s, in Spark %s: got %q, want %q", name, version, got, want)
			}
		}
	}
}

func TestOldJavaIsNotBlamedOnTheBuild(t *testing.T) {
	tooNew := jar("public class org/apache/spark/deploy/SparkSubmit java 17")
	_, submit := site{files: map[string]string{"spark/jars/submit.jar": tooNew}}.make(t)
	options := submit(job)
	options.Java = 8
	result := check(t, options)
	if got := outcome(result); got != "fail "+string(link.NewerClass)+"[driver]" {
		t.Fatalf("got %q", got)
	}
	if text := fmt.Sprint(result.Findings); strings.Contains(text, "another Spark") || strings.Contains(text, "build ") {
		t.Errorf("the build is blamed: %s", text)
	}
}
