package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"jarscan/resolve/link/linktest"
)

// Each launch has a place for a secret at "_". All run offline.
var secretLaunches = []string{
	"check FORMAT -v -- java -cp job.jar _ sample.WordCount in out",
	"check FORMAT --write-ignores -- _ java -jar job.jar",
	"check FORMAT -v -- hadoop jar job.jar sample.WordCount _ -libjars lib/text.jar in out",
	"check FORMAT --write-ignores -- sudo -u me yarn jar job.jar sample.WordCount -files _ in out",
	"check FORMAT -v -- SPARK_HOME=spark spark-submit --class sample.WordCount --jars _ job.jar",
	"check FORMAT -v -- SPARK_HOME=spark spark-submit --conf _ --master yarn job.jar in",
	"check FORMAT -v -- oozie job -config job.properties _ -run",
	"check FORMAT job.jar --lib _",
	"why --format=json text.Words -- hadoop jar job.jar sample.WordCount -libjars _ in out",
	"why -v text.Words -- java -cp _ sample.WordCount",
	"explain job.log -- hadoop jar job.jar sample.WordCount _ in out",
	"jobs job.jar -- _ in out",
	"jobs --format=json job.jar -- _ out",
	"oozie job.jar -o app -- _ in out",
	"oozie --format=json job.jar -o app -- _ out",
	"oozie job.jar -o app --action=java -- _ in out",
}

// Each form holds a secret at "_", in words that "|" parts.
var secretForms = []string{
	"-Ddb.password=_", "-Ddb.pw=_", "-D|password=_", "-Dfs.s3a.secret.key|_", "-Dapi.token=|_", "--password|_", "--password=_", "DB_PASSWORD=_",
	"-Dmapreduce.map.env=TZ=UTC,AWS_SECRET_ACCESS_KEY=_", "-Dmapreduce.map.java.opts=-Xmx1g -Dpwd=_ -ea",
	"https://me:_@127.0.0.1/x.jar", "s3a://KEY:_@127.0.0.1/in", "lib/text.jar,hdfs://me:_@127.0.0.1/x.jar#x",
	"-Ddb.url=jdbc:mysql://127.0.0.1/db?password=_",
}

// slip makes one mistake of typing. It leaves the words of the secret together, as one item.
func slip(t *rapid.T, items [][]string) [][]string {
	at := rapid.IntRange(0, len(items)-1).Draw(t, "at")
	item := items[at]
	switch rapid.SampledFrom([]string{"none", "drop", "move", "repeat", "quote"}).Draw(t, "slip") {
	case "drop":
		return slices.Delete(items, at, at+1)
	case "move":
		items = slices.Delete(items, at, at+1)
		fallthrough
	case "repeat":
		return slices.Insert(items, rapid.IntRange(0, len(items)).Draw(t, "to"), item)
	case "quote":
		return append(items[:at], []string{strings.Join(slices.Concat(items[at:]...), " ")})
	}
	return items
}

func drawCommand(t *rapid.T, secret string) []string {
	form := rapid.SampledFrom(secretForms).Draw(t, "form")
	at := strings.LastIndex(form, "_")
	var items [][]string
	for word := range strings.FieldsSeq(rapid.SampledFrom(secretLaunches).Draw(t, "launch")) {
		switch word {
		case "_":
			items = append(items, strings.Split(form[:at]+secret+form[at+1:], "|"))
		case "FORMAT":
			items = append(items, []string{"--format=" + rapid.SampledFrom([]string{"text", "json", "sarif", "junit", "html"}).Draw(t, "format")})
		default:
			items = append(items, []string{word})
		}
	}
	return slices.Concat(items[0], []string{"--offline"}, slices.Concat(slip(t, slip(t, items[1:]))...))
}

func TestNoSlipShowsASecret(t *testing.T) {
	dir := launchFolder(t)
	pieces := []string{"Qx7one", "9twoZk", "thr33q"}
	separator := rapid.SampledFrom([]string{"", "-", ".", "#", ",", "/", ":", "@", ";", "?", "%", "=", "$", "'", `"`, `\`, "&", "*", "<"})
	rapid.Check(t, func(t *rapid.T) {
		words := drawCommand(t, pieces[0]+separator.Draw(t, "first")+pieces[1]+separator.Draw(t, "second")+pieces[2])
		run := exec.Command("jarscan", words...) // TestMain has put it on PATH
		run.Dir, run.Env = dir, []string{"PATH="}
		output, err := run.CombinedOutput()
		if _, ended := errors.AsType[*exec.ExitError](err); err != nil && !ended || bytes.Contains(output, []byte("goroutine ")) {
			t.Fatalf("%q: %v\n%s", words, err, output)
		}
		for _, name := range []string{".jarscan.toml", "app/workflow.xml", "app/job.properties", "app"} {
			written, _ := os.ReadFile(filepath.Join(dir, name))
			output = append(output, written...)
			os.RemoveAll(filepath.Join(dir, name))
		}
		for line := range strings.Lines(string(output)) {
			if slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(strings.ToLower(line), strings.ToLower(piece)) }) {
				t.Fatalf("%q shows %s", words, line)
			}
		}
	})
}

// launchFolder holds the sample job, an Oozie application, a log and the least of a Spark.
func launchFolder(t *testing.T) string {
	dir := t.TempDir()
	var spark bytes.Buffer
	jar := zip.NewWriter(&spark)
	class, err := jar.Create("org/apache/spark/SparkContext.class")
	if err != nil {
		t.Fatal(err)
	}
	_, err = class.Write(linktest.Assemble("public class org/apache/spark/SparkContext")["org/apache/spark/SparkContext"])
	err = errors.Join(err, jar.Close())
	for _, files := range []fs.FS{os.DirFS("../../testdata/sample"), os.DirFS("../../testdata/oozie"), fstest.MapFS{
		"job.log":                              {Data: []byte("java.lang.NoClassDefFoundError: text/Words\n")},
		"spark/jars/spark-core_2.12-3.5.5.jar": {Data: spark.Bytes()},
	}} {
		err = errors.Join(err, os.CopyFS(dir, files))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
