// Package modelkit has the small helpers from which models are built.
package modelkit

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// In lists some classes of one package, in the form that [interp.Models.Add] takes.
func In(pkg, classes string) string {
	return pkg + strings.Join(strings.Fields(classes), " "+pkg)
}

// Void makes a model of a method that returns nothing.
func Void(body func(c *interp.Call)) interp.Model {
	return func(c *interp.Call) interp.Value {
		body(c)
		return interp.Unknown
	}
}

// Returns makes a model that always returns one value.
func Returns(v interp.Value) interp.Model { return func(*interp.Call) interp.Value { return v } }

// ReturnsSlot makes a model that returns a slot of its receiver.
func ReturnsSlot(slot int) interp.Model {
	return func(c *interp.Call) interp.Value {
		return c.Each(c.Arg(0), func(o *interp.Object) interp.Value {
			if o == nil {
				return interp.Unknown
			}
			return c.Peek(o, slot)
		})
	}
}

// LastArg is a call's last argument, and so also the model of a method that returns it.
func LastArg(c *interp.Call) interp.Value { return c.Args[len(c.Args)-1] }

// ArgOfType finds a call's first argument that is declared with one of some descriptors.
func ArgOfType(c *interp.Call, types ...string) (v interp.Value, found bool) {
	for i := range c.Args {
		if slices.Contains(types, c.ArgType(i)) {
			return c.Args[i], true
		}
	}
	return interp.Unknown, false
}

// Load finds a class through the loader that the process started with. It is nil if that fails.
func Load(c *interp.Call, name string) *link.Class {
	class, _ := c.VM().Load(c.StartLoader(), name)
	return class
}

// Instance makes an object without running a constructor. It is a plain Object if the class is absent.
func Instance(c *interp.Call, name string, native any) *interp.Object {
	class := Load(c, name)
	if class == nil {
		class = c.VM().JDK("java/lang/Object")
	}
	return c.NewObject(class, native)
}

// SetNative gives the receiver its Native.
func SetNative(c *interp.Call, native any) {
	if o := c.Arg(0).Object(); o != nil {
		o.Native = native
	}
}

// StoreIn writes a slot of each object that target may be.
func StoreIn(c *interp.Call, target interp.Value, slot int, v interp.Value) {
	c.Each(target, func(o *interp.Object) interp.Value {
		if o != nil {
			c.Store(o, slot, v)
		}
		return interp.Unknown
	})
}

// ShouldRecord reports whether a model should note what a call does: the call is not speculative,
// nor on a rare path, nor in a run that tries another order of a wildcard.
func ShouldRecord(c *interp.Call) bool {
	return !c.Stopped() && !c.IsSpeculative() && c.Likelihood() > 0 && !IsReordered(c)
}

// IsReordered reports whether this run only tries another order of a wildcard's jars.
func IsReordered(c *interp.Call) bool { return c.VM().Swap != link.Contest{} }
