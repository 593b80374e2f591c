package engine

import (
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"slices"
)

// Certainty is what the code that makes a draft knows of its effect on the launch.
type Certainty uint8

const (
	// Certain trouble makes the launch fail, unless a [Doubt] says otherwise.
	Certain Certainty = iota + 1
	// Possible trouble may make it fail.
	Possible
	// Noteworthy trouble is worth knowing, and not expected to make it fail.
	Noteworthy
)

// Doubt is a reason why certain trouble may not come about.
type Doubt struct {
	Kind DoubtKind
	// Reason is a clause of the finding's cause. It may be empty.
	Reason string
}

// DoubtKind sorts doubts.
type DoubtKind uint8

const (
	// Speculative code is only guessed to run, as a callback that may never come.
	Speculative DoubtKind = iota + 1
	// Conditional code runs only for some data or settings.
	Conditional
	// Optional says that the library which uses a class declares that it can do without.
	Optional
	// WildcardOrder says that the launch fails in only one order of a wildcard's jars.
	WildcardOrder
	// Unseen says that the JVM may find what the check could not read.
	Unseen
	// MaybeUnused says that the trouble lies in something, such as a job, that may never be used. It makes a note.
	MaybeUnused
)

// Severity is the one rule that tells errors from warnings (docs/analysis.md).
func (d Draft) Severity() finding.Severity {
	switch {
	case d.Certainty == Certain && len(d.Doubts) == 0:
		return finding.Error
	case d.Certainty == Noteworthy || slices.ContainsFunc(d.Doubts, func(doubt Doubt) bool { return doubt.Kind == MaybeUnused }):
		return finding.Note
	default:
		return finding.Warning
	}
}

// IsError reports whether the draft predicts that the launch fails.
func (d Draft) IsError() bool { return d.Severity() == finding.Error }

// Urgency orders a report: errors, then what was not checked, then warnings, then notes.
func (d Draft) Urgency() int {
	switch {
	case d.IsError():
		return 3
	case d.Incomplete:
		return 2
	case d.Severity() == finding.Warning:
		return 1
	}
	return 0
}

// likelyEnough allows for a path that crosses two steps which are only likely.
const likelyEnough = interp.Likely * interp.Likely * interp.Sure

// doubtsOf says why a failure that the interpreter has reached may not come about. optional is the
// evidence that the library which has the broken reference can do without the class, or empty.
func doubtsOf(reached *interp.ReachedFailure, inLibraryAPI bool, optional func() string) []Doubt {
	isSure := reached.Own || reached.Likelihood >= interp.Sure
	switch {
	case reached.Unread:
		return []Doubt{{Kind: Unseen}}
	case reached.Speculative:
		return []Doubt{{Speculative, "nothing shows that this code runs"}}
	case isSure && !inLibraryAPI:
		return nil
	}
	if evidence := optional(); evidence != "" {
		return []Doubt{{Optional, evidence}}
	}
	if !isSure && reached.Likelihood < likelyEnough {
		return []Doubt{{Conditional, "whether this code runs depends on data or settings"}}
	}
	return nil
}

// optional quotes the evidence that the library which needs the class can do without it.
func (f processFailure) optional() string {
	user := UserOf(f.ReachedFailure)
	if user == nil {
		return ""
	}
	var holder *jarscan.Source
	if loaded := f.loaded(); loaded != nil {
		holder = loaded.Source
	}
	if evidence := user.Source.Metadata().Optional(f.Class, holder); evidence != "" {
		return user.Source.Label() + " may do without it: " + evidence
	}
	return ""
}
