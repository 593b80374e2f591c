package engine_test

import (
	"slices"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
)

func TestGatherGaps(t *testing.T) {
	gap := func(subject, cause string) engine.Draft {
		return engine.Draft{
			Rule: engine.ExhaustedBudget, Certainty: engine.Possible, Incomplete: true, Subject: subject, Processes: []string{subject},
			Statement: subject + " could not be read", Detail: cause, Fixes: []finding.Fix{{Action: "supply " + subject}},
		}
	}
	got := engine.GatherGaps([]engine.Draft{gap("a", "offline"), gap("x", "denied"), gap("b", "offline"), gap("y", "denied"), gap("c", "offline")})
	if len(got) != 3 || got[1].Subject != "x" || got[2].Subject != "y" {
		t.Fatalf("got %v", got)
	}
	all := []string{"a", "b", "c"}
	if one := got[0]; !slices.Equal(one.Subjects(), all) || !slices.Equal(one.Processes, all) || !one.Incomplete || one.Fixes != nil {
		t.Errorf("got %v", one)
	}
}
