package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/finding"
)

// Jobs writes what a jar's drivers configure: a line for each job, and then a table for each.
func (t Terminal) Jobs(w io.Writer, listing *finding.Listing) error {
	t.Width = cmp.Or(t.Width, jobsWidth)
	p := &page{Terminal: t}
	if rows := jobRows(listing.Programs); len(rows) > 0 {
		if err := p.overview([]string{"PROGRAM", "JOB", "MAPPER", "REDUCER", "INPUT", "OUTPUT"}, rows); err != nil {
			return err
		}
		p.line("")
	}
	for _, program := range listing.Programs {
		for _, line := range wrap(Safe(strings.TrimPrefix(program.Name+": "+program.Class, ": ")), p.Width) {
			p.line(p.paint(bold, line))
		}
		if program.Description != "" {
			p.wrapped(program.Description)
		}
		p.wrapped(programSummary(program))
		for i, each := range program.Jobs {
			if err := p.job(i+1, each); err != nil {
				return err
			}
		}
		p.section("The driver itself also:", effectLines(program))
		p.section("Not known:", unknownLines(program))
		p.line("")
	}
	if hidesValues(listing) {
		p.wrapped("A value that may be a secret is given as ***; --show-secrets shows it.")
	}
	p.wrapped("Read against " + listing.Against + ".")
	return p.flush(w)
}

func hidesValues(listing *finding.Listing) bool {
	for _, program := range listing.Programs {
		for _, job := range program.Jobs {
			if slices.ContainsFunc(job.Properties, func(p finding.Property) bool { return p.Hidden }) {
				return true
			}
		}
	}
	return false
}

// jobRows sums up each job. Classes go without their packages.
func jobRows(programs []finding.Program) (rows [][]string) {
	for _, program := range programs {
		for i, job := range program.Jobs {
			class := func(role string) string {
				return cmp.Or(valueOf(job, "Avro "+role, simpleName), valueOf(job, role, simpleName), "default")
			}
			reducer := class("reducer")
			if valueOf(job, "reducers", strings.TrimSpace) == "0" {
				reducer = "none"
			}
			paths, mappers := multipleInputs(job)
			rows = append(rows, []string{
				cmp.Or(program.Name, simpleName(program.Class)), strconv.Itoa(i + 1), cmp.Or(mappers, class("mapper")), reducer,
				cmp.Or(paths, valueOf(job, "input", strings.TrimSpace)), valueOf(job, "output", strings.TrimSpace),
			})
		}
	}
	return rows
}

func multipleInputs(job finding.Job) (paths, mappers string) {
	var allPaths, allMappers []string
	for _, input := range job.Inputs {
		allPaths = append(allPaths, input.Path)
		if input.Mapper != "" {
			allMappers = append(allMappers, simpleName(input.Mapper))
		}
	}
	return strings.Join(allPaths, ","), strings.Join(slices.Compact(allMappers), ",")
}

// valueOf gives all that the property with a role may be, each spelt by a function.
func valueOf(job finding.Job, role string, spell func(string) string) string {
	for _, property := range job.Properties {
		if property.Role == role {
			values := []string{spell(property.Value)}
			for _, other := range property.Others {
				values = append(values, spell(other))
			}
			return strings.Join(values, " or ")
		}
	}
	return ""
}

// simpleName is a class's name without its package and outer classes.
func simpleName(class string) string {
	simple := class[strings.LastIndexByte(class, '.')+1:]
	if inner := simple[strings.LastIndexByte(simple, '$')+1:]; strings.Trim(inner, "0123456789") != "" {
		return inner
	}
	return simple
}

func programSummary(p finding.Program) string {
	options := "It does not parse generic options such as -D and -libjars."
	if p.TakesOptions {
		options = "It parses generic options."
	}
	switch {
	case len(p.Jobs) == 0:
		return "It was not seen to submit a job."
	case p.Arguments < 0:
		return options
	case p.Arguments == 1:
		return options + " It was read with 1 argument."
	default:
		return fmt.Sprintf("%s It was read with %d arguments.", options, p.Arguments)
	}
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
	p.wrapped(fmt.Sprintf("Job %d (%s API), %s by %s (%s)", number, job.API, verb, job.Submitted.Where, lineOf(job.Submitted)))
	var settings []setting
	for _, property := range job.Properties {
		s := setting{key: Safe(property.Key), role: property.Role, place: Safe(lineOf(property.SetAt)), values: []string{Safe(property.Value)}}
		for _, other := range property.Others {
			s.values = append(s.values, "or "+Safe(other))
		}
		if property.Unsure && len(property.Others) == 0 {
			s.values[0] += " (in some runs)"
		}
		settings = append(settings, s)
	}
	return p.settings(settings)
}

func effectLines(p finding.Program) (lines []string) {
	for _, e := range p.Effects {
		lines = append(lines, strings.TrimSpace(e.Action+" "+e.Path)+" ("+lineOf(e.At)+")")
	}
	return lines
}

// unknownLines has a line for each method whose calls were not followed, and then the gaps.
func unknownLines(p finding.Program) (lines []string) {
	var actions []string
	places := map[string][]string{}
	for _, each := range p.Jobs {
		for _, call := range each.Unfollowed {
			if places[call.Action] == nil {
				actions = append(actions, call.Action)
			}
			if !slices.Contains(places[call.Action], lineOf(call)) {
				places[call.Action] = append(places[call.Action], lineOf(call))
			}
		}
	}
	for _, action := range actions {
		lines = append(lines, "the driver "+action+" ("+finding.Abridged(places[action])+"), which may set more")
	}
	return append(lines, p.Gaps...)
}

// section adds lines under a heading, if there are any.
func (p *page) section(heading string, lines []string) {
	if len(lines) > 0 {
		p.line("")
		p.line(heading)
	}
	for i, line := range lines {
		if slices.Contains(lines[:i], line) {
			continue
		}
		margin := "  "
		for _, part := range wrap(Safe(line), p.Width-len(indent)) {
			p.line(margin + part)
			margin = indent
		}
	}
}

// lineOf is a step's place in the source, or its method in a class without line numbers.
func lineOf(step finding.Step) string {
	if step.Line == 0 {
		return step.Where
	}
	return fmt.Sprintf("%s:%d", step.File, step.Line)
}
