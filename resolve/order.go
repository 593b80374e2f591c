package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"jarscan/resolve/link"
)

// maxOrders bounds the pairs of jars whose other order is run.
const maxOrders = 8

// tryOtherOrders accounts for the undefined order within a wildcard. A launch that fails in only
// one order of a pair of jars gets warnings, whichever order came first.
func (a *Analysis) tryOtherOrders(p *Process, vm *link.VM, found []witness) []witness {
	contests := slices.SortedFunc(maps.Keys(vm.Contests), func(x, y link.Contest) int {
		return cmp.Or(cmp.Compare(x.Winner.Path, y.Winner.Path), cmp.Compare(x.Loser.Path, y.Loser.Path))
	})
	fails := hasError(found)
	contests = slices.DeleteFunc(contests, func(contest link.Contest) bool {
		if fails {
			return !slices.ContainsFunc(found, func(w witness) bool { return isError(w) && w.involves(contest) })
		}
		return isPlatforms(vm, contest) || !vm.SwapMayMatter(contest)
	})
	for _, contest := range contests[:min(len(contests), maxOrders)] {
		_, other := a.interpret(p, contest)
		switch {
		case fails && !hasError(other):
			return byChance(found, contest)
		case !fails:
			other = slices.DeleteFunc(other, func(w witness) bool { return !isError(w) })
			found = append(found, byChance(other, link.Contest{Winner: contest.Loser, Loser: contest.Winner})...)
		}
	}
	return found
}

// isPlatforms reports whether a contest lies within the platform, which is presumed to work.
func isPlatforms(vm *link.VM, contest link.Contest) bool {
	return slices.ContainsFunc(vm.Classes, func(c *link.Class) bool {
		return c.Entry != nil && c.Entry.Source == contest.Winner && c.Entry.Platform
	})
}

// involves reports whether a contest's winner has a part in the fault, or its loser could have.
func (w witness) involves(contest link.Contest) bool {
	won := func(e *link.Entry) bool { return e != nil && e.Source == contest.Winner }
	for t := w.Trace; t != nil; t = t.Caller {
		if t.Method != nil && won(t.Method.Class.Entry) {
			return true
		}
	}
	if named, _ := w.vm.Load(w.Loader, w.Class); named != nil && slices.ContainsFunc(named.Lineage(), func(c *link.Class) bool { return won(c.Entry) }) {
		return true
	}
	return contest.Loser.HasClass(w.Class, w.vm.Java.Release) || slices.ContainsFunc(w.Via, func(n link.Need) bool { return won(n.Entry) })
}

func byChance(found []witness, failing link.Contest) []witness {
	for i := range found {
		if isError(found[i]) {
			found[i].severity = Warning
			found[i].doubt = fmt.Sprintf("it fails only if %s comes before %s, and the order within a wildcard is undefined",
				failing.Winner.Label(), failing.Loser.Label())
		}
	}
	return found
}
