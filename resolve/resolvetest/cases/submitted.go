package cases

import (
	_ "embed"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"jarscan/resolve/resolvetest/artifacts"
)

//go:embed recorder.txtar
var recorderCase []byte

// A Job is the configuration that real Hadoop submitted, by key.
type Job map[string]Setting

// A Setting is one property of a [Job].
type Setting struct {
	Value string
	// Default is set for a value that came from one of Hadoop's *-default.xml files.
	Default bool
}

// Submitted runs a working local-mode launch, and returns the jobs that it submits, in order.
// Beside what the driver sets, they hold what Hadoop adds on submission. The run is cached.
func Submitted(l Launch) ([]Job, error) {
	recorder, err := parse("recorder", txtar.Parse(recorderCase))
	if err != nil {
		return nil, err
	}
	recipe := []any{recorder.Digest(), l.Dir, l.Label, l.Env}
	dir, err := artifacts.Cached("submitted/jobs", recipe, func(dir string) error {
		return l.recordJobs(recorder, dir)
	})
	if err != nil {
		return nil, err
	}
	files, err := filepath.Glob(filepath.Join(dir, "*.xml"))
	if err != nil {
		return nil, err
	}
	return inParallel(files, readJob)
}

func (l Launch) recordJobs(recorder *Case, dir string) error {
	built, err := recorder.Build()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	// Hadoop asks the first provider on the class path for a job runner.
	l.Env = slices.Concat(l.Env, []string{
		"JOB_RECORDS=" + dir, "HADOOP_USER_CLASSPATH_FIRST=true", "HADOOP_CLASSPATH=" + filepath.Join(built, "recorder.jar"),
	})
	state, output, err := l.run()
	if err == nil && !state.Success() {
		err = fmt.Errorf("%s: %v\n%s", l.Label, state, excerpt(output))
	}
	return err
}

// readJob does without jarscan's own reader of such files, since that reader is what it tests.
func readJob(file string) (Job, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var parsed struct {
		Properties []struct {
			Name   string `xml:"name"`
			Value  string `xml:"value"`
			Source string `xml:"source"`
		} `xml:"property"`
	}
	if err := xml.Unmarshal(text, &parsed); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	job := Job{}
	for _, p := range parsed.Properties {
		job[p.Name] = Setting{Value: p.Value, Default: strings.HasSuffix(p.Source, "-default.xml")}
	}
	return job, nil
}
