package engine

import (
	"fmt"
	"slices"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/texts"
)

// manyGaps is how many gaps with one cause are told as one.
const manyGaps = 3

// GatherGaps makes one draft, in the place of the first, of many things that could not be checked for one
// reason. It comes after all weighing, since each of them may bear on another failure.
func GatherGaps(drafts []Draft) []Draft {
	identify := func(d Draft) (id identity, isGap bool) {
		return identity{DraftKey{rule: d.Rule, cause: d.cause()}, d.Severity()}, d.Incomplete && d.Outcome == ""
	}
	alike := map[identity][]Draft{}
	for _, d := range drafts {
		if id, isGap := identify(d); isGap {
			alike[id] = append(alike[id], d)
		}
	}
	var gathered []Draft
	done := map[identity]bool{}
	for _, d := range drafts {
		switch id, isGap := identify(d); {
		case !isGap || len(alike[id]) < manyGaps:
			gathered = append(gathered, d)
		case !done[id]:
			done[id] = true
			gathered = append(gathered, asOne(alike[id]))
		}
	}
	return gathered
}

func asOne(gaps []Draft) Draft {
	one := gaps[0]
	one.Statement += fmt.Sprintf(", and %d more like it", len(gaps)-1)
	one.Related, one.Processes = slices.Clone(one.Related), slices.Clone(one.Processes)
	for _, gap := range gaps[1:] {
		one.Related = append(one.Related, gap.Subjects()...)
		for _, process := range gap.Processes {
			one.Processes = texts.AppendNew(one.Processes, process)
		}
		// The rule's own advice stands in for fixes that each mend only one.
		if !slices.EqualFunc(one.Fixes, gap.Fixes, func(a, b finding.Fix) bool { return a.Action == b.Action }) {
			one.Fixes = nil
		}
	}
	return one
}
