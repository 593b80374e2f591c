package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"jarscan/resolve"
	"jarscan/resolve/hadoop"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/request"
)

// The types below are the JSON of the jobs command. Each value in them is fit to be shown.
type (
	listingView struct {
		Schema   int           `json:"schema"`
		Programs []programView `json:"programs"`
		Against  string        `json:"against"`
	}
	programView struct {
		Name         string       `json:"name,omitempty"`
		Class        string       `json:"class"`
		Description  string       `json:"description,omitempty"`
		Arguments    int          `json:"arguments"`
		TakesOptions bool         `json:"takesOptions"`
		Jobs         []jobView    `json:"jobs"`
		Effects      []effectView `json:"effects"`
		Gaps         []string     `json:"gaps,omitempty"`
	}
	jobView struct {
		API         string         `json:"api"`
		Submitted   resolve.Step   `json:"submitted"`
		Conditional bool           `json:"conditional,omitempty"`
		Repeats     bool           `json:"repeats,omitempty"`
		Properties  []propertyView `json:"properties"`
		Unfollowed  []resolve.Step `json:"unfollowed,omitempty"`
	}
	propertyView struct {
		Key    string       `json:"key"`
		Role   string       `json:"role,omitempty"`
		Value  string       `json:"value"`
		Known  bool         `json:"known"`
		Others []string     `json:"others,omitempty"`
		Unsure bool         `json:"unsure,omitempty"`
		SetAt  resolve.Step `json:"setAt"`
	}
	effectView struct {
		Action string       `json:"action"`
		Path   string       `json:"path,omitempty"`
		At     resolve.Step `json:"at"`
	}
)

func viewListing(listing *hadoop.Listing) listingView {
	view := listingView{Schema: 1, Against: listing.Against}
	for _, p := range listing.Programs {
		program := programView{
			Name: p.Name, Class: p.Class, Description: request.Redact(p.Description), Arguments: p.Arguments, TakesOptions: p.TakesOptions,
			Jobs: []jobView{}, Effects: []effectView{}, Gaps: p.Gaps,
		}
		for _, submitted := range p.Jobs {
			program.Jobs = append(program.Jobs, viewJob(submitted))
		}
		for _, e := range p.Effects {
			program.Effects = append(program.Effects, effectView{e.Action, request.Redact(e.Path.String()), e.At})
		}
		view.Programs = append(view.Programs, program)
	}
	return view
}

func viewJob(submitted *job.Job) jobView {
	view := jobView{
		API: submitted.MapAPI().Name, Submitted: submitted.Submitted, Conditional: submitted.Conditional, Repeats: submitted.Repeats,
		Properties: []propertyView{}, Unfollowed: submitted.Unfollowed,
	}
	for _, s := range submitted.Settings {
		property := propertyView{
			Key: s.Key, Role: job.RoleOf(s.Key), Value: s.Shown(s.Value), Known: s.Value.Known(), Unsure: s.Unsure, SetAt: s.Origin,
		}
		for _, other := range s.Others {
			property.Others = append(property.Others, s.Shown(other))
		}
		if !s.Implied {
			view.Properties = append(view.Properties, property)
		}
	}
	return view
}

// JobsJSON writes what a jar's drivers configure, as JSON.
func JobsJSON(w io.Writer, listing *hadoop.Listing) error { return JSON(w, viewListing(listing)) }

// Jobs writes what a jar's drivers configure: a table for each job.
func (t Terminal) Jobs(w io.Writer, listing *hadoop.Listing) error {
	var text strings.Builder
	for _, program := range viewListing(listing).Programs {
		fmt.Fprintln(&text, t.paint(bold, Safe(strings.TrimPrefix(program.Name+": "+program.Class, ": "))))
		for _, line := range slices.DeleteFunc([]string{program.Description, program.summary()}, func(s string) bool { return s == "" }) {
			fmt.Fprintln(&text, Safe(line))
		}
		for i, each := range program.Jobs {
			if err := t.jobTable(&text, i+1, each); err != nil {
				return err
			}
		}
		program.writeAsides(&text)
		fmt.Fprintln(&text)
	}
	fmt.Fprintf(&text, "Read against %s.\n", Safe(listing.Against))
	_, err := io.WriteString(w, text.String())
	return err
}

func (p programView) summary() string {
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

func (t Terminal) jobTable(text *strings.Builder, number int, view jobView) error {
	verb := "submitted"
	if view.Conditional {
		verb = "submitted in some runs"
	}
	if view.Repeats {
		verb = "submitted any number of times"
	}
	fmt.Fprintf(text, "\nJob %d (%s API), %s by %s\n", number, view.API, verb, Safe(view.Submitted.Where+" ("+lineOf(view.Submitted)+")"))
	var rows [][]string
	for _, p := range view.Properties {
		value := strings.Join(append([]string{p.Value}, p.Others...), " or ")
		if p.Unsure && len(p.Others) == 0 {
			value += " (in some runs)"
		}
		rows = append(rows, []string{p.Key, value, p.Role, lineOf(p.SetAt)})
	}
	return t.Table(text, []string{"PROPERTY", "VALUE", "ROLE", "SET AT"}, rows)
}

func (p programView) writeAsides(text *strings.Builder) {
	var effects, gaps []string
	for _, e := range p.Effects {
		effects = append(effects, strings.TrimSpace(e.Action+" "+e.Path)+" ("+lineOf(e.At)+")")
	}
	for _, each := range p.Jobs {
		for _, call := range each.Unfollowed {
			gaps = append(gaps, "the driver "+call.Action+" ("+lineOf(call)+"), which may set more")
		}
	}
	for i, lines := range [][]string{effects, append(gaps, p.Gaps...)} {
		if len(lines) > 0 {
			fmt.Fprintf(text, "\n%s\n", [...]string{"The driver itself also:", "Not known:"}[i])
		}
		for _, line := range slices.Compact(lines) {
			fmt.Fprintln(text, "  "+Safe(request.Redact(line)))
		}
	}
}

// lineOf is a step's place in the source, or its method in a class without line numbers.
func lineOf(step resolve.Step) string {
	if step.Line == 0 {
		return step.Where
	}
	return fmt.Sprintf("%s:%d", step.File, step.Line)
}
