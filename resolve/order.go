package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"jarscan/resolve/link"
)

// maxOrders bounds the pairs of jars whose other order is run.
const maxOrders = 8

// otherOrders accounts for the undefined order within a wildcard. A launch that fails in only
// one order of a pair of jars gets warnings, whichever order came first.
type otherOrders struct {
	first *run
	// trouble lists the errors that the other order of some pair would bring.
	trouble func() []witness
}

func startOtherOrders(first *run) otherOrders {
	vm := first.machine.VM
	contests := pick(vm, func(contest link.Contest) bool { return !isPlatforms(vm, contest) && vm.SwapMayMatter(contest) })
	trouble := sync.OnceValue(func() (found []witness) {
		for _, contest := range contests {
			errors := slices.DeleteFunc(start(first.process, contest, true).finish(), func(w witness) bool { return !isError(w) })
			found = append(found, byChance(errors, link.Contest{Winner: contest.Loser, Loser: contest.Winner})...)
		}
		return found
	})
	// A launcher's own models may keep state, which the first run is still using.
	if len(contests) > 0 && first.process.Models == nil {
		go trouble()
	}
	return otherOrders{first, trouble}
}

func (o otherOrders) reconcile(found []witness) []witness {
	if trouble := o.trouble(); !hasError(found) {
		return append(found, trouble...)
	}
	for _, contest := range pick(o.first.machine.VM, func(contest link.Contest) bool {
		return slices.ContainsFunc(found, func(w witness) bool { return isError(w) && w.involves(contest) })
	}) {
		if !hasError(start(o.first.process, contest, false).finish()) {
			return byChance(found, contest)
		}
	}
	return found
}

// pick lists the first few contests that matter, in a fixed order.
func pick(vm *link.VM, matters func(link.Contest) bool) []link.Contest {
	contests := slices.SortedFunc(maps.Keys(vm.Contests), func(x, y link.Contest) int {
		return cmp.Or(cmp.Compare(x.Winner.Path, y.Winner.Path), cmp.Compare(x.Loser.Path, y.Loser.Path))
	})
	contests = slices.DeleteFunc(contests, func(contest link.Contest) bool { return !matters(contest) })
	return contests[:min(len(contests), maxOrders)]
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
