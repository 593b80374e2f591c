package spark_test

import (
	"path/filepath"
	"strings"
	"testing"
)

const (
	standalone = "--master spark://host "
	kubernetes = "--master k8s://host --conf spark.kubernetes.container.image=spark "
	inPod      = kubernetes + "--deploy-mode cluster --conf spark.kubernetes.file.upload.path=s3a://uploads "
	onYARN     = "--deploy-mode cluster "

	sparkEnv = "spark/conf/spark-env.sh"
	defaults = "spark/conf/spark-defaults.conf"
)

func TestOnlyYARNHasShippedJarsInPlaceAtTheStart(t *testing.T) {
	const (
		relative = "--jars dep.jar --conf spark.executor.extraClassPath=$DIR/bridge.jar:dep.jar --class app.Bridged more.jar"
		ownJar   = "--deploy-mode cluster --driver-class-path $DIR/bridge.jar:dep.jar --jars more.jar --class bridge.Main dep.jar"
	)
	site{}.expect(t, map[string]string{
		relative:              "pass",
		standalone + relative: lacking + " absent-entry[executor]",
		kubernetes + relative: lacking + " absent-entry[executor]",
		standalone + strings.Replace(relative, ":dep.jar", ":*", 1):            lacking + " absent-entry[executor]",
		standalone + strings.Replace(relative, "--jars", "--files", 1):         lacking + " absent-entry[executor]",
		standalone + strings.Replace(relative, ":dep.jar", ":$DIR/dep.jar", 1): "pass",
	})
	// A standalone cluster's worker fetches the application jar before it starts the driver.
	bridge := jar("public class bridge/Main\npublic static main ([Ljava/lang/String;)V: invokestatic dep/Tool.use ()V")
	site{files: map[string]string{"bridge.jar": bridge}}.expect(t, map[string]string{
		standalone + ownJar: "pass",
		inPod + strings.Replace(ownJar, "--deploy-mode cluster ", "", 1): "fail missing-class[driver] absent-entry[driver]",
	})
}

func TestFixPutsAJarWhereTheNodesFindIt(t *testing.T) {
	dir, submit := site{}.make(t)
	for master, element := range map[string]string{"": "dep.jar", standalone: filepath.Join(dir, "dep.jar"), kubernetes: filepath.Join(dir, "dep.jar")} {
		result := check(t, submit(master+"--jars dep.jar --conf spark.executor.extraClassPath=$DIR/bridge.jar --class app.Bridged more.jar"))
		fix := result.Findings[0].Fixes[0]
		if !fix.Checked || !strings.Contains(fix.Command, "bridge.jar:"+element) || strings.Contains(fix.Action, "on every node") != (master != "") {
			t.Errorf("%q: got %+v", master, fix)
		}
	}
}

// The resource names a class that does not exist, so the launch fails where it is found.
func TestResourcesOnTheCluster(t *testing.T) {
	const (
		driver, task = "--class app.Resource more.jar", "--class app.ResourceTask more.jar"
		inDriver     = "fail missing-class[driver]"
		files        = "--files job.properties "
	)
	holding := func(name string) site { return site{files: map[string]string{name: "tool=gone.Tool"}} }
	holding("job.properties").expect(t, map[string]string{
		onYARN + files + driver:                inDriver,
		files + driver:                         "pass",
		files + task:                           lacking,
		"--files job.properties#other " + task: "pass",
		inPod + files + driver:                 inDriver,
		kubernetes + files + task:              lacking,
		standalone + files + task:              "pass",
		standalone + files + "--conf spark.executor.extraClassPath=. " + task: lacking,
	})
	holding("spark/conf/job.properties").expectHere(t, map[string]string{driver: inDriver, onYARN + driver: "pass", task: "pass"})
	holding("site/job.properties").expectHere(t, map[string]string{onYARN + driver: inDriver, task: lacking})
}

func TestClassPathsInVariablesOfTheCluster(t *testing.T) {
	site{}.expect(t, map[string]string{
		"--conf spark.executorEnv.CLASSPATH=$DIR/dep.jar app.jar":                          "pass",
		"--conf spark.executorEnv.CLASSPATH=$CLASSPATH<CPS>$DIR/other/dep.jar app.jar":     lacking,
		"--conf spark.executorEnv.SPARK_DIST_CLASSPATH=$DIR/dep.jar app.jar":               lacking,
		standalone + "--conf spark.executorEnv.CLASSPATH=$DIR/dep.jar app.jar":             lacking,
		standalone + "--conf spark.executorEnv.SPARK_DIST_CLASSPATH=$DIR/dep.jar app.jar":  "pass",
		standalone + "--conf spark.executorEnv.SPARK_EXTRA_CLASSPATH=$DIR/dep.jar app.jar": lacking,
		kubernetes + "--conf spark.executorEnv.SPARK_EXTRA_CLASSPATH=$DIR/dep.jar app.jar": "pass",
		kubernetes + "--conf spark.executorEnv.SPARK_EXTRA_CLASSPATH=/in/image/* app.jar":  "incomplete missing-class[executor]",

		onYARN + "--conf spark.yarn.appMasterEnv.CLASSPATH=$DIR/dep.jar --class app.Table more.jar": lacking,
	})
	site{files: map[string]string{defaults: "spark.master yarn\nspark.executorEnv.CLASSPATH $DIR/dep.jar"}}.expect(t, map[string]string{"app.jar": "pass"})
}

// The task fails if it finds job.properties.
func TestEmptyPartsOfAPodsClassPathAreItsFolder(t *testing.T) {
	const (
		extra        = "--conf spark.executor.extraClassPath=$DIR/dep.jar "
		distribution = "--conf spark.executorEnv.SPARK_DIST_CLASSPATH=$DIR/dep.jar "
		task         = kubernetes + "--files job.properties --class app.ResourceTask more.jar"
	)
	for version, want := range map[string]struct{ withExtra, withBoth, note string }{
		"2.4.6": {"pass", "pass", " unsupported-java[]"},
		"3.4.2": {lacking, "pass", ""},
		"3.5.5": {lacking, lacking, ""},
	} {
		t.Run(version, func(t *testing.T) {
			site{version: version, files: map[string]string{"job.properties": "tool=gone.Tool"}}.expect(t, map[string]string{
				task:                        lacking + want.note,
				distribution + task:         lacking + want.note,
				extra + task:                want.withExtra + want.note,
				extra + distribution + task: want.withBoth + want.note,
				"--conf spark.executor.extraClassPath=$DIR/dep.jar: " + distribution + task: lacking + want.note,
			})
		})
	}
}

func TestKubernetesRefusals(t *testing.T) {
	const bare = "--master k8s://host "
	site{}.expect(t, map[string]string{
		inPod + job:                "pass",
		kubernetes + job:           "pass",
		bare + job:                 refused,
		"--master k8s:host " + job: refused,
		kubernetes + onYARN + job:  refused,
		kubernetes + onYARN + "--class app.Job local://$DIR/more.jar":                "pass",
		kubernetes + onYARN + "--jars dep.jar --class app.Job local://$DIR/more.jar": refused,
		bare + onYARN + "--class app.Job local://$DIR/more.jar":                      refused,
	})
	site{files: map[string]string{defaults: "spark.kubernetes.executor.container.image hunter2/spark"}}.expect(t, map[string]string{bare + job: "pass"})
}

func TestYARNNeedsHadoopsConfiguration(t *testing.T) {
	const words = "--jars dep.jar app.jar"
	bare := site{files: map[string]string{sparkEnv: ""}}
	bare.expectHere(t, map[string]string{words: refused, "--master local " + words: "pass"})
	site{files: bare.files, environ: []string{"YARN_CONF_DIR=site"}}.expectHere(t, map[string]string{words: "pass"})
	site{files: map[string]string{sparkEnv: "HADOOP_CONF_DIR=$(find-conf)"}}.expectHere(t, map[string]string{words: "pass"})

	// Spark asks only whether a variable is set.
	site{files: bare.files, environ: []string{"HADOOP_CONF_DIR="}}.expectHere(t, map[string]string{words: "pass"})
	site{files: map[string]string{sparkEnv: "YARN_CONF_DIR=$UNSET"}}.expectHere(t, map[string]string{words: "pass"})
	site{files: map[string]string{sparkEnv: "unset HADOOP_CONF_DIR"}, environ: []string{"HADOOP_CONF_DIR=site"}}.expectHere(t, map[string]string{words: refused})

	for script, want := range map[string]string{
		"unset HADOOP_CONF_DIR":                                  refused,
		"export HADOOP_CONF_DIR":                                 "pass",
		"unset HADOOP_CONF_DIR; HADOOP_CONF_DIR=":                "pass",
		"unset HADOOP_CONF_DIR; export HADOOP_CONF_DIR":          refused,
		`[ -n "${HADOOP_CONF_DIR+x}" ] && unset HADOOP_CONF_DIR`: refused,
	} {
		t.Run(script, func(t *testing.T) {
			site{files: map[string]string{sparkEnv: script}, environ: []string{"HADOOP_CONF_DIR="}}.expectHere(t, map[string]string{words: want})
		})
	}

	dir, submit := bare.make(t)
	options := submit(words)
	options.Platform = takeSnapshot(t, dir, options.Environ)
	if got := outcome(check(t, options)); got != "pass" {
		t.Errorf("against a snapshot: got %q", got)
	}
}
