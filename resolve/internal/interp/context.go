package interp

// Thresholds of likelihood, which is about the share of runs that reach a place. It is raised in code
// that is worth more effort, so only a [Condition] can say whether code is sure to run.
const (
	// Sure counts as 1, with room for rounding errors.
	Sure = 0.999
	// Likely is given to what a program is expected to do but may not, such as running a thread that it starts.
	Likely = 0.9
	// worthFollowing is where calls start to get the larger budget.
	worthFollowing = 0.2
)

// context is what a call inherits from its caller.
type context struct {
	caller              *Call   // set while the caller is running, so that a Trace is built only on demand
	trace               *Trace  // the stack, once the caller has ended
	likelihood          float32 // that a run gets here; inside a class initialiser, counted from its start
	enclosingLikelihood float32 // that a run gets to the enclosing class initialisers
	frequency           float32
	condition           *Condition
	depth               int32
	models              uint8 // the calls of models since the last frame
	speculative         bool  // nothing shows that the call is ever made
	guarded             bool  // a caller recovers from NoClassDefFoundError
	own                 bool  // the innermost bytecode is the user's
	inPlugin            bool  // a platform has called a plug-in on the way
	summarising         bool  // it stands for many calls
}

// priority ranks a context by whether no handler guards it, whether it is confirmed rather than
// speculative, and whether an ordinary run gets there. A method is analysed again if it is reached with a higher one.
type priority uint8

const (
	unguarded priority = 1 << iota
	confirmed
	expected

	priorities = 1 << iota
)

func (ctx *context) priority() priority {
	var s priority
	if !ctx.guarded {
		s |= unguarded
	}
	if !ctx.speculative {
		s |= confirmed
	}
	if !ctx.speculative && !ctx.condition.IsOpen() {
		s |= expected
	}
	return s
}

// prioritySet is the set of priorities that some work was done with.
type prioritySet uint8

// add reports whether s is better in some way than each priority in the set, and adds it.
func (set *prioritySet) add(s priority) bool {
	for have := range priority(priorities) {
		if *set&(1<<have) != 0 && have&s == s {
			return false
		}
	}
	*set |= 1 << s
	return true
}

// innerContext is the context of whatever the running instruction or model calls.
func (c *Call) innerContext() context {
	ctx := c.context
	ctx.caller = c
	ctx.trace = nil
	ctx.depth++
	ctx.guarded = c.isGuarded()
	return ctx
}

// queuedContext is innerContext for a call that may run after this one has ended.
func (c *Call) queuedContext() context {
	ctx := c.innerContext()
	ctx.caller, ctx.trace = nil, c.Here()
	return ctx
}

func (ctx *context) stack() *Trace {
	if ctx.caller != nil {
		return ctx.caller.Here()
	}
	return ctx.trace
}

func (c *Call) calleeContext(callee *methodInfo) context {
	ctx := c.innerContext()
	callee.class.hasRun = true
	callee.class.inPlugin = callee.class.inPlugin || ctx.inPlugin
	if c.m.favours(callee.class) && !ctx.speculative && (ctx.likelihood > 0 || !c.InOwnCode()) {
		ctx.likelihood = max(ctx.likelihood, Likely)
	}
	return ctx
}
