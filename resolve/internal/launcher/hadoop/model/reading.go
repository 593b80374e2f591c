package model

import (
	"slices"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/link"
)

// Reading is what a driver was seen to do.
type Reading struct {
	Jobs []*job.Job
	// Surplus is the line that submits the first job past [MaxJobs], if any.
	Surplus *finding.Step
	Effects []job.Effect
	// Programs are those that a ProgramDriver knows, and Program the one that it was asked for.
	Programs []Program
	Program  *Program
	// Planned are the functions that it made for a planner, and PlannerLoader is its context loader.
	Planned       []Planned
	PlannerLoader *link.Loader
	// PlansLocally says that the planner's jobs are known to run in local mode.
	PlansLocally bool
	// ShipsUnseen says that it may have given the planner's jobs more jars.
	ShipsUnseen bool
	// Parser is the line that parses generic options, and Options is what it took.
	Parser  *finding.Step
	Options []job.Option
	// Unparsed says that the parser was given arguments that are not known.
	Unparsed bool
	// Quit is where the driver is sure to give up before it has submitted a job.
	Quit *finding.Step
	// Scripts are those that streaming runs.
	Scripts []ShippedScript
	// CalledTools are those of Hadoop's that it runs in its own JVM.
	CalledTools []*tool.Tool
	// UnreadLists are the files of DistCp's sources whose schemes are not known.
	UnreadLists []UnreadList
	// Unconfirmed are the failures that a substitute platform, such as a built-in profile, cannot confirm.
	Unconfirmed []*link.Failure
}

// Program is a name in a ProgramDriver. Class is empty for a name that it does not know.
type Program struct{ Name, Class, Description string }

// Finish completes the reading. Where the driver was seen to submit no job, those that it might are better than none.
func (j *JVM) Finish() {
	j.Jobs = j.control.inOrder(j.Jobs)
	if len(j.Jobs) == 0 && j.Quit == nil && (j.Program == nil || j.Program.Class != "") {
		j.Jobs = j.doubtful
	}
	conditions := make([]*interp.Condition, len(j.Jobs))
	for i, submitted := range j.Jobs {
		conditions[i] = submitted.Condition.Granting(j.isPrecondition)
	}
	for i, submitted := range j.Jobs {
		submitted.Condition = conditions[i]
	}
}

// isPrecondition picks a test for work on which every job hangs, as where a driver stops if its output exists, or if it finds no input.
func (j *JVM) isPrecondition(test *interp.Condition) bool {
	// With options, an early return may be one for help or for a dry run.
	asksForWork := test.Kind == interp.Loop || test.Tests().Class == registry.FileSystemClass || test.IsEarlyReturn() && !j.hasOptions
	return asksForWork && !slices.ContainsFunc(j.Jobs, func(submitted *job.Job) bool { return !submitted.Condition.Includes(test) })
}
