package engine

import (
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
	"jarscan/resolve/rules"
)

func TestSeverityAndWording(t *testing.T) {
	doubt := []Doubt{{Conditional, "it hangs on a flag"}}
	for _, test := range []struct {
		certainty      Certainty
		doubts         []Doubt
		severity       finding.Severity
		message, cause string
	}{
		{Certain, nil, finding.Error, "tasks will not start", "a detail; a cause"},
		{Certain, doubt, finding.Warning, "tasks may not start", "a detail; a cause; it hangs on a flag"},
		{Certain, []Doubt{{Kind: Unseen}}, finding.Warning, "tasks may not start", "a detail; a cause"},
		{Certain, []Doubt{{Kind: MaybeUnused}}, finding.Note, "tasks may not start", "a detail; a cause"},
		{Likely, nil, finding.Error, "tasks will not start", "a detail; a cause"},
		{Unreached, nil, finding.Warning, "tasks may not start", "a detail; a cause"},
		{Possible, nil, finding.Warning, "tasks may not start", "a detail; a cause"},
		{Noteworthy, doubt, finding.Note, "tasks may not start", "a detail; a cause; it hangs on a flag"},
	} {
		got := Draft{
			Certainty: test.certainty, Doubts: test.doubts,
			Who: "tasks", Outcome: "not start", Detail: "a detail", Causes: []Cause{Text("a cause")},
		}.Finding()
		if got.Severity != test.severity || got.Message != test.message || got.Cause != test.cause {
			t.Errorf("%+v: got %s: %s; %s", test, got.Severity, got.Message, got.Cause)
		}
	}
}

func TestJudge(t *testing.T) {
	likely, open := &interp.Condition{Kind: interp.OnRecord}, &interp.Condition{Kind: interp.Branch}
	for name, test := range map[string]struct {
		condition                                              *interp.Condition
		own, speculative, unread, optional, remote, libraryAPI bool
		certainty                                              finding.Certainty
		severity                                               finding.Severity
	}{
		"on every run":                    {certainty: finding.Certain, severity: finding.Error},
		"on every run, though optional":   {optional: true, certainty: finding.Certain, severity: finding.Error},
		"on a record":                     {condition: likely, certainty: finding.Likely, severity: finding.Error},
		"likely, but optional":            {condition: likely, optional: true, certainty: finding.Possible, severity: finding.Warning},
		"likely, in the user's own code":  {condition: likely, own: true, optional: true, certainty: finding.Likely, severity: finding.Error},
		"behind a branch":                 {condition: open, certainty: finding.Possible, severity: finding.Warning},
		"behind a branch of the user's":   {condition: open, own: true, certainty: finding.Possible, severity: finding.Warning},
		"remote":                          {condition: open, remote: true, certainty: finding.Possible, severity: finding.Warning},
		"remote and optional":             {condition: open, remote: true, optional: true, certainty: finding.Possible, severity: finding.Note},
		"a guess":                         {own: true, speculative: true, certainty: finding.Possible, severity: finding.Warning},
		"in a class that was not read":    {own: true, unread: true, certainty: finding.Possible, severity: finding.Warning},
		"in a library's API":              {own: true, libraryAPI: true, certainty: finding.Certain, severity: finding.Error},
		"in a library's API and optional": {own: true, libraryAPI: true, optional: true, certainty: finding.Possible, severity: finding.Warning},
	} {
		reached := &interp.ReachedFailure{
			Failure: &link.Failure{Unread: test.unread}, Condition: test.condition, Likelihood: 0.5, Own: test.own, Speculative: test.speculative,
		}
		if test.remote {
			reached.Likelihood = 0.01
		}
		var d Draft
		d.Certainty, d.Doubts = judge(reached, test.libraryAPI, func() string { return map[bool]string{true: "its POM says so"}[test.optional] })
		if got := d.Finding(); got.Certainty != test.certainty || got.Severity != test.severity {
			t.Errorf("%s: got %s, %s", name, got.Certainty, got.Severity)
		}
	}
}

var (
	unseenGap   = rules.Define("test-unseen", rules.Rule{Gap: rules.Unseen})
	unusableGap = rules.Define("test-unusable", rules.Rule{Gap: rules.Unusable})
	damagedGap  = rules.Define("test-damaged", rules.Rule{Gap: rules.Damaged})
)

func TestWeighGaps(t *testing.T) {
	for name, test := range map[string]struct {
		gap, in  string
		cause    Cause
		severity finding.Severity
		named    bool
	}{
		"a jar that the JVM may read":    {unseenGap, "map", Absent{}, finding.Warning, true},
		"a jar that the JVM cannot read": {unusableGap, "map", Absent{}, finding.Error, true},
		"a gap in another process":       {unseenGap, "client", Absent{}, finding.Error, false},
		"a misspelt name":                {unusableGap, "map", Misspelt{"a.B"}, finding.Error, false},
	} {
		drafts := []Draft{
			{Rule: string(link.MissingClass), Certainty: Certain, Processes: []string{"map"}, Causes: []Cause{test.cause}},
			{Rule: test.gap, Certainty: Possible, Processes: []string{test.in}},
		}
		WeighGaps(drafts)
		if got := &drafts[0]; got.Severity() != test.severity || HasCause[Gap](got) != test.named || got.Incomplete == got.IsError() {
			t.Errorf("%s: got %+v", name, got.Finding())
		}
	}
}

func TestDamagedJarMattersWhereAClassMayBeMissed(t *testing.T) {
	for process, want := range map[string]bool{"map": true, "client": false} {
		drafts := []Draft{
			{Rule: damagedGap, Certainty: Possible, Processes: []string{"map"}},
			{Rule: string(link.MissingClass), Certainty: Possible, Processes: []string{process}},
		}
		WeighGaps(drafts)
		if drafts[0].Incomplete != want {
			t.Errorf("with a class missed in %s, incomplete is %v", process, !want)
		}
	}
}
