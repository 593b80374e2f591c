package report

import (
	"fmt"
	"io"
	"strings"

	"jarscan/resolve/finding"
)

// briefExamples is how many names of each list a brief report of a conflict shows.
const briefExamples = 2

// ConflictsJSON writes the result of a search for duplicate classes.
func ConflictsJSON(w io.Writer, result *finding.Conflicts) error {
	return JSON(w, struct {
		Schema int `json:"schema"`
		*finding.Conflicts
	}{1, result})
}

// Conflicts writes each pair of jars that share classes, and a summary. Verbose lists every name.
func (t Terminal) Conflicts(w io.Writer, result *finding.Conflicts, verbose bool) error {
	p := &page{Terminal: t, verbose: verbose}
	differing := 0
	for _, c := range result.Conflicts {
		p.conflict(c)
		if len(c.Different) > 0 {
			differing++
		}
	}
	summary := t.paint(green, "No duplicate classes.")
	if len(result.Conflicts) > 0 {
		summary = fmt.Sprintf("Pairs that share classes: %d, of which %d with different copies.", len(result.Conflicts), differing)
	}
	p.line(fmt.Sprintf("%s Classes: %d. Jars and folders: %d. Java %d.", summary, result.Classes, result.Jars, result.Java))
	return p.flush(w)
}

func (p *page) conflict(c finding.Conflict) {
	title := p.paint(faint, "identical:")
	if len(c.Different) > 0 {
		title = p.paint(yellow, "different:")
	}
	p.line(title + " " + jarLabel(c.Winner) + " shadows " + jarLabel(c.Shadowed))
	p.examples("differ", c.Different...)
	p.examples("same", c.Identical...)
	p.examples("lost", c.Lost...)
	if c.Unordered && len(c.Different) > 0 {
		p.examples("order", "undefined: under a wildcard the JVM may take either jar first")
	}
	p.line("")
}

func jarLabel(jar finding.Jar) string {
	switch {
	case jar.Path == finding.JDK:
		return "the JDK"
	case strings.Contains(jar.Path, jar.Version):
		return Safe(jar.Path)
	}
	return Safe(jar.Path + " (" + jar.Version + ")")
}

// examples lists names under a label: unless verbose, only the first few.
func (p *page) examples(label string, names ...string) {
	if more := len(names) - briefExamples; more > 1 && !p.verbose {
		names = append(names[:briefExamples:briefExamples], fmt.Sprintf("and %d more", more))
	}
	p.labelled(label, len("  differ  "), names)
}
