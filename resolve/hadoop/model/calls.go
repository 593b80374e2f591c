package model

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

type (
	call   = interp.Call
	value  = interp.Value
	object = interp.Object
)

// does makes a model of a method that returns nothing.
func does(body func(c *call)) interp.Model {
	return func(c *call) value {
		body(c)
		return interp.Unknown
	}
}

// gives makes a model that always returns one value.
func gives(v value) interp.Model { return func(*call) value { return v } }

// givesClass makes a model that returns the Class of one of Hadoop's classes.
func givesClass(name string) interp.Model {
	return func(c *call) value {
		if class := load(c, classfile.InternalName(name)); class != nil {
			return c.Mirror(class)
		}
		return interp.NonNull
	}
}

// last is a call's last argument, and so also the model of a method that returns it.
func last(c *call) value { return c.Args[len(c.Args)-1] }

// argumentOf finds a call's first argument of one of some types; it is unknown if there is none.
func argumentOf(c *call, types ...string) (v value, found bool) {
	for i := range c.Args {
		if slices.Contains(types, c.ArgType(i)) {
			return c.Args[i], true
		}
	}
	return interp.Unknown, false
}

// load finds one of Hadoop's own classes, or nil.
func load(c *call, name string) *link.Class {
	class, _ := c.VM().Load(c.StartLoader(), name)
	return class
}

// instance makes an object of one of Hadoop's classes.
func instance(c *call, name string, native any) *object {
	class := load(c, name)
	if class == nil {
		class = c.VM().JDK(objectClass)
	}
	return c.NewObject(class, native)
}

// setNative gives the receiver its Native.
func setNative(c *call, native any) {
	if o := c.Arg(0).Object(); o != nil {
		o.Native = native
	}
}

// storeIn writes a slot of whatever target may be.
func storeIn(c *call, target value, slot int, v value) {
	c.Each(target, func(o *object) value {
		if o != nil {
			c.Store(o, slot, v)
		}
		return interp.Unknown
	})
}

// slotOf makes a model that returns a slot of its receiver.
func slotOf(slot int) interp.Model {
	return func(c *call) value {
		return c.Each(c.Arg(0), func(o *object) value {
			if o == nil {
				return interp.Unknown
			}
			return c.Peek(o, slot)
		})
	}
}
