package report

import (
	"io"

	"jarscan/resolve/finding"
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
		Submitted   finding.Step   `json:"submitted"`
		Conditional bool           `json:"conditional,omitempty"`
		Repeats     bool           `json:"repeats,omitempty"`
		Properties  []propertyView `json:"properties"`
		Unfollowed  []finding.Step `json:"unfollowed,omitempty"`
	}
	propertyView struct {
		Key    string       `json:"key"`
		Role   string       `json:"role,omitempty"`
		Value  string       `json:"value"`
		Known  bool         `json:"known"`
		Others []string     `json:"others,omitempty"`
		Unsure bool         `json:"unsure,omitempty"`
		SetAt  finding.Step `json:"setAt"`
	}
	effectView struct {
		Action string       `json:"action"`
		Path   string       `json:"path,omitempty"`
		At     finding.Step `json:"at"`
	}
)

func viewListing(listing *hadoop.Listing) listingView {
	view := listingView{Schema: 1, Against: listing.Against}
	for _, p := range listing.Programs {
		program := programView{
			Name: p.Name, Class: p.Class, Description: p.Description, Arguments: p.Arguments, TakesOptions: p.TakesOptions,
			Jobs: []jobView{}, Effects: []effectView{}, Gaps: p.Gaps,
		}
		for _, submitted := range p.Jobs {
			program.Jobs = append(program.Jobs, viewJob(submitted))
		}
		for _, e := range p.Effects {
			program.Effects = append(program.Effects, effectView{e.Action, e.Path.String(), e.At})
		}
		view.Programs = append(view.Programs, program)
	}
	return request.Hide(listing.Secrets, view)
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
