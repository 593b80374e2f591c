package engine

import (
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/texts"
)

// Finding judges the draft and puts it into words. It is the last step, so nothing edits a
// message but to hide a secret.
func (d Draft) Finding() finding.Finding {
	return finding.Finding{
		Rule:       d.Rule,
		Severity:   d.Severity(),
		Subject:    d.Subject,
		Related:    d.Related,
		Throws:     d.Throws,
		Message:    d.message(),
		Cause:      d.cause(),
		Incomplete: d.Incomplete,
		// JSON would show a nil list as null.
		Processes: append([]string{}, d.Processes...),
		Chain:     append([]finding.Step{}, d.Chain...),
		Fixes:     append([]finding.Fix{}, d.Fixes...),
	}
}

func (d Draft) message() string {
	switch {
	case d.Outcome == "":
		return d.Statement
	case d.IsError():
		return d.Who + " will " + d.Outcome
	default:
		return d.Who + " may " + d.Outcome
	}
}

func (d Draft) cause() string {
	clauses := []string{d.Detail}
	for _, cause := range d.Causes {
		clauses = append(clauses, cause.String())
	}
	for _, doubt := range d.Doubts {
		clauses = append(clauses, doubt.Reason)
	}
	return texts.Clauses(clauses...)
}
