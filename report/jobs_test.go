package report

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"pgregory.net/rapid"

	"jarscan/resolve/finding"
)

func TestJobsFitTheTerminalAndKeepEachValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(50, 200).Draw(t, "width")
		var job finding.Job
		for _, role := range []string{"mapper", "reducer", "input", "output", ""} {
			job.Properties = append(job.Properties, finding.Property{
				Key: rapid.StringMatching(`[a-z.]{1,48}`).Draw(t, "key"), Role: role, SetAt: finding.Step{File: "Driver.java", Line: 7},
				Value: rapid.StringMatching(`([A-Z名]{1,90},?){1,8}`).Draw(t, "value"),
			})
		}
		var out strings.Builder
		listing := &finding.Listing{Programs: []finding.Program{{Class: "app.Driver", Jobs: []finding.Job{job, job}}}}
		if err := (Terminal{Width: width}).Jobs(&out, listing); err != nil {
			t.Fatal(err)
		}
		if overview, _, _ := strings.Cut(out.String(), "\n\n"); strings.Count(overview, "\n") != 2 {
			t.Errorf("not one line for each job:\n%s", overview)
		}
		for line := range strings.SplitSeq(out.String(), "\n") {
			if twwidth.Width(line) > width {
				t.Errorf("too wide: %s", line)
			}
		}
		joined := regexp.MustCompile(`( +Driver.java:7)?\n`+indent).ReplaceAllString(out.String(), "")
		for _, property := range job.Properties {
			if !strings.Contains(joined, property.Value) {
				t.Errorf("%s is lost in:\n%s", property.Value, out.String())
			}
		}
	})
}

func TestALongValueBreaksBetweenItsPlaceholders(t *testing.T) {
	s := setting{values: []string{"in/<unknown 1>,in/<unknown 2> (in some runs)", "or a b"}}
	want := []string{"    in/<unknown 1>,", "    in/<unknown 2>", "    (in some runs)", "    or a b"}
	if got := s.below(31); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheOverviewShowsMultipleInputs(t *testing.T) {
	job := finding.Job{
		Properties: []finding.Property{{Role: "mapper", Value: "lib.DelegatingMapper"}},
		Inputs:     []finding.Input{{Path: "a", Mapper: "app.Join$Left"}, {Path: "b", Mapper: "app.Join$Right"}},
	}
	want := []string{"Join", "1", "Left,Right", "default", "a,b", ""}
	if got := jobRows([]finding.Program{{Class: "app.Join", Jobs: []finding.Job{job}}})[0]; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
