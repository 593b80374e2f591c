package spark_test

import (
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	job = " --class app.Job more.jar"

	driverOptions   = " --conf spark.driver.extraJavaOptions="
	executorOptions = " --conf spark.executor.extraJavaOptions="
	masterOptions   = " --conf spark.yarn.am.extraJavaOptions="

	noDriver   = "fail refused-option[driver]"
	noExecutor = "fail refused-option[executor]"
	noMaster   = "fail refused-option[application master]"
)

func TestJVMsThatWillNotStart(t *testing.T) {
	const collectors = "-XX:+UseG1GC·-XX:+UseSerialGC"
	site{}.expect(t, map[string]string{
		driverOptions + "-Xms2g" + job:                               noDriver,
		driverOptions + "-Xms2g --driver-memory 2g" + job:            "pass",
		onYARN + driverOptions + "-Xms2g" + job:                      noDriver,
		onYARN + driverOptions + "-Xms2g --driver-memory 2048" + job: "pass",
		"--driver-memory 2gb" + job:                                  noDriver,
		onYARN + "--driver-memory 2gb" + job:                         "pass",
		"--conf spark.driver.defaultJavaOptions=" + collectors + job: noDriver,
		driverOptions + "-Dname=two·words" + job:                     noDriver,
		driverOptions + `-Dname="two·words"` + job:                   "pass",
		driverOptions + `-Dname="two` + job:                          refused,
		onYARN + driverOptions + `-Dname="two` + job:                 "pass",

		executorOptions + "-Xms2g" + job:                                                                 noExecutor,
		executorOptions + "-Xms2g --executor-memory 2gb" + job:                                           "pass",
		executorOptions + "-Xms2g --master local" + job:                                                  "pass",
		kubernetes + executorOptions + "-Xms2g" + job:                                                    "pass", // the image's own -Xms comes last
		executorOptions + "-Xms${spark.heap}·--add-opens·${opens}" + job:                                 "pass",
		executorOptions + "-XX:+UseG1GC --conf spark.executor.defaultJavaOptions=-XX:+UseSerialGC" + job: noExecutor,
		"--conf spark.executorEnv.JAVA_TOOL_OPTIONS=-Xmx1gb" + job:                                       noExecutor,

		masterOptions + "-Xms1g" + job:                                  noMaster,
		masterOptions + "-Xms1g --conf spark.yarn.am.memory=1024" + job: "pass",
		onYARN + masterOptions + "-Xms1g" + job:                         "pass",
	})
}

func TestRefusedMemoryAndOptions(t *testing.T) {
	site{}.expect(t, map[string]string{
		"--driver-memory 1.5g" + job:                                       refused,
		"--driver-memory 400m" + job:                                       refused,
		"--driver-memory 400m --conf spark.testing.memory=999999999" + job: "pass",
		"--executor-memory 4096" + job:                                     refused,
		"--executor-memory 4096 --master local" + job:                      "pass",
		"--conf spark.executor.memory=4096 --master local" + job:           refused,
		"--conf spark.yarn.am.memory=1GiB" + job:                           refused,
		"--conf spark.driver.defaultJavaOptions=-Xmx1g" + job:              refused,
		executorOptions + "-Dspark.x=1" + job:                              refused,
		executorOptions + "-Dspark.x=1 --jars dep.jar app.jar":             "pass", // it makes no SparkContext
		"--conf spark.executor.defaultJavaOptions=-Xmx1g" + job:            "pass",
		masterOptions + "-Xmx1g" + job:                                     refused,
		"--master local[0]" + job:                                          refused,
		"--master local[2,·3]" + job:                                       "pass",
	})
}

func TestOptionsOfTheSite(t *testing.T) {
	const conf = "HADOOP_CONF_DIR=/etc/hadoop\n"
	for _, test := range []struct{ file, text, client, cluster string }{
		{sparkEnv, conf + "SPARK_SUBMIT_OPTS=-Xms2g", noDriver, "pass"},
		{sparkEnv, conf + "SPARK_SUBMIT_OPTS=-Xms2g SPARK_DRIVER_MEMORY=2g", "pass", "pass"},
		{sparkEnv, conf + "SPARK_SUBMIT_OPTS=-Xms2g\nSPARK_DRIVER_MEMORY=$(size)", "pass", "pass"},
		{sparkEnv, conf + "SPARK_SUBMIT_OPTS=-Xmx1gb", noDriver, noDriver},
		{sparkEnv, conf + "SPARK_EXECUTOR_MEMORY=1.5g", refused, refused},
		{defaults, "spark.master yarn\nspark.executor.extraJavaOptions -Xms2g -Dpassword=hunter2", noExecutor, noExecutor},
	} {
		site{files: map[string]string{test.file: test.text}}.expect(t, map[string]string{job: test.client, onYARN + job: test.cluster})
	}
	// The launcher has a heap of 128 MiB.
	site{environ: []string{"JAVA_TOOL_OPTIONS=-Xms512m"}}.expect(t, map[string]string{job: noDriver})
}

func TestMisreadFiles(t *testing.T) {
	const lost = "fail missing-class[executor] lost-submit-option[]"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("spark.jars dep.jar\nspark.a.password hunter2\n")
	for text, want := range map[string]string{
		"\uFEFFspark.jars dep.jar":                             lost,
		"\uFEFF# Libraries\r\nspark.jars dep.jar \r\n":         "pass",
		"spark.jars\u00A0dep.jar\nspark.password\u00A0hunter2": lost,
		"spark.app.name caf\xE9\rspark.jars dep.jar":           "pass",
		utf16: lost,
	} {
		site{files: map[string]string{defaults: text, "job.conf": text}}.expect(t, map[string]string{"app.jar": want, "--properties-file job.conf app.jar": want})
	}
	site{files: map[string]string{defaults: `spark.local.dir c:\users`, "job.conf": "spark.jars dep.jar"}}.
		expectHere(t, map[string]string{"--jars dep.jar app.jar": refused, "--properties-file job.conf app.jar": "pass"})
}

func TestScriptSavedForWindows(t *testing.T) {
	const words = "--master local app.jar"
	for script, want := range map[string]string{
		"SPARK_DIST_CLASSPATH=$DIR/dep.jar\r\nSPARK_DRIVER_MEMORY=2g\r\n": "pass misread-script[]",
		"if true; then\r\nSPARK_DIST_CLASSPATH=$DIR/dep.jar\r\nfi\r\n":    lacking + " misread-script[]",
		"JAVA_HOME=/usr/lib/jvm/java-17\r\n":                              refused + " misread-script[]",
	} {
		site{files: map[string]string{sparkEnv: script}}.expect(t, map[string]string{words: want})
	}
}

func TestSecretsBehindVariablesStayOutOfASnapshot(t *testing.T) {
	const secret = "PASSWORD=hunter2\nHADOOP_CONF_DIR=/etc/hadoop\n"
	for _, test := range []struct{ file, text, want string }{
		{sparkEnv, secret + "MASTER=spark://host/$PASSWORD", "pass"},
		{sparkEnv, secret + "DEPLOY_MODE=$PASSWORD", refused},
		{sparkEnv, secret + "SPARK_DRIVER_MEMORY=$PASSWORD", refused},
		{sparkEnv, secret + `SPARK_SUBMIT_OPTS="-Dnote='a --add-modules $PASSWORD' -XX:OnError=$PASSWORD"`, "pass"},
		{defaults, "spark.app.name ${env:PASSWORD}\nspark.yarn.queue ${spark.db.password}\nspark.db.password hunter2", "pass"},
		{defaults, "spark.db.password ${spark.a}\nspark.a ${spark.site.path}\nspark.site.path hunter2", "pass"},
		{defaults, "spark.driver.extraJavaOptions -Dpassword=${spark.site.path}\nspark.site.path hunter2", "pass"},
	} {
		files := map[string]string{defaults: ""}
		files[test.file] = test.text
		site{files: files, environ: []string{"PASSWORD=hunter2"}}.expect(t, map[string]string{job: test.want})
	}
}

func TestDebugLoggingIsTakenToBeOff(t *testing.T) {
	const logger = "org/slf4j/Logger"
	skippedBy := func(test string) string {
		return jar("public class app/Main java 5\npublic static main ([Ljava/lang/String;)V: make " + logger +
			", invokevirtual " + logger + "." + test + " ()Z, returnif, make gone/Dump")
	}
	site{files: map[string]string{
		"spark/jars/slf4j-api.jar": jar("public class " + logger + "\npublic isDebugEnabled ()Z\npublic isInfoEnabled ()Z"),
		"debug.jar":                skippedBy("isDebugEnabled"),
		"info.jar":                 skippedBy("isInfoEnabled"),
	}}.expect(t, map[string]string{
		"debug.jar": "fail missing-class[driver]",
		"info.jar":  "pass missing-class[driver]",
	})
}
