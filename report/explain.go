package report

import (
	"fmt"
	"io"

	"jarscan/resolve/finding"
)

// maxExplained is how many of a log's failures are shown in full without -v.
const maxExplained = 3

// Explain writes the failures that a log shows, the first cause first.
func (t Terminal) Explain(w io.Writer, e *finding.Explanation, verbose bool) error {
	p := &page{Terminal: t, verbose: verbose}
	shown := len(e.Findings)
	if !verbose {
		shown = min(shown, maxExplained+maxFoldedFindings)
	}
	for i, f := range e.Findings[:shown] {
		if verbose || i < maxExplained && f.Severity == finding.Error {
			p.finding(f)
			p.field("log", sighting(e.Sightings[i]))
			p.line("")
			continue
		}
		p.headline(f)
		if i == shown-1 {
			p.line(p.paint(faint, "-v shows every failure in full"))
			p.line("")
		}
	}
	if e.Damage != "" {
		p.line("The log could not be read to its end: " + Safe(e.Damage) + ".")
	}
	if e.Lead != "" {
		p.line(e.Lead)
	}
	if e.Further > 0 {
		p.line("jarscan check predicts " + counted(e.Further, "error") + " that the log does not show.")
	}
	p.line(p.conclusion(e))
	return p.flush(w)
}

func sighting(s finding.Sighting) string {
	if s.Count > 1 {
		return fmt.Sprintf("line %d, and %s", s.Line, counted(s.Count-1, "repeat"))
	}
	return fmt.Sprintf("line %d", s.Line)
}

func (p *page) conclusion(e *finding.Explanation) string {
	text := p.paint(yellow, "INCOMPLETE:") + " no linkage failure was recognised as the cause; that is no proof of health."
	if e.Verdict == finding.Fail {
		text = p.paint(red, "FAIL:") + " the log shows " + counted(e.Count(finding.Error), "linkage failure") + "."
	}
	if e.LocalMode {
		text += " The job ran in local mode."
	}
	switch {
	case e.Against != "":
		text += " Checked against " + Safe(e.Against) + "."
	case e.Verdict == finding.Fail:
		text += " For exact causes and fixes, add the target: jarscan explain LOG -- COMMAND"
	}
	return text
}
