package cases

import (
	"testing"

	"jarscan/resolve/finding"
)

func TestGrade(t *testing.T) {
	fails := Launch{Fails: true, Subject: "a.B"}
	for want, test := range map[Grade]struct {
		launch   Launch
		verdict  finding.Verdict
		findings []finding.Finding
	}{
		Caught:     {fails, finding.Fail, []finding.Finding{{Severity: finding.Error, Subject: "a.B"}}},
		Warned:     {fails, finding.Pass, []finding.Finding{{Severity: finding.Warning, Subject: "a.B"}}},
		Stopped:    {fails, finding.Fail, []finding.Finding{{Severity: finding.Error, Subject: "c.D"}}},
		Silent:     {fails, finding.Pass, []finding.Finding{{Severity: finding.Warning, Subject: "c.D"}}},
		Passed:     {Launch{}, finding.Pass, nil},
		Incomplete: {Launch{}, finding.Incomplete, nil},
		FalseError: {Launch{}, finding.Fail, []finding.Finding{{Severity: finding.Error}}},
	} {
		if got := test.launch.Grade(&finding.Report{Verdict: test.verdict, Findings: test.findings}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
