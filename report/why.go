package report

import (
	"fmt"
	"io"
	"strings"

	"jarscan/resolve/finding"
)

// maxPlainEntries bounds the entries that a loader shows beside those that hold the class.
const maxPlainEntries = 4

// Why draws each JVM's loaders, and marks where a class is loaded, shadowed or out of sight.
// Unless verbose, it folds the entries that do not hold the class.
func (t Terminal) Why(w io.Writer, where *finding.Whereabouts, verbose bool) error {
	p := &page{Terminal: t, verbose: verbose}
	p.line(p.paint(bold, Safe(where.Class)))
	for _, jvm := range where.JVMs {
		p.line("")
		p.jvm(jvm)
	}
	p.line("")
	if len(where.Nearby) > 0 && (verbose || where.Verdict != finding.Pass) {
		p.line("On no class path, these have it: " + Safe(strings.Join(where.Nearby, ", ")))
		p.line("")
	}
	for _, f := range where.Findings {
		p.finding(f)
		p.line("")
	}
	p.line("Checked against " + Safe(where.Against) + ".")
	return p.flush(w)
}

func (p *page) jvm(jvm finding.JVM) {
	for _, line := range wrap(strings.Join(jvm.Processes, ", ")+": "+jvm.Summary, p.Width) {
		p.line(p.paint(bold, Safe(line)))
	}
	p.line(fmt.Sprintf("  JDK %d", jvm.Java))
	for _, loader := range jvm.Loaders {
		indent := "  " + strings.Repeat("   ", loader.Depth)
		heading := indent + "└─ " + Safe(loader.Name) + " loader"
		if len(loader.Missing) > 0 {
			heading += "  " + p.paint(red, "<- does not find it")
		}
		p.line(heading)
		p.entries(indent+"     ", loader.Entries)
	}
}

func (p *page) entries(indent string, entries []finding.Entry) {
	folded := 0
	if !p.verbose {
		entries, folded = notable(entries)
	}
	for _, e := range entries {
		text := indent + Safe(entryName(e)) + "  " + p.paint(faint, Safe(e.Why))
		if e.Mark != "" {
			color := map[finding.Mark]style{finding.Loaded: green, finding.Shadowed: yellow, finding.OutOfSight: red}[e.Mark]
			text += "  " + p.paint(color, "<- "+markText(e.Mark))
		}
		p.line(text)
	}
	if folded > 0 {
		p.line(indent + p.paint(faint, counted(folded, "element")+" without it"))
	}
}

// notable picks the marked entries and the user's first few, and counts the rest.
func notable(entries []finding.Entry) (shown []finding.Entry, folded int) {
	plain := 0
	for _, e := range entries {
		switch {
		case e.Mark != "":
			shown = append(shown, e)
		case !e.Platform && plain < maxPlainEntries:
			shown = append(shown, e)
			plain++
		default:
			folded += max(e.Count, 1)
		}
	}
	return shown, folded
}

func entryName(e finding.Entry) string {
	if e.Count > 0 {
		return fmt.Sprintf("%d in %s", e.Count, e.Path)
	}
	return e.Path
}

func markText(m finding.Mark) string { return strings.ReplaceAll(string(m), "-", " ") }
