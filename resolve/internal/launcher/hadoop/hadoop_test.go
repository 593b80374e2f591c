package hadoop_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/jar"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// Launches that real Hadoops ran are in testdata/cases. These are the inputs that none can run.

const sample = "../../../../testdata/sample"

// sampleWith makes a folder that holds the sample's job.jar. Files named job.jar!NAME replace or join its entries.
func sampleWith(t *testing.T, files map[string]string) string {
	t.Helper()
	original, err := zip.OpenReader(sample + "/job.jar")
	if err != nil {
		t.Fatal(err)
	}
	defer original.Close()
	dir, jar := t.TempDir(), &bytes.Buffer{}
	w := zip.NewWriter(jar)
	for _, file := range original.File {
		if _, replaced := files["job.jar!"+file.Name]; !replaced {
			err = errors.Join(err, w.Copy(file))
		}
	}
	for name, content := range files {
		if entry, inJar := strings.CutPrefix(name, "job.jar!"); inJar {
			stored, _ := w.Create(entry)
			_, _ = stored.Write([]byte(content))
		} else {
			path := filepath.Join(dir, name)
			err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
		}
	}
	if err := errors.Join(err, w.Close(), os.WriteFile(filepath.Join(dir, "job.jar"), jar.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestBadInput(t *testing.T) {
	lib, err := filepath.Abs(sample + "/lib/text.jar")
	if err != nil {
		t.Fatal(err)
	}
	target := request.Options{Target: "job.jar", Libs: []string{lib}}
	command := request.Options{Command: []string{"HADOOP_CONF_DIR=site", "hadoop", "jar", "job.jar", "sample.WordCount", "-libjars", lib, "in", "out"}}
	for name, tt := range map[string]struct {
		options request.Options
		files   map[string]string
		want    finding.Verdict
		cause   string
	}{
		"a sound command":            {command, nil, finding.Pass, ""},
		"an entry outside":           {command, map[string]string{"job.jar!a/../../b": ""}, finding.Fail, "outside its folder"},
		"an entry that stays inside": {command, map[string]string{"job.jar!a/../b": ""}, finding.Pass, ""},
		"a site file that is none":   {command, map[string]string{"site/core-site.xml/a": ""}, finding.Incomplete, "not a regular file"},
		"a runaway script":           {command, map[string]string{"site/hadoop-env.sh": "A=x; while true; do A=$A$A; done"}, finding.Incomplete, "limit"},
		"a damaged class of its own": {target, map[string]string{"job.jar!sample/Other.class": "junk"}, finding.Incomplete, "Other.class"},
		"a library's damaged class":  {target, map[string]string{"job.jar!com/ibm/icu/Old.class": "junk"}, finding.Pass, ""},
		"what macOS leaves behind":   {target, map[string]string{"job.jar!sample/._WordCount.class": "junk"}, finding.Pass, ""},
	} {
		t.Run(name, func(t *testing.T) {
			tt.options.Dir, tt.options.Environ = sampleWith(t, tt.files), []string{}
			report, err := preflight.Check(tt.options, preflight.Policy{})
			if err != nil {
				t.Fatal(err)
			}
			explains := func(f finding.Finding) bool { return strings.Contains(f.Cause, tt.cause) }
			if report.Verdict != tt.want || tt.cause != "" && !slices.ContainsFunc(report.Findings, explains) {
				t.Errorf("got %s with %+v", report.Verdict, report.Findings)
			}
		})
	}
}

func TestReadJobs(t *testing.T) {
	listing, err := jar.ReadJobs(t.Context(), request.Options{Target: "job.jar", Dir: sample, Environ: []string{}}, "WordCount", nil)
	if err != nil || len(listing.Programs) != 1 || len(listing.Programs[0].Jobs) != 1 {
		t.Fatalf("got %+v (%v)", listing, err)
	}
	program, submitted := listing.Programs[0], listing.Programs[0].Jobs[0]
	if program.Arguments != 2 || submitted.Get(job.New.Mapper) != "sample.WordCount$Split" || submitted.Get(job.OutputDir) != job.Argument(1) {
		t.Errorf("read with %d arguments, it sets %+v", program.Arguments, submitted.Settings)
	}
}
