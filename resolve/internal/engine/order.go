package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"jarscan/resolve/link"
)

// maxOrders bounds the pairs of jars whose other order is run.
const maxOrders = 32

// otherOrders accounts for the undefined order within a wildcard. A launch that fails in only
// one order of a pair of jars gets warnings, whichever order came first.
type otherOrders struct {
	first *run
	// errors lists the errors that the other order of some pair would bring.
	errors func() []processFailure

	// These are final once reconcile has returned.
	untried   int  // pairs past maxOrders
	exhausted bool // some order ran out of steps
}

func startOtherOrders(first *run) *otherOrders {
	o := &otherOrders{first: first}
	vm := first.machine.VM
	contests := o.pick(func(contest link.Contest) bool { return !isPlatforms(vm, contest) && vm.SwapMayMatter(contest) })
	o.errors = sync.OnceValue(func() (found []processFailure) {
		for _, contest := range contests {
			found = append(found, dependOnOrder(o.errorsWith(contest, true), link.Contest{Winner: contest.Loser, Loser: contest.Winner})...)
		}
		return found
	})
	// A launcher's own models may keep state, which the first run is still using.
	if len(contests) > 0 && first.process.Models == nil {
		go o.errors()
	}
	return o
}

// errorsWith runs the process with a contest's loser first.
func (o *otherOrders) errorsWith(swap link.Contest, likelyOnly bool) []processFailure {
	other := start(o.first.process, swap, likelyOnly, o.first.machine.Cancelled)
	found := other.finish()
	o.exhausted = o.exhausted || other.machine.Exhausted
	return slices.DeleteFunc(found, func(f processFailure) bool { return !f.isError() })
}

// reconcile gives the first run's failures, in the light of the other orders.
func (o *otherOrders) reconcile(found []processFailure) []processFailure {
	if errors := o.errors(); !hasError(found) {
		return append(found, errors...)
	}
	for _, contest := range o.pick(func(contest link.Contest) bool {
		return slices.ContainsFunc(found, func(f processFailure) bool { return f.isError() && f.involves(contest) })
	}) {
		if len(o.errorsWith(contest, false)) == 0 {
			return dependOnOrder(found, contest)
		}
	}
	return found
}

// pick lists the contests that matter, in a fixed order, up to maxOrders.
func (o *otherOrders) pick(matters func(link.Contest) bool) []link.Contest {
	contests := slices.SortedStableFunc(maps.Keys(o.first.machine.VM.Contests), func(x, y link.Contest) int {
		return cmp.Or(cmp.Compare(x.Winner.Path, y.Winner.Path), cmp.Compare(x.Loser.Path, y.Loser.Path))
	})
	contests = slices.DeleteFunc(contests, func(contest link.Contest) bool { return !matters(contest) })
	o.untried = max(o.untried, len(contests)-maxOrders)
	return contests[:min(len(contests), maxOrders)]
}

// isPlatforms reports whether a contest lies within the platform, which is presumed to work.
func isPlatforms(vm *link.VM, contest link.Contest) bool {
	return slices.ContainsFunc(vm.Classes, func(c *link.Class) bool {
		return c.Entry != nil && c.Entry.Source == contest.Winner && c.Entry.Platform && !c.Entry.Shipped
	})
}

// involves reports whether a contest's winner has a part in the failure, or its loser could have.
func (f processFailure) involves(contest link.Contest) bool {
	won := func(e *link.Entry) bool { return e != nil && e.Source == contest.Winner }
	for t := f.Trace; t != nil; t = t.Caller {
		if t.Method != nil && won(t.Method.Class.Entry) {
			return true
		}
	}
	if named, _ := f.vm.Load(f.Loader, f.Class); named != nil && slices.ContainsFunc(named.Lineage(), func(c *link.Class) bool { return won(c.Entry) }) {
		return true
	}
	return contest.Loser.HasClass(f.Class, f.vm.Java.Release) || slices.ContainsFunc(f.Via, func(n link.Dependent) bool { return won(n.Entry) })
}

// dependOnOrder casts doubt on the errors among some failures, which come about in only one order of two jars.
func dependOnOrder(found []processFailure, failing link.Contest) []processFailure {
	reason := fmt.Sprintf("it fails only if %s comes before %s, and the order within a wildcard is undefined",
		failing.Winner.Label(), failing.Loser.Label())
	for i := range found {
		if found[i].isError() {
			found[i].doubts = []Doubt{{WildcardOrder, reason}}
		}
	}
	return found
}
