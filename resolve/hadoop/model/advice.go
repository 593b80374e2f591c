package model

import (
	"fmt"

	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/link"
)

// Advice is the cure for one of Hadoop's own failures.
type Advice struct {
	// Says is the gist of the exception's message, where the failure's subject is not.
	Says string
	Fix  finding.Fix
	// Settings are what the fix comes to, if it can be tried on the model.
	Settings []job.Setting
}

func advise(action string) Advice { return Advice{Fix: finding.Fix{Action: action}} }

func (a Advice) saying(format string, args ...any) Advice {
	a.Says = fmt.Sprintf(format, args...)
	return a
}

// fail raises one of Hadoop's own failures. Its Class names no class, and only keeps unlike failures apart.
func (j *JVM) fail(c *call, failure link.Failure, advice Advice) {
	failure.Class = failure.Detail
	failure.Extra = advice
	c.Fail(&failure)
}

// setAt says where a setting was made, for a sentence.
func setAt(setting job.Setting) string {
	switch origin := setting.Origin; {
	case origin.Line > 0:
		return fmt.Sprintf(" (set at %s:%d)", origin.File, origin.Line)
	case origin.Where == commandLine:
		return " (set on " + commandLine + ")"
	default:
		return ""
	}
}
