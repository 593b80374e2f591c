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
	p.prose("actions", finding.Abridged(written.Actions)+" ("+written.Type+")")
	p.parameters(written.Parameters)
	p.caveats("lacks", written.Caveats, true)
	p.caveats("beware", written.Caveats, false)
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

// parameters names them all, and then those to fill in, with one line for each cause.
func (p *page) parameters(parameters []finding.Parameter) {
	var all []string
	byCause := map[string][]string{}
	for _, parameter := range parameters {
		all = append(all, parameter.Name)
		if parameter.Needed {
			byCause[parameter.Cause] = append(byCause[parameter.Cause], parameter.Name)
		}
	}
	p.prose("settings", finding.Abridged(all)+" (in job.properties)")
	for _, parameter := range parameters {
		switch names := byCause[parameter.Cause]; {
		case !parameter.Needed || names[0] != parameter.Name:
		case len(names) == 1:
			p.prose("fill in", parameter.Name+": "+parameter.Meaning)
		default:
			p.prose("fill in", finding.Abridged(names)+": "+parameter.Cause)
		}
	}
}

func (p *page) caveats(label string, caveats []finding.Caveat, incomplete bool) {
	for _, caveat := range caveats {
		if caveat.Line > 0 {
			caveat.Text += fmt.Sprintf(" (%s:%d)", caveat.File, caveat.Line)
		}
		if caveat.Incomplete == incomplete {
			p.prose(label, caveat.Text)
		}
	}
}
