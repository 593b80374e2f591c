package java

import (
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve"
	"jarscan/resolve/link"
)

// Explain improves on the finding for a main class that is not found, where the command is at fault.
func (l *launch) Explain(f *resolve.Finding) {
	if f.Rule != string(link.MissingClass) || f.Subject != l.line.program || len(f.Need.Suppliers) > 0 {
		return
	}
	switch {
	case jarscan.IsArchiveName(f.Subject):
		f.Cause = "the launcher takes the first word that is not an option for the main class"
		f.Fixes = []resolve.Fix{
			{Action: "put -jar right before the jar that is to run"},
			{Action: "give the class path as one word, in quotes if it has a wildcard"},
		}
	case strings.HasSuffix(f.Subject, ".class"):
		f.Cause = "the launcher wants the name of a class, not of its file"
		f.Fixes = []resolve.Fix{{Action: "leave out .class"}}
	default:
		f.Fixes = []resolve.Fix{{Action: "name the main class with its package, and put its jar on the class path"}}
	}
}
