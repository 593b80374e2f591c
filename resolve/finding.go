package resolve

// Severity says how sure a finding is.
type Severity string

// The severities. An error predicts that the launch fails; a warning, that it may.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is one cause of trouble, as plain data.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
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
	// MayCure is set for a gap in a class path that could cure more than an absence, as one ahead of
	// the platform's jars can. It picks those findings.
	MayCure func(*Finding) bool `json:"-"`

	// Need is set where a change of class path might cure the finding.
	Need *Need `json:"-"`
	// AcceptedBy is the first later Java release that takes a refused option, or zero.
	AcceptedBy int `json:"-"`
}

// IsError reports whether the finding predicts that the launch fails.
func (f Finding) IsError() bool { return f.Severity == Error }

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
