// Package failures holds the failures of Hadoop's own checks, such as of key types. They are raised
// as link failures, so that handlers and likelihood apply to them too.
package failures

import (
	"fmt"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/link"
)

// Advice is the fix for one of Hadoop's own failures.
type Advice struct {
	// Says is the gist of the exception's message, where the failure's subject is not.
	Says string
	Fix  finding.Fix
	// Settings are what the fix comes to, if it can be tried on the model.
	Settings []job.Setting
}

// Advise makes advice that cannot be tried.
func Advise(action string) Advice { return Advice{Fix: finding.Fix{Action: action}} }

// Saying sets Says.
func (a Advice) Saying(format string, args ...any) Advice {
	a.Says = fmt.Sprintf(format, args...)
	return a
}

// Place tells apart two failures of one kind and subject. It is their [link.Failure.Scope].
type Place struct {
	// Key is the setting at fault, and Origin the line that made it.
	Key    string
	Origin finding.Step
	// Actor is the internal name of the mapper or reducer, if one is involved.
	Actor string
}

// Raise throws one of Hadoop's own failures, with its advice as the Extra.
func Raise(c *interp.Call, failure link.Failure, advice Advice) {
	failure.Extra = advice
	c.Fail(&failure)
}

// SetAt says where a setting was made, for a sentence.
func SetAt(setting job.Setting) string {
	switch origin := setting.Origin; {
	case origin.Line > 0:
		return fmt.Sprintf(" (set at %s:%d)", origin.File, origin.Line)
	case origin.Where == names.CommandLine:
		return " (set on " + names.CommandLine + ")"
	default:
		return ""
	}
}
