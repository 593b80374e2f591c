package spark_test

import (
	"strings"
	"testing"

	"jarscan/resolve/link/linktest"
)

// archived has a program that loads the class that conf/job.properties names, and archives that hold that file.
func archived() site {
	inConf := strings.Replace(otherPrograms, "string job,", "string conf.job,", 1)
	return site{files: map[string]string{
		"conf.jar":  jar(inConf),
		"conf.zip":  zipOf(map[string]string{"job.properties": "tool=gone.Tool"}),
		"tools.zip": zipOf(map[string]string{"lib/dep.jar": jar(tool), "etc/job.properties": "tool=gone.Tool"}),
		"tools.tgz": linktest.Tar(map[string]string{
			"v1/lib/dep.jar": jar(tool), "v1/job.properties": "tool=gone.Tool", "now": "-> v1", "site": "-> /etc/site",
			"v1/dep/Tool.class": string(linktest.Assemble(tool)["dep/Tool"]),
		}),
		"etc.tgz":  linktest.Tar(map[string]string{"job.properties": "tool=gone.Tool"}),
		"conf.tgz": "\x1f\x8b",
	}}
}

func TestArchivesAreUnpackedInContainers(t *testing.T) {
	const (
		path     = " --conf spark.executor.extraClassPath="
		resource = " --class app.ResourceTask more.jar"
	)
	archived().expect(t, map[string]string{
		"--archives conf.zip#conf --class app.ResourceTask conf.jar":                      lacking,
		"--conf spark.yarn.dist.archives=conf.zip#conf --class app.ResourceTask conf.jar": lacking,
		"--archives conf.zip --class app.ResourceTask conf.jar":                           "pass",
		"--archives conf.zip#conf" + resource:                                             "pass",
		"--archives conf.zip#conf" + path + "conf/" + resource:                            lacking,
		"--archives tools.zip#t" + path + "./t/etc" + resource:                            lacking,

		"--archives tools.zip#t" + path + "t/lib/* app.jar":       "pass",
		"--archives tools.zip#t" + path + "t/lib/dep.jar app.jar": "pass",
		"--archives tools.zip#t" + path + "t/* app.jar":           lacking,
		"--archives dep.jar#t" + path + "t app.jar":               "pass",
		"--archives conf.tgz#t" + path + "t app.jar":              "incomplete missing-class[executor]",

		"--archives etc.tgz#conf --class app.ResourceTask conf.jar": lacking,
		"--archives tools.tgz#t" + path + "t/v1" + resource:         lacking,
		"--archives tools.tgz#t" + path + "t/now" + resource:        lacking,
		"--archives tools.tgz#t" + path + "t/now app.jar":           "pass",
		"--archives tools.tgz#t" + path + "t/now/lib/* app.jar":     "pass",
		"--archives tools.tgz#t" + path + "t/* app.jar":             lacking,
		"--archives tools.tgz#t" + path + "t/site/* app.jar":        "incomplete missing-class[executor]",
	})
}

// The program fails if the resource is absent, by loading a class named "null".
func TestResourceMayBeInAnArchiveThatIsNotRead(t *testing.T) {
	s := archived()
	s.files["reader.jar"] = jar(`public class app/Main
		public static main ([Ljava/lang/String;)V: string conf/job.properties, invokestatic java/lang/ClassLoader.getSystemResource (Ljava/lang/String;)Ljava/net/URL;, invokestatic java/lang/String.valueOf (Ljava/lang/Object;)Ljava/lang/String;, invokestatic java/lang/Class.forName (Ljava/lang/String;)Ljava/lang/Class;, pop`)
	s.expect(t, map[string]string{
		onYARN + "--archives conf.zip#conf reader.jar":                            "pass",
		onYARN + "--archives conf.tgz#conf reader.jar":                            "incomplete unseen-path[]",
		onYARN + "--archives conf.tgz#other reader.jar":                           "fail missing-class[driver]",
		onYARN + "--archives conf.tgz#other --driver-class-path other reader.jar": "pass",
	})
}

func TestOozieShipsItsFilesAndArchivesToSpark(t *testing.T) {
	for _, test := range []struct{ master, class, jar, ships, want string }{
		{"yarn", "ResourceTask", "more.jar", "", "pass"},
		{"yarn", "ResourceTask", "more.jar", "<file>job.txt#job.properties</file>", "fail"},
		{"yarn", "ResourceTask", "more.jar", "<file>job.txt</file>", "pass"},
		{"yarn", "ResourceTask", "conf.jar", "<archive>conf.zip#conf</archive>", "fail"},
		{"yarn", "ResourceTask", "conf.jar", "<archive>etc.tgz#conf</archive>", "fail"},
		{"local", "Resource", "more.jar", "<file>job.txt#job.properties</file>", "fail"},
	} {
		s := archived()
		s.files["job.txt"] = "tool=gone.Tool"
		s.files["lib/spark-core_2.12-3.5.5.jar"] = jar(sparkCore + "\npublic class org/apache/oozie/action/hadoop/SparkMain")
		s.files["workflow.xml"] = `<workflow-app xmlns="uri:oozie:workflow:0.5" name="w"><start to="a"/><action name="a">
			<spark xmlns="uri:oozie:spark-action:0.2"><job-tracker>rm</job-tracker><name-node>hdfs://nn</name-node>
			<master>` + test.master + `</master><name>n</name><class>app.` + test.class + `</class><jar>` + test.jar + `</jar>` + test.ships + `
			</spark><ok to="end"/><error to="end"/></action><end name="end"/></workflow-app>`
		_, submit := s.make(t)
		options := submit("")
		options.Command, options.Target = nil, "workflow.xml"
		got := outcome(check(t, options))
		if !strings.HasPrefix(got, test.want) || strings.Contains(got, "missing-class") != (test.want == "fail") {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
