package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// Fault is a linkage failure that a run can meet, and that nothing recovers from.
type Fault struct {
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

	surfaces *link.Class // what it has become as it leaves a class initialiser; nil if it cannot be caught
}

// Trace is a call stack, innermost first. Traces share their outer parts.
type Trace struct {
	Caller *Trace
	// Method is nil for a step that is no code, and at the entry point.
	Method *link.Method
	// Action says what a model did here, where a plain call would mislead.
	Action string
	// Origin is what [Machine.Run] was given, on the outermost step.
	Origin any

	body         *body
	pc           int
	wraps        func(*link.Class) *link.Class // what an exception becomes as it passes; nil if it is swallowed
	detached     bool                          // no exception passes: a thread starts here
	initializing *classInfo
}

// IsCode reports whether the step is an instruction, rather than something that a model does.
func (t *Trace) IsCode() bool { return t.body != nil }

// Line is the step's source line, or zero.
func (t *Trace) Line() int {
	if t.body == nil {
		return 0
	}
	return t.body.Line(t.pc)
}

// graft copies the part of a trace that lies inside cut onto another caller.
func (t *Trace) graft(cut, caller *Trace) *Trace {
	var inside []*Trace
	for ; t != nil && t != cut; t = t.Caller {
		inside = append(inside, t)
	}
	for _, step := range slices.Backward(inside) {
		copied := *step
		copied.Caller, caller = caller, &copied
	}
	return caller
}

// faultSet keeps the best witness of each failure in each method.
type faultSet struct {
	list    []*Fault
	index   map[faultKey]int
	tallies map[string]tally // by class
	charged map[*classInfo]charges
}

type faultKey struct {
	kind    link.Kind
	subject string
	method  *link.Method
}

// charges is how often a class's initialiser has been charged, and to how good a use at best.
type charges struct {
	count int
	worth float32
}

// maxCharges is how many uses of a class that are no better than an earlier one may still add up.
const maxCharges = 8

func (s *faultSet) worthCharging(class *classInfo, c *Call) bool {
	worth := (&Fault{Likelihood: c.likelihood, Own: c.own, Speculative: c.speculative}).Weight()
	before, found := s.charged[class]
	if found && worth <= before.worth && (c.likelihood < worthFollowing || before.count >= maxCharges) {
		return false
	}
	if s.charged == nil {
		s.charged = map[*classInfo]charges{}
	}
	if found {
		worth = max(worth, before.worth)
	}
	s.charged[class] = charges{before.count + 1, worth}
	return true
}

// Weight orders faults by how much they should be believed.
func (f *Fault) Weight() float32 {
	switch {
	case f.Speculative:
		return f.Likelihood/2 - 1
	case f.Own:
		return f.Likelihood + 1
	default:
		return f.Likelihood
	}
}

// tally is the likelihood that a class fails somewhere in a region.
type tally struct {
	region     *region
	likelihood float32
}

// addUp raises a fault's likelihood by that of an earlier one on the other side of a fork:
// what fails on both sides fails for sure.
func (s *faultSet) addUp(fault *Fault, in *region) {
	if fault.Speculative || fault.Likelihood < worthFollowing {
		return
	}
	if last, found := s.tallies[fault.Class]; found {
		x, y := parting(last.region, in)
		if x != y && x.fork == y.fork {
			fault.Likelihood, in = min(fault.Likelihood+last.likelihood, 1), union(x, y)
		} else if last.likelihood >= fault.Likelihood && x == y {
			return
		}
	} else if s.tallies == nil {
		s.tallies = map[string]tally{}
	}
	s.tallies[fault.Class] = tally{in, fault.Likelihood}
}

func (c *Call) record(fault *Fault) {
	c.m.faults.addUp(fault, c.m.region)
	s, key := c.m.faults, faultKey{fault.Kind, fault.Subject, fault.Trace.Method}
	i, known := s.index[key]
	if !known {
		if s.index == nil {
			s.index = map[faultKey]int{}
		}
		s.index[key], s.list = len(s.list), append(s.list, fault)
	} else if fault.Weight() > s.list[i].Weight() {
		s.list[i] = fault
	}
}

func (c *Call) newFault(failure *link.Failure) *Fault {
	return &Fault{
		Failure: failure, Trace: c.Here(), Likelihood: c.likelihood, Own: c.own,
		Speculative: c.speculative || c.m.extended && failure.Kind == link.MissingClass,
	}
}

// Fail raises a linkage failure here. If a handler may recover from it, it is thrown. Otherwise
// it becomes a fault and the call goes on, to find what else is wrong.
func (c *Call) Fail(failure *link.Failure) {
	if c.dead {
		return
	}
	fault, throwable := c.newFault(failure), c.m.VM.JDK(failure.Throws)
	guarded, surfaces := c.m.guards(fault.Trace, throwable)
	if guarded {
		c.throwFault(fault, throwable)
		return
	}
	fault.surfaces = surfaces
	c.record(fault)
}

// guards reports whether a handler on the trace may recover from an exception. If none does, it
// gives what the exception has become on leaving the innermost running class initialiser.
func (m *Machine) guards(t *Trace, exception *link.Class) (guarded bool, surfaces *link.Class) {
	for ; t != nil && exception != nil && !t.detached; t = t.Caller {
		switch {
		case t.initializing != nil:
			if !exception.Extends("java/lang/Error") {
				exception = m.VM.JDK(initializerError)
			}
			if t.initializing.stage == initializing {
				return false, exception
			}
		case t.wraps != nil:
			if exception = t.wraps(exception); exception == nil {
				return true, nil
			}
		case t.body != nil:
			if exception = m.passHandlers(t.body, t.pc, exception); exception == nil {
				return true, nil
			}
		}
	}
	return false, nil
}

// passHandlers gives what leaves a method when an exception is thrown at pc, or nil if the method
// may recover. A handler that exits counts as recovering: only running it shows the exit status.
func (m *Machine) passHandlers(b *body, pc int, exception *link.Class) *link.Class {
	for i, h := range b.Handlers {
		if !b.covers(i, pc) || !m.catches(b, i, exception) {
			continue
		}
		if b.handlerFate(h) != throws {
			return nil
		}
		if h.Catches != "" {
			exception = m.rethrown(b, int(h.Target), exception)
		}
	}
	return exception
}

// rethrown is what a handler that always throws makes of an exception: the first one that it creates.
func (m *Machine) rethrown(b *body, pc int, caught *link.Class) *link.Class {
	for ; pc < len(b.Instructions) && b.Instructions[pc].Op != classfile.Athrow; pc++ {
		if class := m.madeBy(b, pc); class != nil {
			return class
		}
	}
	return caught
}

// isGuarded is a quick form of guards, for the commonest failure alone.
func (c *Call) isGuarded() bool {
	m, b, pc := c.m, c.body, c.pc
	if c.guarded || b == nil || len(b.Handlers) == 0 {
		return c.guarded
	}
	if m.absence == nil {
		m.absence = m.VM.JDK(link.NoClassDefFoundError)
	}
	for i, h := range b.Handlers {
		if b.covers(i, pc) && m.catches(b, i, m.absence) && b.handlerFate(h) == survives {
			return true
		}
	}
	return false
}
