package model

import (
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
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
	// Parser is the line that parses generic options, and Options is what it took.
	Parser  *finding.Step
	Options []job.Option
	// Unparsed says that the parser was given arguments that are not known.
	Unparsed bool
	// Quit is where the driver is sure to give up before it has submitted a job.
	Quit *finding.Step
	// Unknowns are the jobs and the classes of jobs that could not be worked out.
	Unknowns []Unknown
	// Doubts are the failures that a stand-in platform cannot confirm.
	Doubts []*link.Failure
}

// Program is a name in a ProgramDriver. Class is empty for a name that it does not know.
type Program struct{ Name, Class, Description string }

// Unknown is a job, or with Key set one of its classes, whose name is known only at run time.
type Unknown struct {
	Key string
	At  finding.Step
}

// counts reports whether what a call does belongs in the reading: it is neither a guess, nor on a
// rare path, nor in a run that tries another order of a wildcard.
func counts(c *call) bool {
	return !c.Stopped() && !c.IsSpeculative() && c.Likelihood() > 0 && !isReordered(c)
}

// isReordered reports whether this run only tries another order of a wildcard's jars.
func isReordered(c *call) bool { return c.VM().Swap != link.Contest{} }

// Finish completes the reading. Where the driver was seen to submit no job, those that it might are better than none.
func (j *JVM) Finish() {
	if len(j.Jobs) == 0 && j.Quit == nil && (j.Program == nil || j.Program.Class != "") {
		j.Jobs = j.doubtful
	}
}
