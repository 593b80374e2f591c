package interp

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// maxCallbacks is the most abstract methods that a type can have and still count as a callback.
// Nothing says which methods of a wider type, such as List, opaque code will use.
const maxCallbacks = 4

// opaque stands in for a method whose code is not followed: it may keep or change its arguments,
// and calls what they implement of their declared types.
func (c *Call) opaque(info *methodInfo, args []Value) Value {
	c.risks |= info.risks
	isConstructor := info.Name == "<init>"
	var callbacks []callback
	for i, arg := range args {
		if i == 0 && isConstructor {
			continue
		}
		for _, o := range arg.Objects() {
			c.m.invalidateSlots(o)
			if isLambda(o) || !c.m.class(o.Class).opaque {
				declared, marks := c.m.argumentType(info, i), originOf(args...)
				callbacks = append(callbacks, func(c *Call) {
					c.callBack(o, declared, info, marks)
					c.m.markEscaped(o, false)
				})
			} else if held, isLazy := o.Native.(lazy); isLazy {
				callbacks = append(callbacks, held.usedBy(info, o.Class, originOf(args...)))
			}
		}
	}
	return c.callOrDefer(info, callbacks)
}

func (m *Machine) argumentType(info *methodInfo, i int) *link.Class {
	if info.types == nil {
		if !info.Flags.Has(classfile.Static) {
			info.types = append(info.types, info.Class)
		}
		parameters, _ := classfile.SplitMethod(info.Descriptor, nil)
		for _, parameter := range parameters {
			class, _ := m.VM.LoadType(info.Class.Loader, parameter)
			info.types = append(info.types, class)
		}
	}
	return *at(&info.types, i)
}

func (c *Call) callBack(o *Object, declared *link.Class, caller *methodInfo, marks origin) {
	if declared == nil || !c.m.class(declared).opaque || !o.Class.IsSubtypeOf(declared) {
		return
	}
	marks = callbackOrigin(caller.Method, marks)
	expected := c.m.callbacks(c.m.class(declared))
	for _, method := range expected {
		share := callbackShare(caller.Method)
		if declared == caller.Class && method.Name == caller.Name {
			share = Likely // an overload that is written in terms of the abstract one
		}
		l, _ := o.Native.(*lambda)
		target, _ := o.Class.Select(method)
		if l != nil && l.implements(method) || target != nil && !c.m.method(target).opaque {
			c.through(&Trace{Method: caller.Method, Action: "calls back"}, func() {
				c.maybeOn(marks, share, func() { c.invokeWithUnknowns(method, o, marks) })
			})
		}
	}
	c.guessOverrides(o, declared, expected, caller)
}

// MayCallBack runs body as the call that the modelled method makes, at times, of a function that it is given.
func (c *Call) MayCallBack(body func()) {
	c.maybeOn(callbackOrigin(c.Method, originOf(c.Args...)), callbackShare(c.Method), body)
}

// callbackOrigin keeps the marks of a method's arguments that bear on whether it calls a function.
func callbackOrigin(method *link.Method, marks origin) origin {
	if texts.HasAnyPrefix(method.Name, visitsElements...) {
		return marks
	}
	return marks &^ fromFile
}

// callbackShare is how often a method that is not followed calls the function that it is given. Only
// one that is there to run it is likely to: any other may keep it for an event, or have no element for it.
func callbackShare(method *link.Method) float32 {
	if texts.HasAnyPrefix(method.Name, runsFunction...) || method.Name == "<init>" && texts.HasAnyPrefix(method.Class.Name, wrappers...) {
		return Likely
	}
	return 0.5
}

var (
	// runsFunction starts the names of the methods that run a function, or adapt it to be run.
	runsFunction = strings.Fields("call comparing curried do execute generate invoke run sort submit tupled")
	// wrappers starts the names of the classes that pass their work on to what they are made with.
	wrappers = []string{"java/io/", "java/util/concurrent/FutureTask"}
	// visitsElements starts the names of the methods that call a function if their input is not empty.
	visitsElements = strings.Fields(`allMatch anyMatch count exists filter find flatMap fold for group map noneMatch partition
		peek reduce removeIf withFilter`)
)

// guessOverrides allows for opaque code calling any other method of a type that an object overrides.
// It is only a guess, but it casts doubt on the fields that those methods write. An override may
// itself hand the object over, so this is done once for each object and type.
func (c *Call) guessOverrides(o *Object, declared *link.Class, expected []*link.Method, caller *methodInfo) {
	if isLambda(o) || slices.Contains(o.handedAs, declared) || c.isCold() && !c.m.favours(c.m.class(o.Class)) {
		return
	}
	o.handedAs = append(o.handedAs, declared)
	for _, method := range c.m.overridden(c.m.class(o.Class), declared) {
		if !slices.Contains(expected, method) {
			c.through(&Trace{Method: caller.Method, Action: "may call back"}, func() {
				c.Guess(func() { c.invokeWithUnknowns(method, o, 0) })
			})
		}
	}
}

func (c *Call) invokeWithUnknowns(method *link.Method, receiver *Object, marks origin) {
	args := slices.Repeat([]Value{Unknown.withOrigin(marks)}, c.m.method(method).arity)
	args[0] = receiver.Value()
	c.Escape(c.InvokeVirtual(method, args...))
}

// overridden lists the methods of a type of the JDK, other than Object's, that a class overrides
// with code that is followed. Collections are left out, since the JDK only reads those that it is given.
func (m *Machine) overridden(class *classInfo, declared *link.Class) []*link.Method {
	if declared.Entry != nil || declared.Extends("java/lang/Iterable") || declared.Extends("java/util/Map") {
		return nil
	}
	var methods []*link.Method
	for _, t := range declared.Lineage() {
		for i := range t.Methods {
			method := &t.Methods[i]
			if t.Super == nil || !isOverridable(method) || declared.FindMethod(method.Name, method.Descriptor) != method {
				continue
			}
			if target, _ := class.Select(method); target != nil && !m.class(target.Class).opaque {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

func isOverridable(method *link.Method) bool {
	return !method.Flags.Has(classfile.Static|classfile.Private|classfile.Final) && method.Name[0] != '<' && method.Name != "finalize"
}

// callbacks lists a type's abstract methods, if they are few.
func (m *Machine) callbacks(class *classInfo) []*link.Method {
	if class.listed || !class.Flags.Has(classfile.Abstract) {
		return class.callbacks
	}
	class.listed = true
	object := m.VM.JDK("java/lang/Object")
	for _, t := range class.Lineage() {
		for i := range t.Methods {
			method := &t.Methods[i]
			if method.Flags.Has(classfile.Abstract) && object.DeclaredMethod(method.Name, method.Descriptor) == nil &&
				class.FindMethod(method.Name, method.Descriptor) == method {
				class.callbacks = append(class.callbacks, method)
			}
		}
	}
	if len(class.callbacks) > maxCallbacks {
		class.callbacks = nil
	}
	return class.callbacks
}
