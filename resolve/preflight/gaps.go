package preflight

import (
	"slices"
	"strings"

	"jarscan/resolve"
	"jarscan/resolve/java"
	"jarscan/resolve/rules"
)

// maxSuspects bounds the gaps that one cause names.
const maxSuspects = 2

// weighGaps reads each absence in the light of the gaps in its class path. The gap is named
// as a suspect; and where the real JVM may see more than the check did, no failure is predicted.
func weighGaps(findings []resolve.Finding) {
	gaps := telling(findings)
	for i := range findings {
		if f := &findings[i]; f.Severity == resolve.Error {
			weigh(f, gaps)
		}
	}
	doubtDamagedJars(findings)
}

// doubtDamagedJars keeps a check from passing where a class may be needed that a damaged jar was meant to bring.
func doubtDamagedJars(findings []resolve.Finding) {
	missed := slices.DeleteFunc(slices.Clone(findings), func(f resolve.Finding) bool {
		return f.Severity != resolve.Warning || !rules.ByID(f.Rule).Absence
	})
	for i, gap := range findings {
		if gap.Rule == java.DamagedJar && slices.ContainsFunc(missed, func(f resolve.Finding) bool { return slices.ContainsFunc(f.Processes, affectedBy(gap)) }) {
			findings[i].Incomplete = true
		}
	}
}

// affectedBy picks the processes that have a gap.
func affectedBy(gap resolve.Finding) func(process string) bool {
	return func(process string) bool { return len(gap.Processes) == 0 || slices.Contains(gap.Processes, process) }
}

// telling picks the gaps that can change what is said of a failure: the first few of those that are alike.
func telling(findings []resolve.Finding) []resolve.Finding {
	type likeness struct {
		rule, processes string
		curesMore       bool
	}
	var gaps []resolve.Finding
	seen := map[likeness]int{}
	for _, f := range findings {
		if rules.ByID(f.Rule).Gap == 0 {
			continue
		}
		kind := likeness{f.Rule, strings.Join(f.Processes, ","), f.MayCure != nil}
		if seen[kind]++; seen[kind] <= maxSuspects {
			gaps = append(gaps, f)
		}
	}
	return gaps
}

func weigh(missing *resolve.Finding, gaps []resolve.Finding) {
	sure, suspects := slices.Clone(missing.Processes), 0
	isAbsence := rules.ByID(missing.Rule).Absence
	for _, gap := range gaps {
		inGap := affectedBy(gap)
		mayCure := isAbsence || gap.MayCure != nil && gap.MayCure(missing)
		if !mayCure || !slices.ContainsFunc(missing.Processes, inGap) {
			continue
		}
		if suspects++; suspects <= maxSuspects && !strings.HasSuffix(missing.Cause, "?") { // a misspelt name needs no other suspect
			missing.Cause += "; " + gap.Message
		}
		if rules.ByID(gap.Rule).Gap == rules.Unseen {
			sure = slices.DeleteFunc(sure, inGap)
		}
	}
	if len(sure) == 0 && suspects > 0 {
		missing.Severity, missing.Incomplete = resolve.Warning, true
		missing.Message = strings.Replace(missing.Message, " will ", " may ", 1)
	}
}
