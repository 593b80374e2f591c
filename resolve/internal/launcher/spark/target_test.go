package spark_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

func TestJobJarsOwnPrograms(t *testing.T) {
	const usesSpark, lacks = "make org/apache/spark/SparkContext", ", make gone/Util"
	const helper = "public class tool/Helper\n"
	program := func(name, code string) string {
		return "public class " + name + "\npublic static main ([Ljava/lang/String;)V: " + code + "\n"
	}
	for name, tt := range map[string]struct{ classes, want string }{
		"under org.apache":        {program("org/apache/myco/Job", usesSpark+lacks) + helper, "fail missing-class[driver]"},
		"under org.apache.spark":  {program("org/apache/spark/myco/Job", usesSpark+lacks) + helper, "fail missing-class[driver]"},
		"under org.apache.hadoop": {program("org/apache/hadoop/myco/Job", usesSpark+lacks) + helper, "fail missing-class[driver]"},
		"Spark in another package": {
			program("com/acme/cli/Main", "invokestatic com/acme/etl/Job.run ()V") + "public class com/acme/etl/Job\npublic static run ()V: " + usesSpark + lacks,
			"fail missing-class[driver]",
		},
		"a library's tool":      {program("com/google/myco/Job", usesSpark+", make tool/Helper") + helper + program("tool/Own", usesSpark+lacks), "pass"},
		"only a library's tool": {program("app/Main", "make tool/Helper") + helper + program("tool/Own", usesSpark+lacks), "name one with --main"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := workspace(t)
			if err := os.WriteFile(filepath.Join(dir, "job.jar"), []byte(jar(tt.classes)), 0o644); err != nil {
				t.Fatal(err)
			}
			result, err := preflight.Check(request.Options{Target: "job.jar", Dir: dir, Java: 17, Environ: []string{"SPARK_HOME=spark"}}, preflight.Policy{})
			if err != nil && !strings.HasSuffix(err.Error(), tt.want) || err == nil && outcome(result) != tt.want {
				t.Errorf("got %+v (%v), want %s", result, err, tt.want)
			}
		})
	}
}
