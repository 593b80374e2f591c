package report

import (
	"fmt"
	"io"
	"strings"

	"jarscan/resolve/finding"
)

// Application writes what was generated, how it differs from the driver, its check, and how to submit it.
func (t Terminal) Application(w io.Writer, a finding.CheckedApplication) error {
	p := &page{Terminal: t}
	written := a.Written
	p.line(Safe(fmt.Sprintf("Wrote %s for %s", written.Folder, written.Program)))
	p.prose("files", strings.Join(written.Files, ", "))
	p.prose("actions", strings.Join(written.Actions, ", ")+" ("+written.Type+")")
	var all, needed []string
	for _, parameter := range written.Parameters {
		all = append(all, parameter.Name)
		if parameter.Needed {
			needed = append(needed, parameter.Name+": "+parameter.Meaning)
		}
	}
	p.prose("settings", strings.Join(all, ", ")+" (in job.properties)")
	for _, parameter := range needed {
		p.prose("fill in", parameter)
	}
	for _, caveat := range written.Caveats {
		if caveat.Line > 0 {
			caveat.Text += fmt.Sprintf(" (%s:%d)", caveat.File, caveat.Line)
		}
		label := "beware"
		if caveat.Incomplete {
			label = "lacks"
		}
		p.prose(label, caveat.Text)
	}
	if (len(written.Caveats) > 0 || written.Incomplete) && written.Type == finding.MapReduceAction {
		p.prose("or", "--action java runs the driver itself")
	}
	p.line("")
	p.findings(a.Report)
	p.verdict(a.Report)
	p.line("")
	p.line("To upload and submit it, with OOZIE_URL set:")
	for _, command := range written.Commands {
		p.line("  " + Safe(command))
	}
	return p.flush(w)
}
