// Package plugincall calls a plug-in's methods as its platform does, where the platform's own code is not run.
// The methods are looked up in the platform's types, so a plug-in that was built for another release fails as it does in a run.
package plugincall

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

type (
	call  = interp.Call
	value = interp.Value
)

// A Caller stands for a platform.
type Caller struct {
	// Argument makes up a value of the type that a descriptor names.
	Argument func(c *interp.Call, descriptor string) interp.Value
}

// Call calls a method of one of the platform's types on a plug-in's object. It does nothing for an object of
// another type. The given arguments come first, and the rest are made up.
func (u Caller) Call(c *call, receiver value, supertype, name string, given ...value) interp.Value {
	result := interp.Unknown
	if receiver.IsNull() {
		return receiver
	}
	c.EnterPlugin("", func() {
		result = c.Each(receiver, func(o *interp.Object) value {
			method := methodFor(c, o, supertype, name)
			if method == nil {
				return interp.Null
			}
			target := interp.NonNull
			if o != nil {
				target = o.Value()
			}
			return c.InvokeVirtual(method, u.arguments(c, method, append([]value{target}, given...))...)
		})
	})
	return result
}

// CallEach calls each of some methods that a plug-in's class may have, given as TYPE.NAME.
func (u Caller) CallEach(c *call, plugin value, methods ...string) {
	for _, method := range methods {
		supertype, name, _ := strings.Cut(method, ".")
		u.Call(c, plugin, supertype, name)
	}
}

// arguments completes a receiver and the first arguments of a method.
func (u Caller) arguments(c *call, method *link.Method, given []value) []value {
	parameters := parametersOf(method)
	for len(given) <= len(parameters) {
		given = append(given, u.Argument(c, parameters[len(given)-1]))
	}
	return given[:1+len(parameters)]
}

// Overrides reports whether an object has its own code for a method.
func Overrides(c *call, o *interp.Object, supertype, name string) bool {
	method := methodFor(c, o, supertype, name)
	return method != nil && isImplemented(c, o, method)
}

// methodFor picks among a type's overloads the shortest that an object implements. The platform's longer ones
// pass the call on to it. With none implemented, the call fails on the one that is abstract.
func methodFor(c *call, o *interp.Object, supertype, name string) *link.Method {
	if o != nil && !o.Class.Extends(supertype) {
		return nil
	}
	var abstract *link.Method
	for _, method := range overloads(c, supertype, name) {
		if o != nil && isImplemented(c, o, method) {
			return method
		}
		if abstract == nil && method.Flags.Has(classfile.Abstract) {
			abstract = method
		}
	}
	if o != nil && o.Implementation() == nil && c.IsOpaque(o.Class) {
		return nil
	}
	return abstract
}

func overloads(c *call, supertype, name string) (methods []*link.Method) {
	class, _ := c.VM().Load(c.StartLoader(), supertype)
	if class == nil {
		return nil
	}
	for _, t := range class.Lineage() {
		for i := range t.Methods {
			if method := &t.Methods[i]; method.Name == name && !method.Flags.Has(classfile.Static) {
				methods = append(methods, method)
			}
		}
	}
	slices.SortStableFunc(methods, func(a, b *link.Method) int { return cmp.Compare(len(parametersOf(a)), len(parametersOf(b))) })
	return methods
}

func parametersOf(method *link.Method) []string {
	parameters, _ := classfile.SplitMethod(method.Descriptor, nil)
	return parameters
}

func isImplemented(c *call, o *interp.Object, method *link.Method) bool {
	target, _ := o.Class.Select(method)
	return target != nil && !c.IsOpaque(target.Class)
}
