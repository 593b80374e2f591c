package interp

import (
	"jarscan/classfile"
	"jarscan/resolve/link"
)

// Call is the machine as a model or an entry point sees it: a place in a run, from which to make
// objects, call methods and fail. Once something that it calls does not return, [Call.Stopped]
// is true and further calls do nothing, so a model need not check after each. A Call is good only
// until the model returns.
type Call struct {
	// Method is the method being modelled; nil at an entry point.
	Method *link.Method
	// Args has one value for each parameter, after the receiver if there is one.
	Args []Value

	m *Machine
	context
	body *body // set when the call is an instruction of a frame
	pc   int
	site *Trace

	reported       *ReachedFailure // see outcome
	thrown         []thrown
	risks          risk
	dead           bool // it does not return
	rarely         bool // it returns on rare paths alone
	guessed        bool // and on those only as a guess
	exits          bool // it ends the JVM
	exitsWithError bool // with a status that is not zero
}

// join takes over how a nested Call ended.
func (c *Call) join(nested *Call, result Value) Value {
	return c.applyOutcome(outcome{
		value: result, returns: !nested.dead, usually: !nested.rarely, guessed: nested.guessed, exits: nested.exits,
		exitsWithError: nested.exitsWithError, reported: nested.reported,
		thrown: nested.thrown, risks: nested.risks,
	})
}

// VM is the JVM's classes.
func (c *Call) VM() *link.VM { return c.m.VM }

// Stopped reports whether something that the call did has thrown, exited or never returned.
func (c *Call) Stopped() bool { return c.dead }

// Likelihood is about the share of runs that get here; see [ReachedFailure.Likelihood].
func (c *Call) Likelihood() float32 { return c.likelihood * c.enclosingLikelihood }

// IsSpeculative reports whether the way here rests on a guess; see [ReachedFailure.Speculative].
func (c *Call) IsSpeculative() bool { return c.speculative }

// InOwnCode reports whether the innermost bytecode on the stack is the user's own.
func (c *Call) InOwnCode() bool { return c.own }

// IsOwn reports whether a class is the user's own.
func (c *Call) IsOwn(class *link.Class) bool { return c.m.class(class).own }

// IsOpaque reports whether the code of a class is not followed.
func (c *Call) IsOpaque(class *link.Class) bool { return c.m.class(class).opaque }

// Here is the call stack.
func (c *Call) Here() *Trace {
	if c.Method == nil {
		return c.stack()
	}
	if c.site == nil {
		c.site = &Trace{Caller: c.stack(), Method: c.Method, body: c.body, pc: c.pc}
	}
	return c.site
}

// Caller is the innermost step on the stack that is bytecode, or nil.
func (c *Call) Caller() *Trace {
	t := c.Here()
	for t != nil && t.body == nil {
		t = t.Caller
	}
	return t
}

// Arg is Args[i], or unknown past the end, which lets one model serve several overloads.
func (c *Call) Arg(i int) Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return Unknown
}

// ArgType is the descriptor of Args[i]; it is empty for the receiver, and past the end.
func (c *Call) ArgType(i int) string {
	var buffer [12]string
	parameters, _ := classfile.SplitMethod(c.Method.Descriptor, buffer[:0])
	if i -= len(c.Args) - len(parameters); i >= 0 && i < len(parameters) {
		return parameters[i]
	}
	return ""
}
