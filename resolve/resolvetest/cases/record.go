package cases

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// outputMark starts each line of the excerpt that follows a record.
const outputMark = "> "

const (
	framesKept  = 4 // of each throwable
	maxExcerpt  = 24
	maxLineSize = 800
)

var (
	applicationID = regexp.MustCompile(`application_\d+_\d+`)
	tellingLine   = regexp.MustCompile(`\w(Error|Exception)\b|^Error: |failed with state|Last \d+ bytes of stderr`)
)

// ownPlaces match the folders of this machine, and give the names that they might have on any other.
var ownPlaces = []struct {
	pattern *regexp.Regexp
	name    string
}{
	{regexp.MustCompile(`/[\w./-]*/jarscan-cases/hadoop-(dist-)?`), "/opt/hadoop-"},
	{regexp.MustCompile(`/[\w./-]*/jarscan-(cases|cluster\d+)`), "/data"},
	{regexp.MustCompile(`/user/[\w.-]+`), "/user/me"},
}

// excerpt keeps the lines that tell of a failure, each once and with the top of its stack trace.
func excerpt(output string) string {
	for _, place := range ownPlaces {
		output = place.pattern.ReplaceAllString(output, place.name)
	}
	var kept []string
	frames := 0
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line[:min(len(line), maxLineSize)], " \r\n") + "\n"
		switch isFrame := strings.HasPrefix(line, "\tat "); {
		case isFrame && frames > 0:
			kept = append(kept, line)
			frames--
		case !isFrame && tellingLine.MatchString(line) && !slices.Contains(kept, line):
			kept = append(kept, line)
			frames = framesKept
		default:
			frames = 0
		}
	}
	return strings.Join(kept[:min(len(kept), maxExcerpt)], "")
}

// Record writes the excerpts of real runs into the cases in dir, each below its fail line.
// It leaves out runs that went against their record.
func Record(dir string, results []Result) error {
	for _, r := range results {
		if r.Agreement != Agrees || !r.Launch.Fails {
			continue
		}
		path := filepath.Join(dir, r.Launch.Case+".txtar")
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		line := strings.TrimPrefix(r.Launch.Label, r.Launch.labelPrefix())
		if err := os.WriteFile(path, []byte(withOutput(string(text), line, r.Launch.Output)), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// withOutput replaces the excerpt that follows a line of a case.
func withOutput(text, record, output string) string {
	var edited strings.Builder
	below := false
	for line := range strings.Lines(text) {
		if below && strings.HasPrefix(line, outputMark) {
			continue
		}
		edited.WriteString(line)
		if below = strings.TrimSpace(line) == record; below {
			for printed := range strings.Lines(output) {
				edited.WriteString(outputMark + printed)
			}
		}
	}
	return edited.String()
}
