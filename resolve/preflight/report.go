package preflight

import (
	"cmp"
	"slices"

	"jarscan/resolve"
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
	Findings []resolve.Finding `json:"findings"`
	Ignored  []Ignored         `json:"ignored,omitempty"`
	// Stale lists the ignore entries that matched no finding.
	Stale []Ignore `json:"staleIgnores,omitempty"`
	JVMs  []JVM    `json:"jvms,omitempty"`
}

// Ignored is a finding that an ignore entry has silenced.
type Ignored struct {
	resolve.Finding
	Reason string `json:"reason"`
}

// Fails reports whether a finding, on its own, makes the verdict [Fail].
func (r *Report) Fails(f resolve.Finding) bool {
	return f.Severity == resolve.Error || r.Strict && f.Severity == resolve.Warning && !f.Incomplete
}

// Count is the number of findings of a severity, without those about what was not checked.
func (r *Report) Count(severity resolve.Severity) int {
	count := 0
	for _, f := range r.Findings {
		if f.Severity == severity && (!f.Incomplete || severity == resolve.Error) {
			count++
		}
	}
	return count
}

// sift starts a report: it sets aside the findings that the policy ignores, and orders the rest.
func sift(findings []resolve.Finding, policy Policy) *Report {
	report := &Report{Schema: Schema, Strict: policy.Strict, Findings: []resolve.Finding{}}
	used := make([]bool, len(policy.Ignores))
	var bySubject patternIndex
	for i, entry := range policy.Ignores {
		bySubject.add(i, entry.patterns()...)
	}
	for _, f := range findings {
		var reason string
		for _, i := range bySubject.candidates(f.Subject) {
			if entry := policy.Ignores[i]; entry.covers(f) {
				used[i], reason = true, cmp.Or(reason, entry.Reason, "no reason given")
			}
		}
		if reason != "" {
			report.Ignored = append(report.Ignored, Ignored{withLists(f), reason})
		} else {
			report.Findings = append(report.Findings, f)
		}
	}
	for i, entry := range policy.Ignores {
		if !used[i] {
			report.Stale = append(report.Stale, entry)
		}
	}
	slices.SortStableFunc(report.Findings, func(a, b resolve.Finding) int { return urgency(b) - urgency(a) })
	return report
}

func urgency(f resolve.Finding) int {
	switch {
	case f.Severity == resolve.Error:
		return 3
	case f.Incomplete:
		return 2
	case f.Severity == resolve.Warning:
		return 1
	}
	return 0
}

// finish gives the verdict, and general advice where a finding has no fix.
func (r *Report) finish(against string) {
	r.Against, r.Verdict = against, Pass
	if slices.ContainsFunc(r.Findings, r.Fails) {
		r.Verdict = Fail
	} else if slices.ContainsFunc(r.Findings, func(f resolve.Finding) bool { return f.Incomplete }) {
		r.Verdict = Incomplete
	}
	for i, f := range r.Findings {
		if advice := rules.ByID(f.Rule).Advice; len(f.Fixes) == 0 && advice != "" {
			f.Fixes = []resolve.Fix{{Action: advice}}
		}
		r.Findings[i] = withLists(f)
	}
}

// withLists puts empty lists in place of nil ones, which JSON would show as null.
func withLists(f resolve.Finding) resolve.Finding {
	f.Processes = append([]string{}, f.Processes...)
	f.Chain = append([]resolve.Step{}, f.Chain...)
	f.Fixes = append([]resolve.Fix{}, f.Fixes...)
	return f
}

// subjects lists all that a finding is about.
func subjects(f resolve.Finding) []string { return append([]string{f.Subject}, f.Related...) }
