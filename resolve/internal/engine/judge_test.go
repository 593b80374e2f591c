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

func TestDoubtsOfAFailure(t *testing.T) {
	const none DoubtKind = 0
	for name, test := range map[string]struct {
		likelihood                                     float32
		own, speculative, unread, optional, libraryAPI bool
		want                                           DoubtKind
	}{
		"sure":                            {likelihood: 1, want: none},
		"sure, though optional":           {likelihood: 1, optional: true, want: none},
		"likely":                          {likelihood: interp.Likely, want: none},
		"likely twice over":               {likelihood: interp.Likely * interp.Likely, want: none},
		"likely, but optional":            {likelihood: interp.Likely, optional: true, want: Optional},
		"behind a branch":                 {likelihood: 0.5, want: Conditional},
		"behind a branch of the user's":   {likelihood: 0.5, own: true, want: none},
		"a guess":                         {likelihood: 1, own: true, speculative: true, want: Speculative},
		"in a class that was not read":    {likelihood: 1, own: true, unread: true, want: Unseen},
		"in a library's API":              {likelihood: 0.5, own: true, libraryAPI: true, want: none},
		"in a library's API and optional": {likelihood: 1, own: true, libraryAPI: true, optional: true, want: Optional},
	} {
		reached := &interp.ReachedFailure{Failure: &link.Failure{Unread: test.unread}, Likelihood: test.likelihood, Own: test.own, Speculative: test.speculative}
		got := none
		for _, doubt := range doubtsOf(reached, test.libraryAPI, func() string { return map[bool]string{true: "its POM says so"}[test.optional] }) {
			got = doubt.Kind
		}
		if got != test.want {
			t.Errorf("%s: got doubt %d, want %d", name, got, test.want)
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
