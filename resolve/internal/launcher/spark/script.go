package spark

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/python"
	"jarscan/resolve/internal/python/pyspark"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/rules"
)

var uncheckedScript = rules.Define("unchecked-script", rules.Rule{
	Summary: "A part of a Python script could not be followed.",
	Detail: "It computes the name of a format, a class, a file system, a catalog or a module; a file of it cannot be read; or it leaves " +
		"all use of Spark to code that was not found. The check is incomplete. Other code that is given the session gets a note.",
	Advice: "make the name a constant or an argument, and put the script's modules beside it or in --py-files",
})

const pyFilesKey = "spark.submit.pyFiles"

// readScript evaluates the Python script of a submission, and reports what it cannot follow. It gives nil if there is none to read.
func (b *builder) readScript() *pyspark.Job {
	name := b.submission.resource
	launch, err := b.pythonLaunch()
	isOnNodes := strings.HasPrefix(name, localScheme) && !b.settings.isLocal()
	switch {
	case errors.Is(err, fs.ErrNotExist) && !isOnNodes:
		b.refuse(name, "it is the application's script, and does not exist", "correct the path")
		return nil
	case err != nil:
		b.reportGap(python.Gap{Frame: python.Frame{File: name}, Cause: err.Error()})
		return nil
	}
	job := pyspark.Read(launch, pyspark.Spark{Setting: b.settings.get, Version: b.scriptVersion})
	for _, gap := range job.Gaps {
		b.reportGap(gap)
	}
	b.reportUnreadCode(job)
	for _, step := range job.Steps {
		switch request := step.Request.(type) {
		case pyspark.Setting:
			b.checkClassSetting(request)
		case pyspark.Start:
			for _, given := range request.Settings {
				b.checkClassSetting(given)
				if given.Key == "spark.remote" {
					b.report(unseen(given.Key, lineOf(given.Frame)+" connects to a Spark Connect server", "that may have jars of its own"))
				}
			}
		}
	}
	if b.submission.interpreter != nil {
		b.reportUnseenStart(job)
	} else {
		b.reportLateSettings(job)
	}
	return job
}

func (b *builder) pythonLaunch() (python.Launch, error) {
	s := b.submission
	files := newPythonFiles(b.command, b.jars)
	launch := python.Launch{Script: s.resource, Arguments: s.arguments, Files: files, Getenv: b.pythonVariable}
	var err error
	if launch.Source, err = files.readShipped(s.resource); err != nil {
		return launch, err
	}
	folder, _ := path.Split(s.resource)
	if s.interpreter != nil && s.interpreter.module != "" {
		launch.Module, folder = s.interpreter.module, ""
	}
	launch.Path = slices.Concat([]string{cmp.Or(strings.TrimSuffix(folder, "/"), ".")}, b.expand(b.settings.list(pyFilesKey), anyFile), files.jarPaths)
	if b.host != nil {
		launch.Path = texts.AppendNew(launch.Path, ".") // the host's links
	} else if !b.settings.isClusterMode() {
		launch.Dir, _ = filepath.Abs(b.request.Path("."))
		launch.Path = append(launch.Path, elementsOf(b.getenv("PYTHONPATH"))...)
	}
	launch.Sites = b.sitePackages()
	return launch, nil
}

// scriptVersion is empty if the script was told another one when it chose its jars.
func (b *builder) scriptVersion() string {
	if python := b.submission.interpreter; python != nil && python.version != "" && python.version != b.spark.version {
		return ""
	}
	return b.spark.version
}

// pythonVariable reads the environment of the driver's Python.
func (b *builder) pythonVariable(name string) python.Value {
	getenv := b.environmentOf(driverName, b.settings)
	switch {
	case getenv == nil:
		return python.Unknown
	case getenv(name) != "":
		return getenv(name)
	case b.submission.interpreter == nil && among(name, "SPARK_HOME SPARK_CONF_DIR SPARK_ENV_LOADED PYTHONPATH PYSPARK_GATEWAY_PORT"):
		return python.Unknown // spark-submit sets it
	case b.settings.isClusterMode() && texts.HasAnyPrefix(name, "SPARK_", "HADOOP_", "YARN_", "KUBERNETES_", "CONTAINER_", "HOME", "USER", "PWD"):
		return python.Unknown
	case !b.settings.isClusterMode() && b.request.HasVariable(name):
		return ""
	}
	return python.None
}

func among(word, words string) bool { return slices.Contains(strings.Fields(words), word) }

func stepAt(f python.Frame) finding.Step {
	return finding.Step{Where: f.Function, File: f.File, Line: f.Line}
}

func lineOf(f python.Frame) string {
	if f.Line == 0 {
		return f.File
	}
	return fmt.Sprintf("%s:%d", f.File, f.Line)
}

func (b *builder) reportGap(gap python.Gap) {
	at := lineOf(gap.Frame)
	b.report(engine.Draft{
		Rule: uncheckedScript, Certainty: engine.Possible, Subject: at, Incomplete: true, Statement: at + " could not be checked", Detail: gap.Cause,
	}, driverName)
}

func (b *builder) reportUnreadCode(job *pyspark.Job) {
	script := python.Frame{File: b.submission.resource}
	switch {
	case len(job.Gaps) > 0:
	case len(job.Steps) == 0 && len(job.Unread) > 0:
		b.reportGap(python.Gap{Frame: script, Cause: "it was not seen to use Spark, and it calls " + texts.And(job.Unread) + ", whose source was not read"})
	case len(job.Steps) == 0 && b.submission.interpreter != nil:
		b.reportGap(python.Gap{Frame: script, Cause: "it was not seen to start Spark"})
	case len(job.Borrowers) > 0:
		b.report(engine.Draft{
			Rule: uncheckedScript, Certainty: engine.Noteworthy, Subject: job.Borrowers[0], Related: job.Borrowers[1:],
			Statement: script.File + " gives Spark to " + job.Borrowers[0] + ", whose source was not read",
			Detail:    "what that asks of Spark was not checked",
		}, driverName)
	}
}

// checkClassSetting reports a setting that names a class, if that is computed.
func (b *builder) checkClassSetting(s pyspark.Setting) {
	isFileSystem := strings.HasPrefix(strings.TrimPrefix(s.Key, hadoopPrefix), "fs.") && strings.HasSuffix(s.Key, ".impl")
	if (namesClasses(s.Key) || isFileSystem) && texts.IsKnown(s.Key) && !texts.IsKnown(s.Value) && !s.IsUndecided {
		b.reportGap(python.Gap{Frame: s.Frame, Cause: "the name of the class in " + s.Key + " is computed"})
	}
}

// startupOptions has the option for each setting that only the start of the driver's JVM reads.
var startupOptions = map[string]string{packagesKey: "--packages", jarsKey: "--jars", keyOf(driverName, extraClassPath): "--driver-class-path"}

// reportLateSettings is for a script that spark-submit runs, in a JVM that has started already.
func (b *builder) reportLateSettings(job *pyspark.Job) {
	for _, step := range job.Starts() {
		for _, s := range step.Request.(pyspark.Start).Settings {
			option := startupOptions[s.Key]
			lost := b.notSubmitted(s)
			if option == "" || len(lost) == 0 {
				continue
			}
			draft := engine.Draft{
				Rule: lostSubmitOption, Certainty: engine.Possible, Subject: s.Key,
				Statement: lineOf(s.Frame) + " sets " + s.Key + " too late for the driver",
				Detail:    "spark-submit has started the JVM before the script runs",
				Fixes:     []finding.Fix{{Action: "give " + option + " " + strings.Join(lost, ",") + " to spark-submit"}},
			}
			if s.Key == jarsKey {
				draft.Certainty = engine.Noteworthy // the executors still get them, which may be all that is meant
			}
			b.report(draft, driverName)
		}
	}
}

// notSubmitted lists the known jars or packages in a setting that the driver does not have by another way.
func (b *builder) notSubmitted(s pyspark.Setting) []string {
	submitted := slices.Concat(b.settings.list(packagesKey, jarsKey), elementsOf(b.settings.get(keyOf(driverName, extraClassPath))))
	return slices.DeleteFunc(texts.Items(s.Value, ",", strings.TrimSpace), func(item string) bool {
		return !texts.IsKnown(item) || slices.ContainsFunc(submitted, func(other string) bool { return path.Base(other) == path.Base(item) })
	})
}
