package preflight

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/request"

	"github.com/pelletier/go-toml/v2"
)

// AddIgnores appends entries to the file, which it creates if need be. What is there stays as it is.
func (p *Project) AddIgnores(entries []finding.Ignore) error {
	if len(entries) == 0 {
		return nil
	}
	added, err := toml.Marshal(map[string][]finding.Ignore{"ignore": entries})
	if err != nil {
		return err
	}
	old, err := os.ReadFile(p.Path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if len(old) > 0 {
		added = append([]byte("\n"), added...)
	}
	grown, err := parseProject(p.Path, append(old, added...))
	if err != nil {
		return fmt.Errorf("entries can be added only to a UTF-8 file that has its own as [[ignore]] tables: %w", err)
	}
	if err := appendToFile(p.Path, added, int64(len(old))); err != nil {
		return err
	}
	p.Ignores = grown.Ignores
	return nil
}

// appendToFile adds all of data or none of it, to a file that has a size or is yet to be made.
func appendToFile(path string, data []byte, size int64) error {
	isNew := !exists(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Close())
	switch {
	case err == nil:
		return nil
	case isNew:
		return errors.Join(err, os.Remove(path))
	}
	return errors.Join(err, os.Truncate(path, size))
}

// Baseline makes an ignore entry for each error and warning of a report, such that any new one still counts.
func Baseline(r *finding.Report, reason string) []finding.Ignore {
	version := regexp.MustCompile(`-v?\d[^/]*(\.\w+)$`)
	anyVersion := func(name string) string {
		if jarscan.IsArchiveName(name) {
			return version.ReplaceAllString(name, "-*$1")
		}
		return name
	}
	// As a pattern, the mark for a secret would match every subject.
	isHidden := func(subject string) bool { return strings.HasPrefix(subject, request.Hidden) }
	var entries []finding.Ignore
	for _, f := range r.Findings {
		if f.Incomplete || f.Severity == finding.Note || slices.ContainsFunc(f.Subjects(), isHidden) {
			continue
		}
		related := []string{}
		for _, subject := range f.Related {
			related = append(related, anyVersion(subject))
		}
		entry := finding.Ignore{Rule: f.Rule, Subject: anyVersion(f.Subject), Related: &related, Jar: anyVersion(failingJar(f)), Reason: reason}
		if f.Severity == finding.Warning {
			entry.Severity = finding.Warning
		}
		entries = append(entries, entry)
	}
	return entries
}
