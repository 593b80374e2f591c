package engine

import (
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/rules"
)

// maxGapsNamed bounds the gaps that one cause names.
const maxGapsNamed = 2

// WeighGaps reads each failure in the light of the gaps in its class path: the entries that are
// absent or could not be read. A gap is named as a cause, and where the real JVM may see more than
// the check did, it is a doubt too.
func WeighGaps(drafts []Draft) {
	gaps := relevantGaps(drafts)
	for i := range drafts {
		if d := &drafts[i]; d.IsError() {
			d.weigh(gaps)
		}
	}
	markDamagedGaps(drafts)
}

// relevantGaps picks the gaps that can change what is said of a failure: the first few of each kind.
func relevantGaps(drafts []Draft) []Draft {
	type gapKind struct {
		rule, processes string
		curesMore       bool
	}
	var gaps []Draft
	seen := map[gapKind]int{}
	for _, d := range drafts {
		if rules.ByID(d.Rule).Gap == 0 {
			continue
		}
		kind := gapKind{d.Rule, strings.Join(d.Processes, ","), d.MayCure != nil}
		seen[kind]++
		if seen[kind] <= maxGapsNamed {
			gaps = append(gaps, d)
		}
	}
	return gaps
}

func (d *Draft) weigh(gaps []Draft) {
	stillFailing := slices.Clone(d.Processes)
	relevant := 0
	for _, gap := range gaps {
		mayCure := d.isAbsence() || gap.MayCure != nil && gap.MayCure(d)
		if !mayCure || !slices.ContainsFunc(d.Processes, gap.affects) {
			continue
		}
		relevant++
		if relevant <= maxGapsNamed && !HasCause[Misspelt](d) {
			d.Causes = append(slices.Clip(d.Causes), Gap{gap})
		}
		if rules.ByID(gap.Rule).Gap == rules.Unseen && (gap.CannotCure == nil || !gap.CannotCure(d)) {
			stillFailing = slices.DeleteFunc(stillFailing, gap.affects)
		}
	}
	if len(stillFailing) == 0 && relevant > 0 {
		d.Doubts = append(d.Doubts, Doubt{Kind: Unseen})
		d.Incomplete = true
	}
}

// markDamagedGaps keeps a check from passing where a class may be needed that a damaged jar was meant to bring.
func markDamagedGaps(drafts []Draft) {
	var missing []string // the processes that may miss a class
	for _, d := range drafts {
		if d.Severity() == finding.Warning && d.isAbsence() {
			missing = append(missing, d.Processes...)
		}
	}
	slices.Sort(missing)
	missing = slices.Compact(missing)
	for i, gap := range drafts {
		if rules.ByID(gap.Rule).Gap == rules.Damaged && slices.ContainsFunc(missing, gap.affects) {
			drafts[i].Incomplete = true
		}
	}
}

func (d Draft) isAbsence() bool { return rules.ByID(d.Rule).Absence }

// affects reports whether a draft is about a process. One that names none is about all.
func (d Draft) affects(process string) bool {
	return len(d.Processes) == 0 || slices.Contains(d.Processes, process)
}
