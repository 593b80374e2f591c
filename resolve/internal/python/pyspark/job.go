// Package pyspark lists what a Python script asks of Spark's JVM.
//
// [Read] evaluates the script with models of PySpark's API, and gives each request as a [Step]. It
// knows no class path: the Spark launcher plays the steps to its model of a session.
//
// Any text in a step may have an unresolved part. Where such a part is a name that decides which
// class is loaded, the job also has a gap.
package pyspark

import (
	"fmt"

	"jarscan/resolve/internal/python"
)

// Job is what a script does with Spark.
type Job struct {
	Steps []*Step
	python.Result
	// Borrowers names the code that is not read, and is given the session or its settings.
	Borrowers []string
}

// A Step is one request, at a place in the script.
type Step struct {
	python.Place
	// Request is one of the types that follow.
	Request any
	// NeedsSource says that no run ends well without the format of an [Access], whatever the step hangs on.
	NeedsSource bool
	isVital     bool
	digest      string
}

// Data is a DataFrame's lineage: the steps that read what it is made of.
type Data []*Step

type (
	// Start makes a SparkContext or a session, or gets the one that there is.
	Start struct {
		Settings  []Setting
		IsSession bool
		// Environment has the variables that the script has set, which a JVM that it starts inherits.
		Environment map[string]string
	}
	// Setting is a key and its value. Those for Hadoop's Configuration start with "spark.hadoop.".
	Setting struct {
		Key, Value string
		// IsUndecided says that its value is unresolved only because runs differ in it.
		IsUndecided bool
		// Frame is where it is given.
		python.Frame
	}
	// Access is a read or a write of a data source, or of a table.
	Access struct {
		Writes, Streams, HasSchema bool
		// Format is empty for Spark's default. It is never unresolved.
		Format, SaveMode string
		Options          map[string]string
		Paths            []string
		// Table is empty unless one is used. Creates says that it need not exist, and IsV2 that writeTo names it.
		Table         string
		Creates, IsV2 bool
		Data          Data
	}
	// SQL runs a statement.
	SQL struct{ Text string }
	// View gives a DataFrame a name for SQL.
	View struct {
		Name string
		Data Data
	}
	// Action computes a DataFrame.
	Action struct{ Data Data }
	// Path is one that an RDD or a FileSystem uses.
	Path struct {
		Text   string
		Writes bool
	}
	// AddJar ships a jar to the executors.
	AddJar struct{ Path string }
	// JavaFunction registers a UDF by the name of its class.
	JavaFunction struct{ Name, Class string }
	// Source registers a data source that is written in Python.
	Source struct{ Name string }
	// Class is one that Spark loads by name, for the method that is called.
	Class struct{ Name, Method string }
	// JavaCall is a call through py4j.
	JavaCall struct {
		// On is the call whose result has the method Name. If it is nil, Name is dotted, and starts with a class.
		On   *Step
		Name string
		// Imports are those of java_import, each a class or a package with ".*".
		Imports []string
		// Arguments holds a string, a bool, the [*Step] of another call, or nil. It is nil if they cannot be counted.
		Arguments []any
	}
)

// Spark is what a script can ask of the launch. Each answer is "" if there is none.
type Spark struct {
	// Setting gives the value that one has before the script runs.
	Setting func(key string) string
	Version func() string
}

// Read evaluates a script.
func Read(launch python.Launch, spark Spark) *Job {
	job := read(launch, spark, nil)
	job.findVital(launch, spark)
	return job
}

func read(launch python.Launch, spark Spark, t *trial) *Job {
	job := &Job{}
	job.Result = python.Run(launch, func(m *python.Machine) python.Library { return newLibrary(m, job, spark, t) })
	return job
}

// Starts lists the steps that may start Spark: the first, and the others up to one that every run takes.
func (j *Job) Starts() (starts []*Step) {
	for _, step := range j.Steps {
		if _, isStart := step.Request.(Start); isStart {
			if starts = append(starts, step); step.Condition() == nil {
				break
			}
		}
	}
	return starts
}

const maxSteps = 20_000

// request adds a step at the call that is being made.
func (l *library) request(request any) *Step {
	step := &Step{Place: l.Here(), Request: request}
	if _, isStart := request.(Start); l.trial != nil && l.trial.takes(step) {
		l.Fail()
	} else if mayFail(request) && !isStart {
		l.MayThrow()
	}
	if len(l.job.Steps) < maxSteps {
		l.job.Steps = append(l.job.Steps, step)
	} else if len(l.job.Gaps) == 0 {
		l.Gap(fmt.Sprintf("it asks more of Spark than the limit of %d requests", maxSteps))
	}
	return step
}
