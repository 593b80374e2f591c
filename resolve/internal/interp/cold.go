package interp

// A call's frequency estimates how often it runs, to tell which library code is cold. Cold code is
// not followed: a failure there could only be a warning, and linking that code finds it too. Frequency
// falls as likelihood does, but by these factors where likelihood would drop to zero. Entering the
// user's own code resets it to 1.
const (
	openCallFrequency = 1.0 / 4   // a call on an unknown receiver
	guessFrequency    = 1.0 / 16  // speculative code, or a branch that goes against an uncertain value
	rareFrequency     = 1.0 / 256 // a path that handles an exception, or ends in one
	coldFrequency     = 1.0 / 64
	// reanalysisFactor is how much more frequent a call must be to redo a summary or an open call.
	reanalysisFactor = 16
)

// isCold reports whether the call is too infrequent to follow. What a class initialiser is likely
// to do is never cold: it runs only once, and every later use of the class needs its result.
func (c *Call) isCold() bool { return c.frequency < coldFrequency && c.likelihood < Likely }

// skipCold passes over a cold call. Only the user's own objects escape, so that their methods are still reached.
func (c *Call) skipCold(args []Value) {
	c.risks = anyRisk
	for _, arg := range args {
		for _, o := range arg.Objects() {
			if c.m.class(o.Class).own || isLambda(o) {
				c.m.markEscaped(o, false)
			}
		}
	}
}

// maxFavoured is how many of the user's methods get more effort than a library's. A program with more is
// itself like a library: most of its code does not run in any one launch.
const maxFavoured = 400

// favours reports whether a class's code is followed however seldom it runs, and with the largest budget.
func (m *Machine) favours(class *classInfo) bool { return class.own && m.ownMethodsRun < maxFavoured }
