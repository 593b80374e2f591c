package spark_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/preflight"
)

// FuzzSubmission checks a command line, with a word on each line, beside a spark-defaults.conf.
func FuzzSubmission(f *testing.F) {
	for words := range submissions {
		if !strings.Contains(words, "/") {
			f.Add(strings.ReplaceAll(words, " ", "\n"), "spark.master yarn\n")
		}
	}
	f.Add("--jars=*.jar\n-c\nspark.a=b\napp.jar\n--class", "\uFEFFspark.master=local[2]\r\nspark.jars : a.jar,\\\n {dep,b}.jar#\\u0041\n")
	dir := workspace(f)
	f.Fuzz(func(t *testing.T, line, defaults string) {
		if strings.ContainsAny(line+defaults, "/") || strings.Contains(line+defaults, "..") {
			t.Skip("it names files outside the workspace")
		}
		if err := os.WriteFile(filepath.Join(dir, "spark/conf/spark-defaults.conf"), []byte(defaults), 0o644); err != nil {
			t.Fatal(err)
		}
		options := submit(dir, "")
		options.Command = append(options.Command, strings.Split(line, "\n")...)
		if result, err := preflight.Check(options, preflight.Policy{}); (result == nil) == (err == nil) {
			t.Errorf("got %v and the error %v", result, err)
		}
	})
}
