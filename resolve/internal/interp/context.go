package interp

// The marks on the scale of likelihood.
const (
	// Sure is what is left of certainty after rounding.
	Sure = 0.999
	// Likely is for what a program means to do, though it cannot be shown to.
	Likely = 0.9
	// worthFollowing is where calls start to get the larger budget.
	worthFollowing = 0.2
)

// context is what a call inherits from its caller.
type context struct {
	caller              *Call   // while it is running; the stack is written down only when someone asks
	trace               *Trace  // else
	likelihood          float32 // that a launch gets here; inside a class initialiser, that the initialiser does
	enclosingLikelihood float32 // the likelihood of the class initialisers around it
	frequency           float32
	depth               int32
	models              uint8 // the calls of models since the last frame
	speculative         bool  // nothing shows that the call is ever made
	guarded             bool  // a caller recovers from NoClassDefFoundError
	own                 bool  // the innermost bytecode is the user's
	summarising         bool  // it stands for many calls
}

// priority is a context's worth as a witness; a better one can find what a worse one did not.
type priority uint8

const (
	unguarded priority = 1 << iota
	confirmed
)

func (ctx *context) priority() priority {
	var s priority
	if !ctx.guarded {
		s |= unguarded
	}
	if !ctx.speculative {
		s |= confirmed
	}
	return s
}

// prioritySet is the set of priorities that some work was done with.
type prioritySet uint8

// add reports whether s is better in some way than each priority in the set, and adds it.
func (set *prioritySet) add(s priority) bool {
	for have := range unguarded | confirmed + 1 {
		if *set&(1<<have) != 0 && have&s == s {
			return false
		}
	}
	*set |= 1 << s
	return true
}

// inner is the context of whatever the running instruction or model calls.
func (c *Call) inner() context {
	ctx := c.context
	ctx.caller, ctx.trace = c, nil
	ctx.depth++
	ctx.guarded = c.isGuarded()
	return ctx
}

// lasting is inner for a call that may run after this one has ended.
func (c *Call) lasting() context {
	ctx := c.inner()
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
	ctx := c.inner()
	if callee.class.own && !ctx.speculative && (ctx.likelihood > 0 || !c.InOwnCode()) {
		ctx.likelihood = max(ctx.likelihood, Likely)
	}
	return ctx
}
