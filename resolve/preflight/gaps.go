package preflight

import (
	"slices"
	"strings"

	"jarscan/resolve"
	"jarscan/resolve/joblog"
	"jarscan/resolve/link"
	"jarscan/resolve/spark"
)

// maxSuspects bounds the gaps that one cause names.
const maxSuspects = 2

// absences are the failures that one more jar on the class path can cure.
var absences = []link.Kind{link.MissingClass, joblog.MissingDataSource, joblog.MissingFileSystem}

// weighGaps reads each absence in the light of the gaps in its class path. The gap is named
// as a suspect; and where the real JVM may see more than the check did, no failure is predicted.
func weighGaps(findings []resolve.Finding) {
	var gaps []resolve.Finding
	for _, f := range findings {
		if RuleByID(f.Rule).gap != 0 {
			gaps = append(gaps, f)
		}
	}
	for i := range findings {
		switch f := &findings[i]; {
		case f.Severity != resolve.Error:
		case slices.Contains(absences, link.Kind(f.Rule)):
			weigh(f, gaps)
		case spark.BlamesBundledLibrary(f):
			weigh(f, slices.DeleteFunc(slices.Clone(gaps), func(gap resolve.Finding) bool { return !gap.Ahead }))
		}
	}
}

func weigh(missing *resolve.Finding, gaps []resolve.Finding) {
	sure, suspects := slices.Clone(missing.Processes), 0
	for _, gap := range gaps {
		inGap := func(process string) bool { return len(gap.Processes) == 0 || slices.Contains(gap.Processes, process) }
		if !slices.ContainsFunc(missing.Processes, inGap) {
			continue
		}
		if suspects++; suspects <= maxSuspects && !strings.HasSuffix(missing.Cause, "?") { // a misspelt name needs no other suspect
			missing.Cause += "; " + gap.Message
		}
		if RuleByID(gap.Rule).gap == unseen {
			sure = slices.DeleteFunc(sure, inGap)
		}
	}
	if len(sure) == 0 && suspects > 0 {
		missing.Severity, missing.Incomplete = resolve.Warning, true
		missing.Message = strings.Replace(missing.Message, " will ", " may ", 1)
	}
}
