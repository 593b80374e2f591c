package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
)

const (
	ruleColumn = 68 // where a headline's certainty and rule start, if the message leaves room
	// Without -v, a finding shows this much.
	maxReachedSteps = 3
	maxRelated      = 3
	maxCommand      = 400
)

const unchecked = "unchecked"

// level is the word that heads a finding.
func level(f finding.Finding) string {
	if f.Incomplete && f.Severity != finding.Error {
		return unchecked
	}
	return string(f.Severity)
}

func (p *page) headline(f finding.Finding) {
	color := map[finding.Severity]style{finding.Error: red, finding.Warning: yellow, finding.Note: bold}[f.Severity]
	label := level(f) + ":"
	message := " " + Safe(f.Message)
	rule := strings.TrimSpace(string(f.Certainty) + " [" + f.Rule + "]")
	column := ruleColumn
	if p.Width > 0 {
		column = min(column, p.Width-len(rule))
	}
	gap := strings.Repeat(" ", max(2, column-twwidth.Width(label+message)))
	p.line(p.paint(color, label) + message + gap + p.paint(faint, rule))
}

func (p *page) finding(f finding.Finding) {
	p.headline(f)
	if last := len(f.Chain) - 1; last >= 0 {
		label := "needed by"
		if f.Throws == "" && f.Chain[last].Jar == "" {
			label = "at" // a line of a file of settings
		}
		p.field(label, p.failingStep(f.Chain[last]))
		p.field("reached", p.route(f.Chain[:last])...)
	}
	if f.Condition != nil {
		p.field("hangs on", p.failingStep(*f.Condition))
	}
	p.prose("cause", f.Cause)
	if more := len(f.Related) - maxRelated; more > 0 && !p.verbose {
		p.prose("also", fmt.Sprintf("%s and %d more", strings.Join(f.Related[:maxRelated], ", "), more))
	} else {
		p.prose("also", strings.Join(f.Related, ", "))
	}
	label := "fix"
	for _, fix := range f.Fixes {
		p.fix(label, fix)
		label = "or"
	}
}

func (p *page) failingStep(step finding.Step) string {
	text := step.Where + place(step)
	if step.Jar != "" && p.verbose {
		text += " in " + step.Jar
	} else if step.Jar != "" {
		text += " in " + jarName(step.Jar)
	}
	if step.Action != "" && p.verbose {
		text += ", which " + step.Action
	}
	return text
}

// jarName drops the folder of a jar. That of a class folder is needed to tell it.
func jarName(path string) string {
	if outer, _, _ := strings.Cut(path, "!/"); jarscan.IsArchiveName(outer) {
		return filepath.Base(outer) + path[len(outer):]
	}
	return path
}

// route spells the steps that lead to a failure. Unless verbose it keeps the first and the last few.
func (p *page) route(steps []finding.Step) []string {
	var lines []string
	for _, step := range steps {
		lines = append(lines, stepText(step))
	}
	if skipped := len(lines) - maxReachedSteps; skipped > 1 && !p.verbose {
		hidden := 0
		shown := "them"
		for _, step := range steps[1 : 1+skipped] {
			hidden += max(step.Omitted, 1)
			if step.Omitted > 0 {
				shown = "some"
			}
		}
		return append([]string{lines[0], fmt.Sprintf("... %d more steps (-v shows %s)", hidden, shown)}, lines[1+skipped:]...)
	}
	return lines
}

func stepText(step finding.Step) string {
	return strings.TrimSpace(step.Where+" "+step.Action) + place(step)
}

func place(step finding.Step) string {
	switch {
	case step.File == "":
		return ""
	case step.Line == 0:
		return " (" + step.File + ")"
	}
	return fmt.Sprintf(" (%s:%d)", step.File, step.Line)
}

func (p *page) fix(label string, fix finding.Fix) {
	if fix.Action != "" {
		p.prose(label, fix.Action)
		label = ""
	}
	switch {
	case len(fix.Command) > maxCommand && !p.verbose && !strings.Contains(fix.Command, "\n"):
		p.field(label, "(-v shows the whole command)")
	case fix.Command != "":
		p.field(label, strings.Split(strings.TrimRight(fix.Command, "\n"), "\n")...)
	}
}
