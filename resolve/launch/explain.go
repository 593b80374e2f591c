package launch

import (
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
)

// Explain improves on the finding for a main class that is not found, where the command is at fault.
func (l *launch) Explain(f *engine.Draft) {
	if f.Rule != string(link.MissingClass) || f.Subject != l.line.program || len(f.Need.Suppliers) > 0 {
		return
	}
	switch {
	case jarscan.IsArchiveName(f.Subject):
		f.Because(engine.Text("the launcher takes the first word that is not an option for the main class"))
		f.Fixes = []finding.Fix{
			{Action: "put -jar right before the jar that is to run"},
			{Action: "give the class path as one word, in quotes if it has a wildcard"},
		}
	case strings.HasSuffix(f.Subject, ".class"):
		f.Because(engine.Text("the launcher wants the name of a class, not of its file"))
		f.Fixes = []finding.Fix{{Action: "leave out .class"}}
	default:
		f.Fixes = []finding.Fix{{Action: "name the main class with its package, and put its jar on the class path"}}
	}
}
