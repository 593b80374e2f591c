package engine

import (
	"cmp"
	"fmt"

	"jarscan/resolve/finding"
)

// reportLimits says where the analysis of a process stopped short of all that can run.
func (a *Analysis) reportLimits(first *run, others *otherOrders) {
	p := first.process
	title := cmp.Or(p.Title, p.Name)
	cutShort := Draft{
		Rule: ExhaustedBudget, Certainty: Possible, Incomplete: true, Subject: p.Name, Processes: []string{p.Name},
		Statement: "the analysis of " + title + " was cut short",
	}
	switch {
	case first.machine.Exhausted || others.exhausted:
		cutShort.Detail = "it ran out of steps before it had been through all the code that can run"
		a.Report(cutShort)
	case others.untried > 0:
		cutShort.Detail = fmt.Sprintf("the order within a wildcard may matter for %d pairs of jars, and only %d were tried both ways",
			maxOrders+others.untried, maxOrders)
		cutShort.Fixes = []finding.Fix{{Action: "keep one version of each library; jarscan conflicts lists the pairs"}}
		a.Report(cutShort)
	}
}
