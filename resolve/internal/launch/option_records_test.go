package launch_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/resolvetest/artifacts"
)

// An optionRecord is a line of jvm-options.txt, which says how to read it.
type optionRecord struct {
	line, toolOptions string
	options           []string
	refusedBy         []int
}

func optionRecords(t *testing.T) []optionRecord {
	t.Helper()
	var records []optionRecord
	for line := range strings.Lines(string(artifacts.Must(os.ReadFile("../../../testdata/jvm-options.txt")))) {
		releases, options, found := strings.Cut(line, "::")
		if !found {
			continue
		}
		r := optionRecord{line: strings.TrimSpace(line), options: launch.SplitOptions(options)}
		if value, assigns := strings.CutPrefix(r.options[0], "JAVA_TOOL_OPTIONS="); assigns {
			r.toolOptions, r.options = value, r.options[1:]
		}
		for release := range strings.FieldsSeq(releases) {
			r.refusedBy = append(r.refusedBy, artifacts.Must(strconv.Atoi(release)))
		}
		records = append(records, r)
	}
	return records
}

func TestRefusedOptions(t *testing.T) {
	for _, release := range jdk.Releases() {
		api := artifacts.Must(jdk.Open(release))
		for _, r := range optionRecords(t) {
			variables := map[string]string{"JAVA_TOOL_OPTIONS": r.toolOptions}
			words := launch.WithEnvironment(release, func(name string) string { return variables[name] }, r.options)
			var findings []finding.Finding
			for _, draft := range launch.ReadOptions(api, words).Drafts {
				findings = append(findings, draft.Finding())
			}
			agrees := !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Rule == launch.RefusedOption })
			if slices.Contains(r.refusedBy, release) {
				agrees = slices.ContainsFunc(findings, finding.Finding.IsError)
			}
			if !agrees {
				t.Errorf("Java %d with %q: got %v", release, r.line, findings)
			}
		}
	}
}
