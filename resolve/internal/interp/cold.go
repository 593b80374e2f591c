package interp

import (
	"cmp"
	"slices"
)

// A call's frequency estimates how often it runs, to tell which library code is cold. Cold code is
// analysed last, and in a large program not at all. Frequency falls as likelihood does, but by these
// factors where likelihood would drop to zero. Entering the user's own code resets it to 1.
const (
	openCallFrequency = 1.0 / 4   // a call on an unknown receiver
	guessFrequency    = 1.0 / 16  // speculative code, or a branch that goes against an uncertain value
	rareFrequency     = 1.0 / 256 // a path that handles an exception, or ends in one
	coldFrequency     = 1.0 / 4096
	// reanalysisFactor is how much more frequent a call must be to redo a summary or an open call.
	reanalysisFactor = 16
	// largeProgram is how many methods make a program large. More of it is cold from then on.
	largeProgram       = 6000
	coldInLargeProgram = 1.0 / 32
)

// coldCall is a call that was left until last.
type coldCall struct {
	context
	run func(*Call)
}

// IsLarge reports whether the program is so large that its cold code was left out.
func (m *Machine) IsLarge() bool { return m.methodsReached >= largeProgram }

// isCold reports whether the call is too infrequent to follow now. What a class initialiser is likely
// to do is never cold: it runs only once, and every later use of the class needs its result.
func (c *Call) isCold() bool {
	least := float32(coldFrequency)
	if c.m.IsLarge() {
		least = coldInLargeProgram
	}
	return c.frequency < least && c.likelihood < Likely
}

// deferCold queues a cold call for the end of the run, unless flag says that it is queued already.
func (c *Call) deferCold(flag *bool, run func(*Call)) {
	if !*flag && !c.guarded && !c.m.LikelyOnly && !c.m.IsLarge() {
		*flag = true
		c.m.coldCalls = append(c.m.coldCalls, coldCall{c.queuedContext(), run})
	}
}

// skipCold passes over a cold call. Only the user's own objects escape, so that their methods are still reached.
func (c *Call) skipCold(info *methodInfo, args []Value) {
	c.risks = anyRisk
	for _, arg := range args {
		for _, o := range arg.Objects() {
			if c.m.class(o.Class).own || isLambda(o) {
				c.m.markEscaped(o, false)
			}
		}
	}
	if !info.deferred && info.summary == nil {
		args = slices.Clone(args)
		c.deferCold(&info.deferred, func(c *Call) {
			if c.m.prepare(info) == nil {
				c.summarise(info, args)
			}
		})
	}
}

// runColdCalls runs the cold calls, the most frequent first. It reports whether to go on.
func (m *Machine) runColdCalls() bool {
	calls := m.coldCalls
	m.coldCalls = nil
	slices.SortStableFunc(calls, func(a, b coldCall) int { return cmp.Compare(b.frequency, a.frequency) })
	for _, call := range calls {
		if m.IsLarge() {
			return false
		}
		c := m.resume(call.context)
		c.frequency = reanalysisFactor * coldFrequency
		call.run(c)
		c.finish()
	}
	return len(calls) > 0
}
