package interp

import "jarscan/resolve/link"

// ReachedFailure is a linkage failure that a run can meet, and that nothing recovers from.
type ReachedFailure struct {
	*link.Failure
	// Trace is where it happens.
	Trace *Trace
	// Condition is what the way there hangs on; nil if every run takes it.
	Condition *Condition
	// Likelihood ranks failures whose conditions are alike. It is about the share of runs that get
	// there, but favours the user's own code.
	Likelihood float32
	// Own says that the broken reference is in the user's own code.
	Own bool
	// Speculative says that the way there rests on a guess, such as a callback that may never come.
	Speculative bool
	// InPlugin says that it passes through [Call.EnterPlugin].
	InPlugin bool

	leavesAs *link.Class // the throwable as it leaves a class initialiser; nil if no handler can catch it
}

// failureSet keeps, for each failure in each method, the surest way to it.
type failureSet struct {
	list     []*ReachedFailure
	index    map[failureKey]int
	sides    failingSides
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
	weight := (&ReachedFailure{Condition: c.condition, Likelihood: c.likelihood, Own: c.own, Speculative: c.speculative}).Weight()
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
	case !f.Condition.IsOpen():
		return float32(4 - f.Condition.doubt())
	case f.Own:
		return f.Likelihood + 1
	default:
		return f.Likelihood
	}
}

func (c *Call) record(reached *ReachedFailure) {
	s := c.m.failures
	if !reached.Speculative && !reached.Unread && reached.Condition != nil {
		if s.sides == nil {
			s.sides = failingSides{}
		}
		reached.Condition = surer(reached.Condition, s.sides.add(causeOf(reached.Failure), reached.Condition))
	}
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
		Failure: failure, Trace: c.Here(), Condition: c.condition, Likelihood: c.likelihood, Own: c.own, InPlugin: c.inPlugin,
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

// Note records a gap in what is known. No handler sees it.
func (c *Call) Note(gap *link.Failure) { c.record(c.newReachedFailure(gap)) }
