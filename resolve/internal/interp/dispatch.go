package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// maxGuesses is how many escaped classes a call on an unknown receiver tries at once.
// With more, it joins the worklist.
const maxGuesses = 2

// InvokeVirtual calls the method that args[0] selects for a resolved one.
func (c *Call) InvokeVirtual(method *link.Method, args ...Value) Value {
	return c.dispatch(&ref{method: method, class: method.Class}, slices.Clone(args))
}

// CallMethod is [Call.InvokeVirtual] by name. It does nothing for an object that lacks the method.
func (c *Call) CallMethod(receiver Value, name, descriptor string, args ...Value) Value {
	return c.Each(receiver, func(o *Object) Value {
		if o != nil {
			if method := o.Class.FindMethod(name, descriptor); method != nil {
				return c.InvokeVirtual(method, append([]Value{o.Value()}, args...)...)
			}
		}
		c.Escape(args...)
		return Unknown
	})
}

// dispatch runs a virtual call. It may overwrite args[0].
func (c *Call) dispatch(r *ref, args []Value) Value {
	receiver := args[0]
	if receiver.isUncertain() && !receiver.IsOpen() {
		c.openCall(r, true)
	}
	if o := receiver.Object(); o != nil && c.mayReceive(r, o) {
		args[0] = o.Value()
		return c.invokeOn(r, o, args).UncertainLike(receiver)
	}
	groups, open := c.groupReceivers(r, receiver)
	opaque := open && c.m.class(r.class).opaque
	arms := len(groups)
	if opaque || arms == 0 {
		arms++
	}
	result := c.either(arms, receiver, func(i int) Value {
		args := slices.Clone(args)
		if i == len(groups) {
			args[0] = receiver.NotNull()
			return c.invokeUnseen(r, args)
		}
		args[0] = reference(groups[i], 0)
		return c.invokeOn(r, groups[i][0], args)
	})
	if open && !isFinal(r) {
		result = c.leaveOpen(r, args[1:], result)
	}
	return result.UncertainLike(receiver)
}

// mayReceive reports whether a call is really made on an object. One of the wrong class comes from
// a gap in what the machine knows, except at an interface, which the verifier does not check.
func (c *Call) mayReceive(r *ref, o *Object) bool {
	return o.isInstanceOf(r.class) || r.op == classfile.Invokeinterface && !c.IsOpaque(o.Class) && o.Native == nil
}

func isFinal(r *ref) bool {
	return r.method.Flags.Has(classfile.Final|classfile.Private) || r.class.Flags.Has(classfile.Final)
}

// groupReceivers sorts what a receiver may be by the code that would run. If it may be unknown,
// the few escaped classes that fit are guessed at.
func (c *Call) groupReceivers(r *ref, receiver Value) (groups [][]*Object, open bool) {
	candidates := receiver.Objects()
	// Calling a method on null more often shows a gap in what the machine knows than a bug.
	open = receiver.IsOpen() || len(candidates) == 0
	if class := c.m.class(r.class); open && !class.madeUnseen && len(class.instances) <= maxGuesses {
		candidates = append(slices.Clip(candidates), class.instances...)
	}
	var targets []*link.Method
	for _, o := range candidates {
		if !o.isInstanceOf(r.class) {
			continue
		}
		target, _ := c.selectTarget(r, o.classAs(r.class))
		if isLambda(o) || target != nil && c.m.method(target).model != nil {
			target = nil // each runs on its own
		}
		if i := slices.Index(targets, target); target != nil && i >= 0 {
			groups[i] = append(groups[i], o)
		} else {
			targets, groups = append(targets, target), append(groups, []*Object{o})
		}
	}
	return groups, open
}

func (c *Call) selectTarget(r *ref, class *link.Class) (*link.Method, *link.Failure) {
	if r.lastReceiver != class {
		target, failure := r.selectOn(class)
		if failure != nil && c.IsOpaque(class) && class.Flags.Has(classfile.Abstract) {
			target = r.method // a model's object, of a vaguer class than the real one
		} else if inherited := objectMethod(class, r.method); failure != nil && inherited != nil {
			target = inherited
		} else if failure != nil {
			return nil, failure
		}
		r.lastReceiver, r.lastTarget = class, target
	}
	return r.lastTarget, nil
}

// objectMethod is what a lambda of an interface has from Object, where the interface declares that method again.
func objectMethod(class *link.Class, declared *link.Method) *link.Method {
	if !class.IsInterface() || class.Super == nil {
		return nil
	}
	return class.Super.DeclaredMethod(declared.Name, declared.Descriptor)
}

func (r *ref) selectOn(class *link.Class) (*link.Method, *link.Failure) {
	if r.op == classfile.Invokeinterface {
		return class.SelectInterface(r.method, r.class)
	}
	return class.Select(r.method)
}

// Proxy is the Native of an object that sends each call of its interface to one function.
type Proxy func(c *Call, method *link.Method, args []Value) Value

func (c *Call) invokeOn(r *ref, o *Object, args []Value) Value {
	if l, ok := o.Native.(*lambda); ok && l.implements(r.method) {
		return c.invokeLambda(o, l, args[1:])
	}
	if handle, ok := o.Native.(Proxy); ok && r.method.Class.IsInterface() {
		return handle(c, r.method, args[1:])
	}
	target, failure := c.selectTarget(r, o.classAs(r.class))
	if failure != nil && o.isOfSomeSubclass() {
		return c.invokeUnseen(r, args)
	}
	if failure != nil {
		c.Fail(failure)
		c.Escape(args...)
		return Unknown
	}
	return c.Invoke(target, args...)
}

// invokeUnseen calls a method on an object whose class the machine cannot tell.
func (c *Call) invokeUnseen(r *ref, args []Value) Value {
	info := c.m.method(r.method)
	if info.class.opaque || isFinal(r) {
		return c.Invoke(r.method, args...)
	}
	if c.m.class(r.class).madeUnseen && r.method.Flags.Has(classfile.Abstract) {
		return c.opaque(info, args)
	}
	instances := c.m.class(r.class).instances
	overrides := func(o *Object) bool {
		target, _ := o.Class.Select(r.method)
		return target != r.method
	}
	if !r.method.Flags.Has(classfile.Abstract) && len(instances) > 0 && len(instances) < 20 && !slices.ContainsFunc(instances, overrides) {
		return c.Invoke(r.method, args...)
	}
	if len(instances) == 0 && !r.method.Flags.Has(classfile.Abstract) {
		// It was made by code that was not followed, such as reflection, and may be of a subclass.
		c.Maybe(0.5, func() { c.Escape(c.Invoke(r.method, args...)) })
	}
	for _, arg := range args {
		c.m.expose(arg)
	}
	c.risks = anyRisk
	c.m.invalidateEscaped()
	return Unknown
}
