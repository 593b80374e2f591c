package generate

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/oozie/app"
)

// warn notes a difference from the driver with which the jobs still give the same result.
func (g *generator) warn(format string, args ...any) {
	g.addCaveat(finding.Step{}, fmt.Sprintf(format, args...), false)
}

// lack notes something for want of which the workflow may do another job than the driver.
func (g *generator) lack(at finding.Step, format string, args ...any) {
	g.addCaveat(at, fmt.Sprintf(format, args...), true)
}

func (g *generator) addCaveat(at finding.Step, text string, incomplete bool) {
	g.result.Incomplete = g.result.Incomplete || incomplete
	caveat := finding.Caveat{Text: app.Shown(text), File: at.File, Line: at.Line, Incomplete: incomplete}
	if !slices.ContainsFunc(g.result.Caveats, func(c finding.Caveat) bool { return c.Text == caveat.Text }) {
		g.result.Caveats = append(g.result.Caveats, caveat)
	}
}

func (g *generator) warnOfJob(name string, j *job.Job) {
	switch {
	case j.Repeats:
		g.lack(j.Submitted, "the driver submits a job in a loop; the workflow runs each action once")
	case j.Conditional || j.Doubtful:
		g.addCaveat(j.Submitted, "the driver decides at run time whether to submit a job; the workflow runs every action", len(g.program.Jobs) > 1)
	}
	if j.Partial && len(j.Unfollowed) == 0 {
		g.lack(j.Submitted, "action %s may lack settings: its configuration comes from a file or from code that could not be read", name)
	}
	for _, call := range j.Unfollowed {
		g.lack(call, "settings may be missing: the driver %s in a way that could not be followed", call.Action)
	}
}

func (g *generator) warnOfEffects() {
	for _, effect := range g.program.Effects {
		what := strings.TrimSpace(effect.Kind.String() + " " + g.describePath(effect.Path))
		when := "before"
		if effect.After > 0 {
			when = "after"
		}
		which := "the job"
		if len(g.program.Jobs) > 1 {
			which = fmt.Sprintf("job %d", max(effect.After, 1))
		}
		isNeeded := effect.Kind == job.Writes
		holdsPath := func(input job.Text) bool { return isWithin(effect.Path, input) }
		if isNeeded && slices.ContainsFunc(inputsOf(g.program.Jobs...), holdsPath) {
			what = "writes its own input"
			isNeeded = g.Args != nil || effect.After > 0 // otherwise the first input is the user's to choose
		}
		g.addCaveat(effect.At, fmt.Sprintf("the driver %s %s %s, which a map-reduce action will not do", what, when, which), isNeeded)
	}
}

// describePath spells a path by the parameter that it lies under, if there is one.
func (g *generator) describePath(path job.Text) string {
	for _, folder := range g.parameters.paths {
		if below, found := strings.CutPrefix(string(path), string(folder)); found && (below == "" || below[0] == '/') {
			return g.parameters.byText[folder].reference() + job.Text(below).String()
		}
	}
	if isComputed(path) {
		return "a path that it works out"
	}
	return path.String()
}

// isComputed reports whether a text has a hole that none of the program's arguments fills.
func isComputed(text job.Text) bool {
	return slices.ContainsFunc(text.Parts(), func(p job.Part) bool { return p.Hole != "" && p.Argument < 0 })
}

// warnOfGuesses lists the parameters whose values stand in for ones that could not be carried over.
func (g *generator) warnOfGuesses() {
	for _, p := range g.parameters.all {
		switch {
		case p.isGuess && p.Needed:
			g.result.Incomplete = true // it is listed among those to fill in
		case p.isGuess:
			g.lack(finding.Step{}, "%s is a guess: %s", p.Name, p.Meaning)
		}
	}
}
