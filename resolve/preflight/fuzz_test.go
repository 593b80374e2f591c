package preflight_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
	"jarscan/resolve/rules"
)

// FuzzLaunch sends launch lines through the front door, offline and with no environment.
func FuzzLaunch(f *testing.F) {
	for _, line := range []string{
		"java -cp app/app.jar:app/api.jar:app/impl.jar app.ByName",
		"CLASSPATH=lib/*:job.jar JDK_JAVA_OPTIONS=-ea java -Dkey=value -Xbootclasspath:app/api.jar sample.WordCount in out",
		"sudo -u batch env -C lib java -javaagent:text.jar --add-modules java.sql -p mods -jar text.jar",
		"java @job.properties -m app",
		"HADOOP_CLASSPATH=lib/text.jar hadoop jar job.jar sample.WordCount -D mapreduce.framework.name=local in out",
		"hadoop --config lib jar job.jar sample.WordCount -libjars lib/text.jar,hdfs://nn/a.jar -files job.properties#p -conf workflow.xml in out",
		"timeout 5 yarn jar job.jar sample.WordCount -Dmapreduce.job.classloader=true -archives app/api.jar#api -fs hdfs://nn/ in out",
		"HADOOP_USER_CLASSPATH_FIRST=true HADOOP_CLIENT_OPTS=-Da=b hadoop jar job.jar sample.WordCount$Split",
		"spark-submit --class app.ByName --master yarn --deploy-mode cluster --jars app/api.jar,lib/* app/app.jar",
		"SPARK_HOME=lib spark-submit --conf spark.driver.userClassPathFirst=true --packages a:b:1 --properties-file job.properties job.jar",
		"oozie job -config job.properties -Doozie.wf.application.path=. -run",
		"oozie job -config job.properties -D queueName= -Doozie.libpath=lib -Doozie.use.system.libpath=true -dryrun",
	} {
		f.Add(line)
	}
	dir := f.TempDir()
	for from, to := range map[string]string{"sample": ".", "oozie": ".", "built/jvm-by-name": "app"} {
		if err := os.CopyFS(filepath.Join(dir, to), os.DirFS(filepath.Join("../../testdata", from))); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		if mayLeaveFolder(line) {
			t.Skip()
		}
		options := request.Options{Command: strings.Split(line, " "), Environ: []string{}, Dir: dir, Java: 8, Offline: true}
		report, err := preflight.Check(options, preflight.Policy{})
		if err != nil {
			return
		}
		for _, f := range report.Findings {
			if rules.ByID(f.Rule).ID == "" || f.Message == "" {
				t.Errorf("a finding lacks its rule or its message: %+v", f)
			}
			if report.Verdict == finding.Pass && (f.Incomplete || f.Severity == finding.Error) {
				t.Errorf("a pass in spite of %+v", f)
			}
		}
	})
}

// mayLeaveFolder reports whether a line can spell a local path outside the working folder.
func mayLeaveFolder(line string) bool {
	line = strings.NewReplacer("lib/", "_", "app/", "_", "hdfs://nn/", "_").Replace(line)
	return strings.ContainsAny(line, `/\%~{`) || strings.Contains(line, "..")
}
