package preflight

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve"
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
	Severity resolve.Severity `toml:"severity,omitempty" json:"severity,omitempty"`
	Reason   string           `toml:"reason" json:"reason"`
}

func (e Ignore) String() string {
	return strings.Join(slices.DeleteFunc([]string{e.Rule, e.Subject, e.Jar}, func(s string) bool { return s == "" }), " ")
}

func (e Ignore) covers(f resolve.Finding) bool {
	switch {
	case f.Incomplete, e.Rule != "" && e.Rule != f.Rule, e.Severity == resolve.Warning && f.Severity == resolve.Error,
		e.Jar != "" && !matches(e.Jar, failingJar(f)):
		return false
	case e.Related == nil:
		return e.Subject == "" || matches(e.Subject, f.Subject)
	}
	patterns := append([]string{e.Subject}, *e.Related...)
	return !slices.ContainsFunc(subjects(f), func(subject string) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, subject) })
	})
}

func failingJar(f resolve.Finding) string {
	for _, step := range slices.Backward(f.Chain) {
		if step.Jar != "" {
			return path.Base(filepath.ToSlash(step.Jar))
		}
	}
	return ""
}

// matches treats only * as special: subjects are full of brackets and dollar signs.
func matches(pattern, text string) bool {
	first, pattern, starred := strings.Cut(pattern, "*")
	text, found := strings.CutPrefix(text, first)
	if !starred {
		return found && text == ""
	}
	parts := strings.Split(pattern, "*")
	for _, part := range parts[:len(parts)-1] {
		if found {
			_, text, found = strings.Cut(text, part)
		}
	}
	return found && strings.HasSuffix(text, parts[len(parts)-1])
}

// Ignores drafts an entry for each error and warning of the report, such that any new one still counts.
func (r *Report) Ignores(reason string) []Ignore {
	version := regexp.MustCompile(`-v?\d[^/]*(\.\w+)$`)
	anyVersion := func(name string) string {
		if jarscan.IsArchiveName(name) {
			return version.ReplaceAllString(name, "-*$1")
		}
		return name
	}
	var entries []Ignore
	for _, f := range r.Findings {
		if f.Incomplete || f.Severity == resolve.Note {
			continue
		}
		related := []string{}
		for _, subject := range f.Related {
			related = append(related, anyVersion(subject))
		}
		entry := Ignore{Rule: f.Rule, Subject: anyVersion(f.Subject), Related: &related, Jar: anyVersion(failingJar(f)), Reason: reason}
		if f.Severity == resolve.Warning {
			entry.Severity = resolve.Warning
		}
		entries = append(entries, entry)
	}
	return entries
}
