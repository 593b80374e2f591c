package engine

import (
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/texts"
)

// Finding judges the draft and puts it into words. It is the last step, so nothing edits a
// message but to hide a secret.
func (d Draft) Finding() finding.Finding {
	var condition *finding.Step
	if d.Condition != nil {
		condition = &d.Condition.Step
	}
	return finding.Finding{
		Rule:       d.Rule,
		Severity:   d.Severity(),
		Certainty:  d.certainty(),
		Condition:  condition,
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
		return d.Who + " will " + d.Outcome + d.Condition.after(" when ")
	default:
		return d.Who + " may " + d.Outcome + d.Condition.after(" if ")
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
