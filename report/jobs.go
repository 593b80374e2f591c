package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"jarscan/resolve/finding"
)

// Jobs writes what a jar's drivers configure: a table for each job.
func (t Terminal) Jobs(w io.Writer, listing *finding.Listing) error {
	p := &page{Terminal: t}
	for _, program := range listing.Programs {
		p.line(p.paint(bold, Safe(strings.TrimPrefix(program.Name+": "+program.Class, ": "))))
		for _, line := range slices.DeleteFunc([]string{program.Description, programSummary(program)}, func(s string) bool { return s == "" }) {
			p.line(Safe(line))
		}
		for i, each := range program.Jobs {
			if err := p.job(i+1, each); err != nil {
				return err
			}
		}
		p.section("The driver itself also:", effectLines(program))
		p.section("Not known:", unknownLines(program))
		p.line("")
	}
	p.line("Read against " + Safe(listing.Against) + ".")
	return p.flush(w)
}

func programSummary(p finding.Program) string {
	options := "It does not parse generic options such as -D and -libjars."
	if p.TakesOptions {
		options = "It parses generic options."
	}
	if len(p.Jobs) == 0 {
		return "It was not seen to submit a job."
	}
	if p.Arguments < 0 {
		return options
	}
	return fmt.Sprintf("%s Arguments that it was read with: %d.", options, p.Arguments)
}

func (p *page) job(number int, job finding.Job) error {
	verb := "submitted"
	if job.Conditional {
		verb = "submitted in some runs"
	}
	if job.Repeats {
		verb = "submitted any number of times"
	}
	p.line("")
	p.line(Safe(fmt.Sprintf("Job %d (%s API), %s by %s (%s)", number, job.API, verb, job.Submitted.Where, lineOf(job.Submitted))))
	var rows [][]string
	for _, property := range job.Properties {
		value := strings.Join(append([]string{property.Value}, property.Others...), " or ")
		if property.Unsure && len(property.Others) == 0 {
			value += " (in some runs)"
		}
		rows = append(rows, []string{property.Key, value, property.Role, lineOf(property.SetAt)})
	}
	return p.table(&p.text, []string{"PROPERTY", "VALUE", "ROLE", "SET AT"}, rows)
}

func effectLines(p finding.Program) (lines []string) {
	for _, e := range p.Effects {
		lines = append(lines, strings.TrimSpace(e.Action+" "+e.Path)+" ("+lineOf(e.At)+")")
	}
	return lines
}

func unknownLines(p finding.Program) (lines []string) {
	for _, each := range p.Jobs {
		for _, call := range each.Unfollowed {
			lines = append(lines, "the driver "+call.Action+" ("+lineOf(call)+"), which may set more")
		}
	}
	return append(lines, p.Gaps...)
}

// section adds lines under a heading, if there are any.
func (p *page) section(heading string, lines []string) {
	if len(lines) > 0 {
		p.line("")
		p.line(heading)
	}
	for _, line := range slices.Compact(lines) {
		p.line("  " + Safe(line))
	}
}

// lineOf is a step's place in the source, or its method in a class without line numbers.
func lineOf(step finding.Step) string {
	if step.Line == 0 {
		return step.Where
	}
	return fmt.Sprintf("%s:%d", step.File, step.Line)
}
