package report

import (
	"fmt"
	"io"

	"jarscan/jarscan/search"
)

// Details writes what show found out about each class.
func (t Terminal) Details(w io.Writer, classes []search.Details) error {
	p := &page{Terminal: t}
	for i, class := range classes {
		if i > 0 {
			p.line("")
		}
		p.class(class)
	}
	return p.flush(w)
}

func (p *page) class(d search.Details) {
	field := func(label string, lines ...string) {
		if len(lines) > 0 && lines[0] != "" {
			p.labelled(label, len("  implements  "), lines)
		}
	}
	p.line(d.Declaration + " " + p.paint(bold, Safe(d.Name)))
	field("in", d.Jar)
	if d.Artifact.Version != "" {
		field("artifact", d.Artifact.String())
	}
	field("source", d.SourceFile)
	field("runs on", releaseText(d))
	if d.HasMain {
		field("main", "yes")
	}
	field("extends", d.Superclasses...)
	field("implements", d.Interfaces...)
	for _, part := range d.Roles {
		role := roleName(d.Match, part)
		if part.API != "" {
			role += fmt.Sprintf(" (%s API)", part.API)
		}
		field("role", role)
		field("input", pairText(part.Input))
		field("output", pairText(part.Output))
	}
	field("nested", d.Nested...)
	field("needs", needLines(d.Needs)...)
	field("not found", d.Missing...)
}

func releaseText(d search.Details) string {
	switch {
	case d.Preview:
		return fmt.Sprintf("Java %d only, with --enable-preview", d.Release)
	case d.Release < 5:
		return fmt.Sprintf("Java 1.%d or later", d.Release)
	default:
		return fmt.Sprintf("Java %d or later", d.Release)
	}
}

func needLines(needs []search.Need) (lines []string) {
	for _, need := range needs {
		lines = append(lines, "from "+need.From+":")
		for _, name := range need.Classes {
			lines = append(lines, "  "+name)
		}
	}
	return lines
}
