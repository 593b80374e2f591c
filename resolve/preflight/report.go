package preflight

import (
	"cmp"
	"slices"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/rules"
)

// Schema is the version of the JSON form of a [Report]. Fields are added without raising it.
const Schema = 1

// Verdict is the outcome of a check.
type Verdict string

// The verdicts. Incomplete means that no error was found, but something that matters was not checked.
const (
	Pass       Verdict = "pass"
	Fail       Verdict = "fail"
	Incomplete Verdict = "incomplete"
)

// Report is the result of a check, as plain data. It holds no secret: see request.Hide.
type Report struct {
	Schema  int     `json:"schema"`
	Verdict Verdict `json:"verdict"`
	// Against names the platform and the Java release.
	Against string `json:"against"`
	// Strict says that warnings fail the check.
	Strict bool `json:"strict,omitempty"`
	// Findings holds errors first, then what was not checked, then warnings and notes.
	Findings []finding.Finding `json:"findings"`
	Ignored  []Ignored         `json:"ignored,omitempty"`
	// Stale lists the ignore entries that matched no finding.
	Stale []Ignore `json:"staleIgnores,omitempty"`
	JVMs  []JVM    `json:"jvms,omitempty"`
}

// Ignored is a finding that an ignore entry has silenced.
type Ignored struct {
	finding.Finding
	Reason string `json:"reason"`
}

// Fails reports whether a finding, on its own, makes the verdict [Fail].
func (r *Report) Fails(f finding.Finding) bool {
	return f.Severity == finding.Error || r.Strict && f.Severity == finding.Warning && !f.Incomplete
}

// Count is the number of findings of a severity, without those about what was not checked.
func (r *Report) Count(severity finding.Severity) int {
	count := 0
	for _, f := range r.Findings {
		if f.Severity == severity && (!f.Incomplete || severity == finding.Error) {
			count++
		}
	}
	return count
}

// sift starts a report: it sets aside the drafts that the policy ignores, and gives the rest in order.
func sift(drafts []engine.Draft, policy Policy) (*Report, []engine.Draft) {
	var kept []engine.Draft
	report := &Report{Schema: Schema, Strict: policy.Strict, Findings: []finding.Finding{}}
	used := make([]bool, len(policy.Ignores))
	var bySubject patternIndex
	for i, entry := range policy.Ignores {
		bySubject.add(i, entry.patterns()...)
	}
	for _, d := range drafts {
		f := d.Finding()
		var reason string
		for _, i := range bySubject.candidates(f.Subject) {
			if entry := policy.Ignores[i]; entry.covers(f) {
				used[i], reason = true, cmp.Or(reason, entry.Reason, "no reason given")
			}
		}
		if reason != "" {
			report.Ignored = append(report.Ignored, Ignored{f, reason})
		} else {
			kept = append(kept, d)
		}
	}
	for i, entry := range policy.Ignores {
		if !used[i] {
			report.Stale = append(report.Stale, entry)
		}
	}
	slices.SortStableFunc(kept, func(a, b engine.Draft) int { return b.Urgency() - a.Urgency() })
	return report, kept
}

// add puts drafts into words.
func (r *Report) add(drafts []engine.Draft) {
	for _, d := range drafts {
		r.Findings = append(r.Findings, d.Finding())
	}
}

// finish gives the verdict, and general advice where a finding has no fix.
func (r *Report) finish(against string) {
	r.Against, r.Verdict = against, Pass
	if slices.ContainsFunc(r.Findings, r.Fails) {
		r.Verdict = Fail
	} else if slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Incomplete }) {
		r.Verdict = Incomplete
	}
	for i, f := range r.Findings {
		if advice := rules.ByID(f.Rule).Advice; len(f.Fixes) == 0 && advice != "" {
			r.Findings[i].Fixes = []finding.Fix{{Action: advice}}
		}
	}
}
