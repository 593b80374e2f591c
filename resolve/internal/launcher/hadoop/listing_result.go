package hadoop

import (
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/request"
)

// Result gives the listing as plain data, with its secrets hidden.
func (l *Listing) Result() *finding.Listing {
	result := &finding.Listing{Schema: finding.Schema, Against: l.Against}
	for _, p := range l.Programs {
		program := finding.Program{
			Name: p.Name, Class: p.Class, Description: p.Description, Arguments: p.Arguments, TakesOptions: p.TakesOptions,
			Jobs: []finding.Job{}, Effects: []finding.Effect{}, Gaps: p.Gaps,
		}
		for _, submitted := range p.Jobs {
			program.Jobs = append(program.Jobs, describeJob(submitted))
		}
		for _, e := range p.Effects {
			program.Effects = append(program.Effects, finding.Effect{Action: e.Kind.String(), Path: e.Path.String(), At: e.At})
		}
		result.Programs = append(result.Programs, program)
	}
	return request.Hide(l.Secrets, result)
}

func describeJob(submitted *job.Job) finding.Job {
	result := finding.Job{
		API: submitted.MapAPI().Name, Submitted: submitted.Submitted, Conditional: submitted.Conditional, Repeats: submitted.Repeats,
		Properties: []finding.Property{}, Unfollowed: submitted.Unfollowed,
	}
	for _, s := range submitted.Settings {
		property := finding.Property{
			Key: s.Key, Role: job.RoleOf(s.Key), Value: s.Shown(s.Value), Known: s.Value.Known(), Unsure: s.Unsure, SetAt: s.Origin,
		}
		for _, other := range s.Others {
			property.Others = append(property.Others, s.Shown(other))
		}
		if !s.Implied {
			result.Properties = append(result.Properties, property)
		}
	}
	return result
}
