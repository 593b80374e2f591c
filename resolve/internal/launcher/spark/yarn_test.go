package spark_test

import "testing"

// The installation of these tests has YARN's application masters.
func withMasters(files map[string]string) site {
	masters := jar("public class org/apache/spark/deploy/yarn/ApplicationMaster\npublic class org/apache/spark/deploy/yarn/ExecutorLauncher")
	files["spark/jars/spark-yarn_2.12-3.5.5.jar"] = masters
	files["copies/spark-yarn_2.12-3.5.5.jar"] = "a copy is not read"
	files["copies/spark-core_2.12-3.5.5.jar"] = "a copy is not read"
	files["newer/spark-yarn_2.12-3.5.6.jar"] = masters
	files["newer/spark-core_2.12-3.5.6.jar"] = jar(sparkCore)
	return site{files: files}
}

const (
	lostMaster = "fail missing-class[application master]"
	unseenDep  = "incomplete missing-class[executor]"
	depAndJob  = " --jars dep.jar --class app.Job more.jar"
)

func TestSparksJarsOnYARN(t *testing.T) {
	const jars = "--conf spark.yarn.jars="
	withMasters(map[string]string{}).expect(t, map[string]string{
		jars + "copies/*.jar app.jar":                           lacking,
		jars + "copies/*.jar,dep.jar app.jar":                   "pass",
		jars + "local:$DIR/copies/*,local:$DIR/dep.jar app.jar": "pass",
		jars + "newer/*.jar app.jar":                            lacking,
		jars + "newer/*.jar,dep.jar app.jar":                    "pass",
		jars + "hdfs://cluster/spark/*.jar app.jar":             unseenDep,
		jars + "hdfs://cluster/spark/*.jar,dep.jar app.jar":     "pass",
		jars + "local:${SPARK_HOME}/jars/* app.jar":             unseenDep,

		jars + "newer/*.jar" + depAndJob:                                "pass",
		jars + "absent.jar" + depAndJob:                                 refused,
		jars + "dep.jar" + depAndJob:                                    lostMaster,
		jars + "copies" + depAndJob:                                     lostMaster,
		jars + "local:$DIR/spark/jars/*.jar" + depAndJob:                lostMaster,
		onYARN + jars + "dep.jar" + depAndJob:                           "fail missing-class[driver]",
		jars + "dep.jar --driver-class-path /on/nodes/*" + depAndJob:    "incomplete missing-class[application master] absent-entry[driver]",
		jars + "dep.jar --master spark://host" + depAndJob:              "pass",
		jars + "dep.jar --conf spark.yarn.archive=local:/a" + depAndJob: refused,
	})
}

func TestSparksArchiveOnYARN(t *testing.T) {
	const archive = "--conf spark.yarn.archive="
	withMasters(map[string]string{
		"root.zip":   zipOf(map[string]string{"spark-yarn_2.12-3.5.5.jar": "", "spark-core_2.12-3.5.5.jar": "", "dep.jar": jar(tool)}),
		"nested.zip": zipOf(map[string]string{"jars/spark-yarn_2.12-3.5.5.jar": "", "jars/spark-core_2.12-3.5.5.jar": ""}),
		"cut.zip":    "PK",
		"spark.tgz":  "",
	}).expect(t, map[string]string{
		archive + "root.zip app.jar":                                   "pass",
		archive + "root.zip --conf spark.yarn.jars=absent.jar app.jar": "pass",
		archive + "nested.zip" + depAndJob:                             lostMaster,
		archive + "absent.zip" + depAndJob:                             refused,
		archive + "cut.zip app.jar":                                    unseenDep,
		archive + "spark.tgz app.jar":                                  unseenDep,
	})
}

func TestAPrunedSparkGetsAWarning(t *testing.T) {
	withMasters(map[string]string{"spark/jars/extra.jar": jar(tool)}).expect(t, map[string]string{
		onYARN + "--conf spark.yarn.jars=copies/*.jar" + depAndJob: "pass absent-entry[driver executor]",
		onYARN + "--conf spark.yarn.jars=newer/*.jar" + depAndJob:  "pass",
	})
}

func TestSitesJarsArePresumedToBeThere(t *testing.T) {
	for _, line := range []string{"spark.yarn.jars /gone/*.jar", "spark.yarn.archive /gone/spark.zip", "spark.yarn.jars hdfs://cluster/*.jar"} {
		withMasters(map[string]string{defaults: "spark.master yarn\n" + line}).expect(t, map[string]string{depAndJob: "pass", "app.jar": unseenDep})
	}
}

func TestYARNLeavesLocalFilesWhereTheyAre(t *testing.T) {
	const relative = " --conf spark.executor.extraClassPath=$DIR/bridge.jar:dep.jar --class app.Bridged more.jar"
	site{}.expect(t, map[string]string{
		"--files $DIR/dep.jar" + relative:       "pass",
		"--files local:$DIR/dep.jar" + relative: lacking + " absent-entry[executor]",
		"--jars local:$DIR/dep.jar" + relative:  lacking + " absent-entry[executor]",
	})
}

func TestMapReducesJarsNeedTheirVariable(t *testing.T) {
	const populated = "--conf spark.yarn.populateHadoopClasspath=true "
	property := func(name, value string) string {
		return "<property><name>" + name + "</name><value>" + value + "</value></property>"
	}
	withSite := func(properties string) site {
		return site{environ: []string{"HADOOP_HOME=hadoop"}, files: map[string]string{
			"hadoop/share/hadoop/common/hadoop-common-3.3.6.jar": jar("public class org/apache/hadoop/conf/Configuration"),
			"hadoop/share/hadoop/mapreduce/dep.jar":              jar(tool),
			"site/yarn-site.xml":                                 "<configuration>" + properties + "</configuration>",
		}}
	}
	nodes := property("yarn.nodemanager.aux-services", "mapreduce_shuffle")
	withSite(nodes).expectHere(t, map[string]string{
		populated + "app.jar": lacking,
		populated + "--conf spark.executorEnv.HADOOP_MAPRED_HOME=$DIR/hadoop app.jar": "pass",
	})
	withSite(nodes+property("yarn.nodemanager.env-whitelist", "HADOOP_MAPRED_HOME")).expectHere(t, map[string]string{populated + "app.jar": "pass"})
	withSite("").expectHere(t, map[string]string{populated + "app.jar": "pass"})
}

func TestSpark4MakesTheShuffleManagerAfterTheUserLoader(t *testing.T) {
	const words = "--conf spark.shuffle.manager=dep.Tool" + depAndJob
	site{}.expect(t, map[string]string{words: lacking, "--master local " + words: "pass"})
	newer := jar("public class org/apache/spark/shuffle/ShuffleManager$")
	site{files: map[string]string{"spark/jars/newer.jar": newer}}.expect(t, map[string]string{words: "pass"})
}

func TestMapStandsInForTheNodesClassPath(t *testing.T) {
	_, submit := withMasters(map[string]string{"lib/dep.jar": jar(tool)}).make(t)
	for _, setting := range []string{
		"spark.executor.extraClassPath=/opt/lib/*", "spark.executor.extraClassPath=/opt/lib/dep.jar",
		"spark.yarn.jars=local:$DIR/spark/jars/*,local:/opt/lib/*", "spark.yarn.jars=local:$DIR/spark/jars/*,local:/opt/lib/dep.jar",
	} {
		for mapping, want := range map[string]string{"/opt/lib=lib": "pass", "local:///opt/lib=lib": "pass", "/opt/other=lib": unseenDep} {
			options := submit("--conf " + setting + " app.jar")
			options.Map = []string{mapping}
			if got := outcome(check(t, options)); got != want {
				t.Errorf("%s with --map %s: got %q, want %q", setting, mapping, got, want)
			}
		}
	}
}
