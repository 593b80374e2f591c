package preflight

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"jarscan/resolve/finding"
)

// covers reports whether an ignore entry silences a finding.
func covers(e finding.Ignore, f finding.Finding) bool {
	switch {
	case f.Incomplete, e.Rule != "" && e.Rule != f.Rule, e.Severity == finding.Warning && f.Severity == finding.Error,
		e.Jar != "" && !matches(e.Jar, failingJar(f)):
		return false
	case e.Related == nil:
		return matches(subjectPatterns(e)[0], f.Subject)
	}
	var index patternIndex
	patterns := subjectPatterns(e)
	for i, pattern := range patterns {
		index.add(i, pattern)
	}
	return !slices.ContainsFunc(f.Subjects(), func(subject string) bool {
		return !slices.ContainsFunc(index.candidates(subject), func(i int) bool { return matches(patterns[i], subject) })
	})
}

// subjectPatterns lists an entry's patterns for a finding's subjects.
func subjectPatterns(e finding.Ignore) []string {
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
