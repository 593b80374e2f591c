package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"jarscan/resolve/resolvetest/artifacts"
)

//go:embed Actions.java
var actionsSource []byte

// quickSite keeps the client from sleeping for seconds between its looks at a job.
const quickSite = `<configuration>
<property><name>mapreduce.client.completion.pollinterval</name><value>50</value></property>
<property><name>mapreduce.client.progressmonitor.pollinterval</name><value>50</value></property>
<property><name>mapreduce.task.io.sort.mb</name><value>8</value></property>
</configuration>`

const timeLimit = 3 * time.Minute

// A grade is what came of one driver.
type grade string

const (
	same      grade = "same, passed"
	doubted   grade = "same, not passed"
	explained grade = "different, not passed"
	falsePass grade = "different, passed"
	// leftOut is for a driver that fails, writes nothing, or writes something else each time.
	leftOut grade = "left out"
)

var grades = []grade{same, doubted, explained, falsePass, leftOut}

type runner struct {
	folder, jarscan, hadoop, java string
	// classPath has Hadoop, the class Actions and quickSite.
	classPath []string
}

func newRunner(folder, jarscan, hadoop string) (*runner, error) {
	var err error
	if hadoop == "" {
		if hadoop, err = artifacts.HadoopClient(); err != nil {
			return nil, err
		}
	}
	r := &runner{folder: folder, jarscan: jarscan, hadoop: hadoop}
	for _, name := range []*string{&r.folder, &r.jarscan, &r.hadoop} {
		if *name, err = filepath.Abs(*name); err != nil {
			return nil, err
		}
	}
	if r.java, err = artifacts.JDKTool(8, "java"); err != nil {
		return nil, err
	}
	r.classPath = artifacts.HadoopClassPath(r.hadoop)
	classes, err := artifacts.Cached("replay", []any{actionsSource, quickSite, r.classPath}, r.compile)
	r.classPath = append([]string{classes}, r.classPath...)
	return r, err
}

func (r *runner) compile(dir string) error {
	if err := os.CopyFS(dir, fstest.MapFS{"Actions.java": {Data: actionsSource}, "mapred-site.xml": {Data: []byte(quickSite)}}); err != nil {
		return err
	}
	javac := exec.Command(r.java+"c", "-proc:none", "-cp", joinPath(r.classPath), filepath.Join(dir, "Actions.java"))
	if out, err := javac.CombinedOutput(); err != nil {
		return fmt.Errorf("compiling Actions.java: %w\n%s", err, out)
	}
	return nil
}

func joinPath(entries []string) string { return strings.Join(entries, string(os.PathListSeparator)) }

// replay grades one driver. An error is a failure of this tool.
func (r *runner) replay(d driver) (grade, string, error) {
	want, err := r.runDriver(d, "driver")
	if err != nil || len(want) == 0 {
		return leftOut, "the driver fails, or writes nothing", err
	}
	status, difference, err := r.runWorkflow(d, want)
	detail := fmt.Sprintf("exit %d", status)
	switch {
	case err != nil:
		return "", "", err
	case difference == "" && status == 0:
		return same, "", nil
	case difference == "":
		return doubted, detail, nil
	}
	if again, err := r.runDriver(d, "again"); err != nil || want.differenceIn(again) != "" {
		return leftOut, "two runs of the driver differ", err
	}
	if status == 0 {
		return falsePass, difference, nil
	}
	return explained, detail + "; " + difference, nil
}

// runDriver gives what a driver writes, which is nothing if it fails.
func (r *runner) runDriver(d driver, run string) (output, error) {
	dir := filepath.Join(r.folder, "runs", d.name, run)
	done := dir + ".done"
	line := fmt.Sprint(d, r.hadoop)
	if earlier, _ := os.ReadFile(done); string(earlier) != line {
		if err := r.copyData(dir); err != nil {
			return nil, err
		}
		if status, err := r.runJava(dir, d.libs, slices.Concat([]string{"org.apache.hadoop.util.RunJar", d.jar, d.class}, d.args)...); status != 0 || err != nil {
			return nil, err
		}
		if err := os.WriteFile(done, []byte(line), 0o644); err != nil {
			return nil, err
		}
	}
	return readOutput(dir, filepath.Join(r.folder, "data"))
}

// runWorkflow gives jarscan's exit status, and how the workflow falls short of the driver, if it does.
func (r *runner) runWorkflow(d driver, want output) (status int, difference string, err error) {
	dir := filepath.Join(r.folder, "runs", d.name, "workflow")
	app := filepath.Join(dir, "..", "app")
	if err := errors.Join(r.copyData(dir), os.RemoveAll(app)); err != nil {
		return 0, "", err
	}
	words := []string{r.jarscan, "oozie", d.jar, d.class, "-o", app, "--action", d.action, "--platform", r.hadoop, "--java", "8", "--offline"}
	for _, lib := range d.libs {
		words = append(words, "--lib", lib)
	}
	if status, err = execute(dir, app+".log", slices.Concat(words, []string{"--"}, d.args)); err != nil {
		return 0, "", err
	}
	if failed, err := r.runJava(dir, []string{filepath.Join(app, "lib")}, "Actions", app); failed != 0 || err != nil {
		return status, "the workflow fails", err
	}
	got, err := readOutput(dir, filepath.Join(r.folder, "data"))
	return status, want.differenceIn(got), err
}

func (r *runner) copyData(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	// Hadoop takes a relative cache file for public unless the working folder is private, and then fails if one above it is.
	return errors.Join(os.CopyFS(dir, os.DirFS(filepath.Join(r.folder, "data"))), os.Chmod(dir, 0o700))
}

// runJava runs a class with Hadoop and the jars of some folders.
func (r *runner) runJava(dir string, libs []string, words ...string) (status int, err error) {
	classPath := slices.Clone(r.classPath)
	for _, lib := range libs {
		classPath = append(classPath, filepath.Join(lib, "*"))
	}
	options := []string{r.java, "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", joinPath(classPath)}
	return execute(dir, dir+".log", append(options, words...))
}

func execute(dir, log string, words []string) (status int, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return 0, err
	}
	return cmd.ProcessState.ExitCode(), os.WriteFile(log, out, 0o644)
}
