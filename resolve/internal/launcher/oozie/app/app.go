// Package app reads an Oozie application as the server would, down to the actions that it will start.
//
// [Submitted] works out the job's properties and the local folder from a request. [Read] then
// follows bundles, coordinators and sub-workflows, validates each definition, and gives each action
// its configuration with the expressions evaluated. What only the run can tell stays in a value as
// [el.Unknown]. No jar is opened, and limits.go bounds how far an application may expand.
package app

import (
	"fmt"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/request"
)

// Placeholder is the value of a generated parameter that has yet to be filled in.
const Placeholder = "CHANGE_ME"

// ActionFile holds an action's configuration, in the working folder of its launcher.
const ActionFile = "action.xml"

// Plan is what Oozie makes of a job.
type Plan struct {
	// Actions are those that a run can reach, of all its workflows, in the order in which it does.
	Actions []*Action
	// Drafts are about the definitions and properties.
	Drafts []engine.Draft
	Store  *Store
	// Cut says that the reading ended at a limit.
	Cut bool

	suggestions map[[2]string]string
}

// Workflow is one use of a workflow's definition.
type Workflow struct {
	// Folder holds the definition and lib/.
	Folder Place
	// Properties are the job's, with the defaults applied.
	Properties *conf.Configuration
	// Partial says that the job has further properties, which are not known.
	Partial bool
	// Parent is the workflow whose sub-workflow action started this one, if any.
	Parent *Workflow
}

// Action is an action node as it starts.
type Action struct {
	Name string
	// Body is the element that gives the action's type, with its expressions evaluated.
	Body *document.Node
	// Conf is its configuration from all sources. Each key occurs once, under any of its names.
	Conf     []conf.Property
	Workflow *Workflow
	// Fallback says that only an error transition leads here.
	Fallback bool
	// Partial says that it has further settings, in a file that could not be read.
	Partial bool
}

// Setting returns a property of the action's configuration. Its Key is empty if it is not set.
func (a *Action) Setting(key string) conf.Property {
	key = conf.Canonical(key)
	for _, p := range a.Conf {
		if conf.Canonical(p.Key) == key {
			return p
		}
	}
	return conf.Property{}
}

// Step is a place in the action's definition, for a finding's chain.
func (a *Action) Step(origin conf.Origin, what string) finding.Step {
	return step("action "+a.Name, what, origin)
}

func step(where, what string, origin conf.Origin) finding.Step {
	return finding.Step{Where: where, Action: what, File: origin.File, Line: origin.Line}
}

// Shown is a path or a name as output may show it.
func Shown(text string) string { return strings.ReplaceAll(request.Redact(text), el.Unknown, "${...}") }

// NewDraft states a fact about one place in an application, with at most one fix.
func NewDraft(rule string, certainty engine.Certainty, subject string, at finding.Step, statement, cause, fix string) engine.Draft {
	d := draftAt(rule, certainty, subject, at, cause, fix)
	d.Statement = withPlace(statement, certainty, at)
	return d
}

// Unchecked is [NewDraft] for a part without which the check is incomplete.
func Unchecked(rule, subject string, at finding.Step, statement, cause, fix string) engine.Draft {
	d := NewDraft(rule, engine.Possible, subject, at, statement, cause, fix)
	d.Incomplete = true
	return d
}

// NewPrediction is [NewDraft] for what will or may happen when the job runs.
func NewPrediction(rule string, certainty engine.Certainty, subject string, at finding.Step, who, outcome, cause, fix string) engine.Draft {
	d := draftAt(rule, certainty, subject, at, cause, fix)
	d.Who = Shown(who)
	d.Outcome = withPlace(outcome, certainty, at)
	return d
}

func draftAt(rule string, certainty engine.Certainty, subject string, at finding.Step, cause, fix string) engine.Draft {
	d := engine.Draft{Rule: rule, Certainty: certainty, Subject: Shown(subject), Chain: []finding.Step{at}, Detail: Shown(cause)}
	if fix != "" {
		d.Fixes = []finding.Fix{{Action: Shown(fix)}}
	}
	return d
}

// withPlace ends the message of a warning with its file and line, since a report leaves its chain out.
func withPlace(message string, certainty engine.Certainty, at finding.Step) string {
	if certainty == engine.Certain || at.Line == 0 || at.File == "" {
		return Shown(message)
	}
	return Shown(message) + ", at " + Shown(conf.Origin{File: at.File, Line: at.Line}.String())
}

func (p *Plan) report(rule string, certainty engine.Certainty, subject string, at finding.Step, message, cause, fix string) {
	p.Drafts = append(p.Drafts, NewDraft(rule, certainty, subject, at, message, cause, fix))
}

// predict reports what Oozie will or may do.
func (p *Plan) predict(rule string, certainty engine.Certainty, subject string, at finding.Step, outcome, cause, fix string) {
	p.Drafts = append(p.Drafts, NewPrediction(rule, certainty, subject, at, "Oozie", outcome, cause, fix))
}

// refuse reports something for which Oozie does not take a definition.
func (p *Plan) refuse(rule, code, subject string, at finding.Step, cause, fix string) {
	p.refusal(rule, engine.Certain, code, subject, at, cause, fix)
}

// refusal is [Plan.refuse] with any certainty. Its message names the file, so no place is added.
func (p *Plan) refusal(rule string, certainty engine.Certainty, code, subject string, at finding.Step, cause, fix string) {
	d := draftAt(rule, certainty, subject, at, cause, fix)
	d.Who = "Oozie"
	d.Outcome = Shown(fmt.Sprintf("refuse %s (%s)", at.File, code))
	p.Drafts = append(p.Drafts, d)
}
