package cases

import (
	"archive/zip"
	"path/filepath"
	"slices"
	"strings"
)

// Subjects returns the subjects of the findings of these severities that the jarscan binary reports.
func (l Launch) Subjects(jarscan string, severities ...string) ([]string, error) {
	env, err := l.environment()
	if err != nil {
		return nil, err
	}
	got, err := Binary(jarscan)(l.options(env))
	if err != nil {
		return nil, err
	}
	var subjects []string
	for _, f := range got.Findings {
		if slices.Contains(severities, string(f.Severity)) {
			subjects = append(subjects, f.Subject)
		}
	}
	return subjects, nil
}

// Blames tells whether a finding with any of these subjects is about the recorded failure.
func (l Launch) Blames(subjects ...string) bool {
	if !filepath.IsAbs(l.Subject) {
		return containsAny(strings.Join(subjects, "\n"), strings.Split(l.Subject, "|"))
	}
	jar, err := zip.OpenReader(l.Subject)
	if err != nil {
		return false
	}
	defer jar.Close()
	entries := map[string]bool{}
	for _, subject := range subjects {
		entries[strings.ReplaceAll(subject, ".", "/")+".class"] = true
	}
	return slices.ContainsFunc(jar.File, func(f *zip.File) bool { return entries[f.Name] })
}
