package interp

import "jarscan/resolve/link"

// ReachedFailure is a linkage failure that a run can meet, and that nothing recovers from.
type ReachedFailure struct {
	*link.Failure
	// Trace is where it happens.
	Trace *Trace
	// Likelihood is the share of runs that get there, if each undecided branch is a toss of a coin.
	// Compare it with [Sure] and [Likely].
	Likelihood float32
	// Own says that the broken reference is in the user's own code.
	Own bool
	// Speculative says that the way there rests on a guess, such as a callback that may never come.
	Speculative bool

	leavesAs *link.Class // the throwable as it leaves a class initialiser; nil if no handler can catch it
}

// failureSet keeps, for each failure in each method, the surest way to it.
type failureSet struct {
	list     []*ReachedFailure
	index    map[failureKey]int
	byCause  map[link.FailureKey]regionLikelihood // by the name of the class that fails
	initUses map[*classInfo]initUses
}

type failureKey struct {
	kind    link.Kind
	subject string
	method  *link.Method
}

// initUses counts the uses of a class that have raised its initialiser's failures, with the highest weight among them.
type initUses struct {
	count  int
	weight float32
}

// maxInitUses is how many uses of a class may raise those failures again without being surer than an earlier one.
const maxInitUses = 8

func (s *failureSet) isBetterUse(class *classInfo, c *Call) bool {
	weight := (&ReachedFailure{Likelihood: c.likelihood, Own: c.own, Speculative: c.speculative}).Weight()
	before, found := s.initUses[class]
	if found && weight <= before.weight && (c.likelihood < worthFollowing || before.count >= maxInitUses) {
		return false
	}
	if s.initUses == nil {
		s.initUses = map[*classInfo]initUses{}
	}
	if found {
		weight = max(weight, before.weight)
	}
	s.initUses[class] = initUses{before.count + 1, weight}
	return true
}

// Weight orders failures by how much they should be believed.
func (f *ReachedFailure) Weight() float32 {
	switch {
	case f.Speculative:
		return f.Likelihood/2 - 1
	case f.Own:
		return f.Likelihood + 1
	default:
		return f.Likelihood
	}
}

// regionLikelihood is the likelihood that a class fails somewhere in a region.
type regionLikelihood struct {
	region     *region
	likelihood float32
}

// sumAlternatives raises a failure's likelihood by that of an earlier one on the other side of a fork:
// what fails on both sides fails for sure.
func (s *failureSet) sumAlternatives(reached *ReachedFailure, in *region) {
	if reached.Speculative || reached.Likelihood < worthFollowing {
		return
	}
	if last, found := s.byCause[reached.Key()]; found {
		x, y := divergence(last.region, in)
		if x != y && x.fork == y.fork {
			reached.Likelihood, in = min(reached.Likelihood+last.likelihood, 1), union(x, y)
		} else if last.likelihood >= reached.Likelihood && x == y {
			return
		}
	} else if s.byCause == nil {
		s.byCause = map[link.FailureKey]regionLikelihood{}
	}
	s.byCause[reached.Key()] = regionLikelihood{in, reached.Likelihood}
}

func (c *Call) record(reached *ReachedFailure) {
	c.m.failures.sumAlternatives(reached, c.m.region)
	s := c.m.failures
	key := failureKey{reached.Kind, reached.Subject, reached.Trace.Method}
	i, known := s.index[key]
	if !known {
		if s.index == nil {
			s.index = map[failureKey]int{}
		}
		s.index[key] = len(s.list)
		s.list = append(s.list, reached)
	} else if reached.Weight() > s.list[i].Weight() {
		s.list[i] = reached
	}
}

func (c *Call) newReachedFailure(failure *link.Failure) *ReachedFailure {
	return &ReachedFailure{
		Failure: failure, Trace: c.Here(), Likelihood: c.likelihood, Own: c.own,
		Speculative: c.speculative || c.m.classPathExtended && failure.Kind == link.MissingClass,
	}
}

// Fail raises a linkage failure here. If a handler may recover from it, it is thrown. Otherwise
// it is recorded and the call goes on, to find what else is wrong.
func (c *Call) Fail(failure *link.Failure) {
	if c.dead {
		return
	}
	reached := c.newReachedFailure(failure)
	throwable := c.m.VM.JDK(failure.Throws)
	guarded, leavesAs := c.m.guards(reached.Trace, throwable)
	if guarded {
		c.throwFailure(reached, throwable)
		return
	}
	reached.leavesAs = leavesAs
	c.record(reached)
}
