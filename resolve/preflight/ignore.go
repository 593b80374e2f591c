package preflight

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/texts"
)

// Ignore silences the findings that match all that it sets. In a pattern, * stands for any text.
// A finding about something that was not checked cannot be silenced.
type Ignore struct {
	Rule string `toml:"rule,omitempty" json:"rule,omitempty"`
	// Subject is a pattern for the finding's subject.
	Subject string `toml:"subject,omitempty" json:"subject,omitempty"`
	// Related, if it is not nil, has patterns for the other subjects with the same cause, so that
	// a further one is reported. Otherwise they go with the first.
	Related *[]string `toml:"related,omitempty" json:"related,omitempty"`
	// Jar is a pattern for the file name of the jar whose code fails.
	Jar string `toml:"jar,omitempty" json:"jar,omitempty"`
	// Severity, if it is "warning", leaves errors alone.
	Severity finding.Severity `toml:"severity,omitempty" json:"severity,omitempty"`
	Reason   string           `toml:"reason" json:"reason"`
}

func (e Ignore) String() string {
	return strings.Join(texts.NonEmpty(e.Rule, e.Subject, e.Jar), " ")
}

func (e Ignore) covers(f finding.Finding) bool {
	switch {
	case f.Incomplete, e.Rule != "" && e.Rule != f.Rule, e.Severity == finding.Warning && f.Severity == finding.Error,
		e.Jar != "" && !matches(e.Jar, failingJar(f)):
		return false
	case e.Related == nil:
		return matches(e.patterns()[0], f.Subject)
	}
	var index patternIndex
	patterns := e.patterns()
	for i, pattern := range patterns {
		index.add(i, pattern)
	}
	return !slices.ContainsFunc(f.Subjects(), func(subject string) bool {
		return !slices.ContainsFunc(index.candidates(subject), func(i int) bool { return matches(patterns[i], subject) })
	})
}

// patterns lists what the entry has for a finding's subjects.
func (e Ignore) patterns() []string {
	if e.Related == nil {
		return []string{cmp.Or(e.Subject, "*")}
	}
	return append([]string{e.Subject}, *e.Related...)
}

func failingJar(f finding.Finding) string {
	for _, step := range slices.Backward(f.Chain) {
		if step.Jar != "" {
			return path.Base(filepath.ToSlash(step.Jar))
		}
	}
	return ""
}
