// Package taskmodel does with a job's classes what the framework does in each JVM. [Tasks.Master],
// [Tasks.MapTask] and [Tasks.ReduceTask] give the roots of those JVMs.
//
// Records do not flow from one task to the next: only their classes do.
package taskmodel

import (
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/fsmodel"
)

type (
	call   = interp.Call
	value  = interp.Value
	object = interp.Object
)

// Tasks serves one JVM.
type Tasks struct {
	// Shuffles says that a mapper was seen to write a record of the right classes. Hand it on from
	// map to reduce tasks, whose input is not judged without it.
	Shuffles bool
	// Unknowns are the jobs and the classes of jobs that could not be worked out.
	Unknowns []Unknown

	configs    *confmodel.Configurations
	fileSystem *fsmodel.FileSystems
}

// Unknown is a job, or with Key set one of its classes, whose name is known only at run time.
type Unknown struct {
	Key string
	At  finding.Step
}

// New makes the model for one JVM.
func New(configs *confmodel.Configurations, fileSystem *fsmodel.FileSystems) *Tasks {
	return &Tasks{configs: configs, fileSystem: fileSystem}
}
