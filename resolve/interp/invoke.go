package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// The marks on the scale of likelihood.
const (
	// Sure is what is left of certainty after rounding.
	Sure = 0.999
	// Likely is for what a program means to do, though it cannot be shown to.
	Likely = 0.9
	// worthFollowing is where calls start to get the larger allowance.
	worthFollowing = 0.2
)

// A method's allowance: it is followed with its own arguments for so many runs, or until so many
// instructions have run inside it, whichever is more.
var (
	ownAllowance      = allowance{runs: 50, steps: 2_000_000, nesting: 20}
	likelyAllowance   = allowance{runs: 8, steps: 40_000, nesting: 6}
	doubtfulAllowance = allowance{runs: 1, steps: 150, nesting: 1}
)

const (
	// cheapRun is a run, with all that it calls, that costs about as much as a summary.
	cheapRun = 30
	// frugalAfter is the number of steps after which all library code counts as doubtful.
	frugalAfter = 20_000_000
	// maxDepth is the deepest call that is followed at once; deeper ones join the backlog.
	maxDepth = 300
)

type allowance struct{ runs, steps, nesting int }

// context is what a call inherits from its caller.
type context struct {
	caller      *Call   // while it is running; the stack is written down only when someone asks
	trace       *Trace  // else
	likelihood  float32 // that a launch gets here; inside a class initialiser, that the initialiser does
	effort      float32 // the likelihood of the class initialisers around it
	interest    float32
	depth       int32
	models      uint8 // the calls of models since the last frame
	speculative bool  // nothing shows that the call is ever made
	guarded     bool  // a caller recovers from NoClassDefFoundError
	own         bool  // the innermost bytecode is the user's
	summarising bool  // it stands for many calls
}

// standing is a context's worth as a witness; a better one can find what a worse one did not.
type standing uint8

const (
	unguarded standing = 1 << iota
	witnessed
)

func (ctx *context) standing() standing {
	var s standing
	if !ctx.guarded {
		s |= unguarded
	}
	if !ctx.speculative {
		s |= witnessed
	}
	return s
}

// standings is the set of standings that some work was done with.
type standings uint8

// add reports whether s is better in some way than each standing in the set, and adds it.
func (set *standings) add(s standing) bool {
	for have := range unguarded | witnessed + 1 {
		if *set&(1<<have) != 0 && have&s == s {
			return false
		}
	}
	*set |= 1 << s
	return true
}

// methodInfo is what the machine knows of a method, beyond what the linker does.
type methodInfo struct {
	*link.Method
	class  *classInfo
	model  Model
	body   *body
	damage *link.Failure
	opaque bool
	risks  risk
	arity  int
	wide   []bool
	types  []*link.Class // of an opaque method's arguments

	likely, doubtful allowance // as used up so far
	interest         float32
	left             bool // a remote call of it is waiting, or has run
	lastCost         int
	summary          []Value // what the arguments of all summarised calls have in common
	summarised       standings
}

func (info *methodInfo) isWide(argument int) bool {
	return argument < len(info.wide) && info.wide[argument]
}

func (m *Machine) method(method *link.Method) *methodInfo {
	slot := at(&m.methods, method.ID)
	if *slot != nil {
		return *slot
	}
	info := &methodInfo{Method: method, class: m.class(method.Class)}
	*slot = info
	info.opaque = info.class.opaque || !method.Class.File.HasCode(method.Member)
	info.arity, _, info.wide = measure(method.Descriptor, !method.Flags.Has(classfile.Static))
	for _, isWide := range info.wide {
		if isWide {
			info.arity--
		}
	}
	if info.model = m.modelFor(info); info.opaque {
		info.risks = declaredRisks(method)
	}
	return info
}

// prepare decodes a method's code on its first run.
func (m *Machine) prepare(info *methodInfo) *link.Failure {
	if info.body != nil || info.damage != nil {
		return info.damage
	}
	m.reached++
	code, err := info.Class.File.Code(info.Member)
	if err != nil {
		info.damage = info.Class.Failure(link.UnverifiableClass, link.VerifyError, info.Name+": "+err.Error())
		return info.damage
	}
	slots, _, _ := measure(info.Descriptor, !info.Flags.Has(classfile.Static))
	var valid bool
	if info.body, valid = newBody(info.class, code, slots); !valid {
		info.damage = info.Class.Failure(link.UnverifiableClass, link.VerifyError, info.Name+" has too few local variables")
	}
	return info.damage
}

// Invoke calls exactly this method, initialising its class first if it is static. The receiver
// comes first in args; those left out are unknown.
func (c *Call) Invoke(method *link.Method, args ...Value) Value {
	info := c.m.method(method)
	if method.Flags.Has(classfile.Static) {
		c.initialize(info.class)
	}
	if c.dead {
		return Unknown
	}
	// A model of a signature-polymorphic method gets whatever it is given.
	if len(args) != info.arity && (info.model == nil || !method.Flags.Has(classfile.Native) || !method.Flags.Has(classfile.Varargs) || len(args) == 0) {
		given := args
		args = make([]Value, info.arity)
		c.Escape(given[copy(args, given):]...)
	}
	if info.model != nil {
		return c.runModel(info, args)
	}
	return c.runCode(info, args)
}

func (c *Call) runCode(info *methodInfo, args []Value) Value {
	m := c.m
	if info.opaque {
		return c.opaque(info, args)
	}
	if m.Exhausted = m.Steps > MaxSteps; m.Exhausted {
		return Unknown
	}
	if c.isRemote() && !info.class.own && info.Name != "<clinit>" {
		c.skip(info, args)
		return Unknown
	}
	if failure := m.prepare(info); failure != nil {
		c.Fail(failure)
		return Unknown
	}
	used, limit := &info.doubtful, doubtfulAllowance
	if info.class.own {
		used, limit = &info.likely, ownAllowance
	} else if c.likelihood*c.effort >= worthFollowing && m.Steps < frugalAfter {
		used, limit = &info.likely, likelyAllowance
	}
	affordable := used.runs < limit.runs || used.steps < limit.steps || info.lastCost <= cheapRun
	if m.LikelyOnly && used == &info.doubtful && info.Name != "<clinit>" {
		affordable = false
	}
	if !affordable || used.nesting >= limit.nesting || c.depth >= maxDepth {
		c.summarise(info, args)
		return Unknown
	}
	start := m.Steps
	used.runs++
	used.nesting++
	result := m.execute(c.calleeContext(info), info, args)
	used.nesting--
	info.lastCost = m.Steps - start
	used.steps += info.lastCost
	if !result.usually && c.Likelihood() >= worthFollowing && info.body.fate(0) == survives {
		result = c.secondGuess(info, args, result)
	}
	return c.absorb(result)
}

// secondGuess deals with a method that could return and did not, for no fault of linking. More
// often than a real exception, that is a turn which the machine took on incomplete knowledge, and
// believing it would leave the rest of the program unchecked.
func (c *Call) secondGuess(info *methodInfo, args []Value, result outcome) outcome {
	var uncaught float32
	for _, t := range result.thrown {
		if t.share > 0 && t.fault != nil {
			return result
		}
		if guarded, _ := c.m.guards(c.Here(), t.exception.Class); !guarded {
			uncaught += t.share
		}
	}
	if result.exits {
		return result
	}
	if uncaught < Likely || info.class.own || c.Likelihood() < Likely*Likely {
		c.Guess(func() { c.summarise(info, args) })
		if !info.class.own && !result.returns {
			result.returns, result.guessed, result.value = true, true, Unknown
		}
		return result
	}
	c.summarise(info, args)
	return outcome{returns: true, usually: true, risks: anyRisk}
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

func (c *Call) absorb(result outcome) Value {
	c.thrown = append(c.thrown, result.thrown...)
	c.risks |= result.risks
	if c.own {
		c.reported = result.reported
	}
	c.dead = c.dead || !result.returns
	c.rarely = c.rarely || !result.usually
	c.guessed, c.exits, c.gaveUp = c.guessed || result.guessed, c.exits || result.exits, c.gaveUp || result.gaveUp
	if result.value == unset {
		return Unknown
	}
	return result.value
}

// summarise stands in for a call that is not followed. The method runs again only if this call
// differs from all that were summarised before.
func (c *Call) summarise(info *methodInfo, args []Value) {
	m := c.m
	for _, arg := range args {
		m.expose(arg)
	}
	if info.Name == "<init>" {
		for _, o := range args[0].Objects() {
			o.blank = true
		}
	}
	c.risks = anyRisk
	if ctx, isNew := c.widenSummary(info, args); isNew && c.depth >= maxDepth {
		m.backlog.add(postponed{context: ctx, method: info})
	} else if isNew {
		c.Maybe(0, func() { c.absorb(m.runSummary(ctx, info)) })
	}
	m.lose()
}

func (c *Call) widenSummary(info *methodInfo, args []Value) (ctx context, isNew bool) {
	if c.m.LikelyOnly && !info.class.own {
		return ctx, false
	}
	first := info.summary == nil
	if first {
		info.summary = make([]Value, len(args))
	}
	for i, arg := range args {
		if _, isNumber := arg.Number(); first && (isNumber || arg.IsNull() || isConstant(arg)) {
			info.summary[i] = arg
		} else if info.summary[i] != arg && info.summary[i] != Unknown {
			info.summary[i], info.summarised = Unknown, 0
		}
	}
	guess := c.context
	guess.guarded = c.isGuarded()
	if c.interest > keener*info.interest {
		info.summarised = 0
	}
	if !info.summarised.add(guess.standing()) {
		return ctx, false
	}
	info.interest = max(info.interest, c.interest)
	ctx = c.lasting()
	ctx.summarising = true
	if c.depth < maxDepth {
		ctx.likelihood = min(ctx.likelihood, worthFollowing) / 2
	}
	return ctx, true
}

// isConstant reports whether a value is a string or class, which no code can change.
func isConstant(v Value) bool {
	_, isClass := NativeOf[*link.Class](v)
	_, isText := v.Text()
	return isText || isClass
}

func (m *Machine) runSummary(ctx context, info *methodInfo) outcome {
	if info.class.own && !ctx.speculative {
		ctx.likelihood = max(ctx.likelihood, Likely)
	}
	return m.execute(ctx, info, slices.Clone(info.summary))
}
