package spark_test

import (
	"maps"
	"path/filepath"
	"testing"
)

// withHadoop is a site whose spark-env.sh alone names its Hadoop.
func withHadoop(script string, files map[string]string) site {
	all := map[string]string{
		"hadoop/share/hadoop/common/hadoop-common-3.3.6.jar": jar("public class org/apache/hadoop/conf/Configuration"),
		sparkEnv: "export HADOOP_HOME=$DIR/hadoop HADOOP_CONF_DIR=$DIR/site\n" + script,
	}
	maps.Copy(all, files)
	return site{files: all}
}

func siteFile(key, value string) string {
	return "<configuration><property><name>" + key + "</name><value>" + value + "</value></property></configuration>"
}

func TestHadoopClasspathShowsHadoopClasspath(t *testing.T) {
	const script = "export SPARK_DIST_CLASSPATH=$($HADOOP_HOME/bin/hadoop classpath)"
	outcomes := func(want string) map[string]string { return map[string]string{"app.jar": want} }
	withHadoop(script, nil).expect(t, outcomes(lacking))
	withHadoop("export HADOOP_CLASSPATH=$DIR/dep.jar\n"+script, nil).expect(t, outcomes("pass"))
	withHadoop(script, map[string]string{"site/hadoop-env.sh": "export HADOOP_CLASSPATH=$DIR/dep.jar"}).expect(t, outcomes("pass"))
	withHadoop(script, map[string]string{"site/hadoop-env.sh": "export HADOOP_CLASSPATH=$(hbase classpath)"}).
		expect(t, outcomes("incomplete missing-class[executor]"))

	for hadoopEnv, want := range map[string]string{"": "pass", "export HADOOP_CLASSPATH=/other": lacking} {
		callers := withHadoop(script, map[string]string{"site/hadoop-env.sh": hadoopEnv})
		callers.environ = []string{"HADOOP_CLASSPATH=dep.jar"}
		callers.expect(t, outcomes(want))
	}
}

func TestClassPathFromAFilesLines(t *testing.T) {
	site{files: map[string]string{
		sparkEnv:                   `SELF="$(cd $(dirname $BASH_SOURCE) && pwd)"; HADOOP_CONF_DIR=$SELF; SPARK_DIST_CLASSPATH=$(paste -sd: "$SELF/classpath.txt")`,
		"spark/conf/classpath.txt": "$DIR/other/dep.jar\n$DIR/bridge.jar\n",
	}}.expect(t, map[string]string{"app.jar": lacking, "--class app.Job more.jar": "pass"})
}

func TestSitesApplicationClassPath(t *testing.T) {
	const populate = "--conf spark.yarn.populateHadoopClasspath="
	listed := map[string]string{"site/yarn-site.xml": siteFile("yarn.application.classpath", "$HADOOP_CONF_DIR,$DIR/extra/*"), "extra/dep.jar": jar(tool)}
	outcomes := map[string]string{populate + "true app.jar": "pass", populate + "false app.jar": lacking}
	withHadoop("", listed).expect(t, outcomes)
	site{files: listed}.expectHere(t, outcomes)
	withHadoop("", nil).expectHere(t, map[string]string{
		"app.jar": lacking,
		"--conf spark.hadoop.mapreduce.application.classpath=$DIR/dep.jar app.jar": "pass",
	})

	// That list goes before SPARK_DIST_CLASSPATH.
	listed["old.jar"] = jar("public class dep/Tool")
	withHadoop("SPARK_DIST_CLASSPATH=$DIR/old.jar", listed).expect(t, map[string]string{
		populate + "true app.jar": "pass", populate + "false app.jar": "fail missing-method[executor]",
	})
}

func TestScriptNamesTheDefaultFileSystem(t *testing.T) {
	dir, submit := withHadoop("", map[string]string{"site/core-site.xml": siteFile("fs.defaultFS", "hdfs://cluster")}).make(t)
	options := submit("--jars hdfs:///lib/dep.jar app.jar")
	options.Map = []string{"hdfs://cluster/lib/dep.jar=" + filepath.Join(dir, "dep.jar")}
	if got := outcome(check(t, options)); got != "pass" {
		t.Errorf("got %q", got)
	}
}
