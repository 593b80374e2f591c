package report

import (
	"fmt"
	"io"
	"strings"

	"jarscan/resolve/conflicts"
)

// briefExamples is how many names of each list a brief report of a conflict shows.
const briefExamples = 2

// ConflictsJSON writes the result of a search for duplicate classes.
func ConflictsJSON(w io.Writer, result *conflicts.Result) error {
	return JSON(w, struct {
		Schema int `json:"schema"`
		*conflicts.Result
	}{1, result})
}

// Conflicts writes each pair of jars that share classes, and a summary. Verbose lists every name.
func (t Terminal) Conflicts(w io.Writer, result *conflicts.Result, verbose bool) error {
	var out strings.Builder
	differing := 0
	for _, c := range result.Conflicts {
		title := t.paint(faint, "identical:")
		if len(c.Different) > 0 {
			title = t.paint(yellow, "different:")
			differing++
		}
		fmt.Fprintf(&out, "%s %s shadows %s\n", title, jarLabel(c.Winner), jarLabel(c.Shadowed))
		writeNames(&out, "differ", c.Different, verbose)
		writeNames(&out, "same", c.Identical, verbose)
		writeNames(&out, "lost", c.Lost, verbose)
		if c.Unordered && len(c.Different) > 0 {
			out.WriteString("  order   undefined: under a wildcard the JVM may take either jar first\n")
		}
		out.WriteString("\n")
	}
	summary := t.paint(green, "No duplicate classes.")
	if len(result.Conflicts) > 0 {
		summary = fmt.Sprintf("Pairs that share classes: %d, of which %d with different copies.", len(result.Conflicts), differing)
	}
	_, err := fmt.Fprintf(w, "%s%s Classes: %d. Jars and folders: %d. Java %d.\n", &out, summary, result.Classes, result.Jars, result.Java)
	return err
}

func jarLabel(jar conflicts.Jar) string {
	switch {
	case jar.Path == conflicts.JDK:
		return "the JDK"
	case strings.Contains(jar.Path, jar.Version):
		return Safe(jar.Path)
	}
	return Safe(jar.Path + " (" + jar.Version + ")")
}

func writeNames(out *strings.Builder, label string, names []string, verbose bool) {
	shown := names
	if !verbose && len(names) > briefExamples+1 {
		shown = append(shown[:briefExamples:briefExamples], fmt.Sprintf("and %d more", len(names)-briefExamples))
	}
	for _, name := range shown {
		fmt.Fprintf(out, "  %-7s %s\n", label, Safe(name))
		label = ""
	}
}
