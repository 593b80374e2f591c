package groovymodel

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const closureClass = "groovy/lang/Closure"

// invokeMethod calls the method of this name that the receiver has: a static one if that is a class.
func invokeMethod(c *call, receiver value, name string, args []value) value {
	if receiver.IsNull() {
		return interp.Null // it is a safe call, or else throws
	}
	return c.Each(receiver, func(o *interp.Object) value {
		if o == nil {
			return invokeAdded(c, receiver, name, args)
		}
		if class, isClass := o.Native.(*link.Class); isClass {
			if methods := slices.DeleteFunc(methodsNamed(class, name, len(args)), isInstanceMethod); len(methods) > 0 {
				return invokeBest(c, methods, o.Value(), args)
			}
		}
		if methods := methodsNamed(o.Class, name, len(args)); len(methods) > 0 {
			return invokeBest(c, methods, o.Value(), args)
		}
		switch {
		case o.Class.IsArray() && name == "size":
			return interp.Length(o.Value())
		case o.Class.IsArray() && name == "getAt" && len(args) == 1:
			return c.Element(o.Value(), args[0])
		case o.Class.Extends(closureClass) && name == "doCall":
			return callClosure(c, o)
		case o.Class.Extends(closureClass):
			return invokeMethod(c, ownerOf(c, o), name, args)
		}
		return invokeAdded(c, o.Value(), name, args)
	})
}

// iterating are the starts of the names of Groovy's methods that call a closure for each element.
var iterating = []string{"each", "collect", "find", "any", "every", "inject", "count", "sum", "groupBy", "times"}

// invokeAdded stands for a method that Groovy adds to a class.
func invokeAdded(c *call, receiver value, name string, args []value) value {
	hasElements := truth(c, receiver)
	c.InvalidateSlots(receiver)
	switch iterates := texts.HasAnyPrefix(name, iterating...); {
	case iterates && hasElements == interp.Bool(false):
		return interp.Unknown
	case iterates && hasElements.IsUnknown():
		c.Maybe(0.5, func() { callClosures(c, args) })
	case iterates, name == "tap", strings.HasPrefix(name, "with") && name != "withDefault":
		c.Maybe(interp.Likely, func() { callClosures(c, args) })
	}
	return unresolved(c, args)
}

func construct(c *call, mirror value, args []value) value {
	class, known := interp.NativeOf[*link.Class](mirror)
	if !known {
		return unresolved(c, args).NotNull()
	}
	c.Initialize(class)
	constructors := methodsNamed(class, "<init>", len(args))
	if len(constructors) == 0 { // named arguments, which set properties
		unresolved(c, args)
		return c.SomeObject(class).Value()
	}
	instance := c.NewObject(class, nil).Value()
	invokeBest(c, constructors, instance, args)
	return instance
}

func getProperty(c *call, receiver value, name string) value {
	o := receiver.Object()
	if o == nil || name == "" {
		return interp.Unknown
	}
	class, isStatic := o.Native.(*link.Class)
	if !isStatic {
		class = o.Class
	}
	getters := methodsNamed(class, "get"+strings.ToUpper(name[:1])+name[1:], 0)
	field := class.FindField(name, "")
	switch {
	case o.Class.IsArray() && name == "length":
		return interp.Length(receiver)
	case len(getters) == 1 && (!isStatic || !isInstanceMethod(getters[0])):
		return invokeBest(c, getters, receiver, nil)
	case field != nil && field.Flags.Has(classfile.Static):
		return c.Static(field)
	}
	// Groovy writes fields by reflection, so what one holds is not known.
	return interp.Unknown
}

// unresolved stands for a call whose target is not known. It may call the closures that it is given.
func unresolved(c *call, args []value) value {
	c.Guess(func() { callClosures(c, args) })
	c.Escape(args...)
	c.MayFail()
	return interp.Unknown
}

func callClosures(c *call, args []value) {
	for _, arg := range args {
		for _, o := range arg.Objects() {
			if o.Class.Extends(closureClass) {
				c.Escape(callClosure(c, o))
			}
		}
	}
}

// callClosure runs a closure on unknown arguments. Its shorter overloads only fill in defaults.
func callClosure(c *call, closure *interp.Object) value {
	var body *link.Method
	for i := range closure.Class.Methods {
		if m := &closure.Class.Methods[i]; m.Name == "doCall" && (body == nil || len(m.Descriptor) > len(body.Descriptor)) {
			body = m
		}
	}
	if body == nil {
		return interp.Unknown
	}
	return c.Invoke(body, closure.Value())
}

// ownerOf is the object or class in whose code a closure stands.
func ownerOf(c *call, closure *interp.Object) value {
	if field := closure.Class.FindField("thisObject", ""); field != nil {
		if owner := c.Field(closure.Value(), field).Object(); owner != nil && !owner.Class.Extends(closureClass) {
			return owner.Value()
		}
	}
	return interp.Unknown
}
