// Package finding holds the results of jarscan's commands, as plain data. It analyses nothing, so
// a program that only reads or renders results needs no other package. Package preflight makes them:
//
//   - check gives a [Report], why a [Whereabouts], and explain an [Explanation]. Each holds [Finding] values.
//   - conflicts gives [Conflicts], jobs a [Listing], snapshot a [Snapshot], and oozie an [Application].
package finding

import (
	"cmp"
	"slices"
)

// Severity says what a finding means for the verdict.
type Severity string

// The severities. An error predicts that the launch fails; a warning, that it may.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Compare orders severities, the gravest first.
func (s Severity) Compare(other Severity) int {
	order := []Severity{Error, Warning, Note}
	return cmp.Compare(slices.Index(order, s), slices.Index(order, other))
}

// Certainty says what a finding rests on.
type Certainty string

const (
	// Certain says that every run gets there. It makes an error.
	Certain Certainty = "certain"
	// Likely says that a run on ordinary input gets there. It makes an error.
	Likely Certainty = "likely"
	// Possible says that it hangs on something that could not be decided.
	Possible Certainty = "possible"
	// Unreached says that no way there was seen, but the launch uses the code around a broken reference.
	Unreached Certainty = "unreached"
)

// Finding is one cause of trouble.
type Finding struct {
	Rule      string    `json:"rule"`
	Severity  Severity  `json:"severity"`
	Certainty Certainty `json:"certainty,omitempty"`
	// Condition is the line on which a likely or possible failure hangs, if there is one.
	Condition *Step `json:"condition,omitempty"`
	// Subject is what is missing or wrong, never its user: a binary name, a member, or a path,
	// option or name as the user wrote it.
	Subject string `json:"subject"`
	// Throws is the binary name of what the JVM will throw, if that is known.
	Throws    string   `json:"throws,omitempty"`
	Processes []string `json:"processes"`
	Message   string   `json:"message"`
	Cause     string   `json:"cause"`
	// Chain leads from the entry point to the code that fails.
	Chain []Step `json:"chain"`
	Fixes []Fix  `json:"fixes"`
	// Related lists further subjects that have the same cause.
	Related []string `json:"related,omitempty"`
	// Incomplete marks something that matters and could not be checked. It rules out a pass.
	Incomplete bool `json:"incomplete,omitempty"`
}

// IsError reports whether the finding predicts that the launch fails.
func (f Finding) IsError() bool { return f.Severity == Error }

// Subjects lists all that the finding is about.
func (f Finding) Subjects() []string { return append([]string{f.Subject}, f.Related...) }

// Step is a place in a chain: in code, or in a file of settings.
type Step struct {
	// Where is a method (a.B.run), a class, or a node of a workflow.
	Where string `json:"where"`
	// Action reads after Where: "calls a.C.go", "sets it as the mapper".
	Action string `json:"action,omitempty"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Jar    string `json:"jar,omitempty"`
	// Omitted is set on a step that stands for the middle of a very long chain: so many are left out.
	Omitted int `json:"omitted,omitempty"`
}

// Fix is one way to cure a finding. A finding's fixes are alternatives.
type Fix struct {
	// Action says what to do: "put text.jar in lib/ inside job.jar".
	Action string `json:"action"`
	// Command is a line to run instead, or source code to write, if there is one.
	Command string `json:"command,omitempty"`
	// Checked says that the fix was applied to the model, and cured the finding with no new error.
	Checked bool `json:"checked"`
}
