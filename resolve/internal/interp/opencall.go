package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// openCall is a virtual call whose receiver may be any escaped instance of a type.
type openCall struct {
	context
	method *link.Method
	seen   prioritySet
}

// summaryObject is the Native of an object that stands for all escaped instances of its class.
type summaryObject struct{}

// IsSummary reports whether the object stands for every escaped instance of its class.
func (o *Object) IsSummary() bool { return o.Native == summaryObject{} }

func (c *Call) openCall(r *ref, speculative bool) {
	if r.method.Class.Super == nil {
		return // addEscaped covers the methods of Object
	}
	if c.isCold() {
		return
	}
	class := c.m.class(r.class)
	i := slices.IndexFunc(class.openCalls, func(call openCall) bool { return call.method == r.method })
	if i < 0 {
		i = len(class.openCalls)
		class.openCalls = append(class.openCalls, openCall{method: r.method})
	}
	call := &class.openCalls[i]
	guess := c.context
	guess.speculative = guess.speculative || speculative
	guess.guarded = c.isGuarded()
	priority := guess.priority() &^ expected
	if c.frequency > reanalysisFactor*call.frequency {
		call.seen = 0
	}
	if !call.seen.add(priority) {
		return
	}
	call.context = c.queuedContext()
	call.speculative = guess.speculative
	call.condition = c.conditionHere(Receiver)
	for _, o := range class.instances {
		c.m.worklist.add(pendingCall{context: call.context, receiver: o, resolved: r.method})
	}
}

// leaveOpen allows for the receivers that a call was not tried on: those that escape later, and
// those that are too many to guess at. They will be called with unknown arguments.
func (c *Call) leaveOpen(r *ref, args []Value, result Value) Value {
	c.openCall(r, false)
	class := c.m.class(r.class)
	if class.opaque {
		return result.Uncertain()
	}
	untried := len(class.instances) > maxGuesses
	for _, arg := range args {
		for _, o := range arg.Objects() {
			c.m.markEscaped(o, untried && !c.m.isRareFor(o))
		}
	}
	if untried {
		c.m.invalidateEscaped()
		result = c.m.join(result, Unknown)
	}
	return result.Uncertain()
}

// addEscaped makes an object that has escaped a possible receiver of each open call that it fits.
func (m *Machine) addEscaped(o *Object) {
	class := m.class(o.Class)
	if l, ok := o.Native.(*lambda); ok {
		if l.escaped {
			return
		}
		l.escaped = true
		o = m.allocate(o.Class, l)
	} else {
		// The run goes on past a class that fails to link, but no JVM ever holds an instance of it.
		if class.opaque || class.escaped || class.Link() != nil || o.isOfSomeSubclass() {
			return
		}
		class.escaped = true
		o = m.allocate(o.Class, summaryObject{})
	}
	o.fieldsUnknown, o.escaped, o.shared = true, true, true
	for _, super := range o.Class.Lineage() {
		m.addEscapedAs(o, m.class(super))
	}
}

func (m *Machine) addEscapedAs(o *Object, class *classInfo) {
	class.instances = append(class.instances, o)
	for _, call := range class.openCalls {
		m.worklist.add(pendingCall{context: call.context, receiver: o, resolved: call.method})
	}
	if !class.own && m.class(o.Class).own || class.opaque && len(m.callbacks(class)) > 0 {
		guess := context{
			trace: m.escapeTrace(o), speculative: true, frequency: m.running.frequency, condition: m.running.conditionHere(Callback), inPlugin: m.running.inPlugin,
		}
		m.worklist.add(pendingCall{context: guess, receiver: o, foreignType: class})
	}
}

// callEscaped calls a method on a summary object, with unknown arguments.
func (c *Call) callEscaped(o *Object, resolved *link.Method) {
	if l, ok := o.Native.(*lambda); ok && l.implements(resolved) {
		c.Escape(c.invokeLambda(o, l, make([]Value, c.m.method(resolved).arity-1)))
		return
	}
	target, failure := c.selectTarget(&ref{method: resolved}, o.Class)
	if failure != nil {
		c.Fail(failure)
		return
	}
	info := c.m.method(target)
	if !info.opaque && c.isCold() && c.m.mayLeaveOut(info) {
		return
	}
	if info.opaque || c.m.prepare(info) != nil {
		return
	}
	if ctx, isNew := c.widenSummary(info, make([]Value, info.arity)); isNew {
		c.Escape(c.applyOutcome(c.m.runSummary(ctx, info)))
	}
}

// callOverrides calls each method with which an escaped object overrides one of a type that
// is not the user's.
func (c *Call) callOverrides(o *Object, foreign *link.Class) {
	// Of a library's classes, only what makes them a callback is worth a guess.
	wanted := classfile.Abstract
	if c.m.class(o.Class).own {
		wanted |= classfile.Public | classfile.Protected
	}
	for i := range foreign.Methods {
		method := &foreign.Methods[i]
		if !method.Flags.Has(wanted) || !isOverridable(method) {
			continue
		}
		if target, _ := o.Class.Select(method); target != nil && target != method || isLambda(o) {
			c.Maybe(0, func() { c.callEscaped(o, method) })
		}
	}
}

// escapeTrace is where the machine stands as an object escapes. A library's handlers on the stack do
// not guard the user's callbacks: like a coroutine's, they most often pass the exception on later.
func (m *Machine) escapeTrace(o *Object) *Trace {
	return &Trace{Caller: m.running.Here(), Action: "lets an object go to code that may call it back", detached: m.class(o.Class).own && !m.running.own}
}
