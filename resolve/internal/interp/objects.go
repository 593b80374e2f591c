package interp

import (
	"jarscan/classfile"
	"jarscan/resolve/link"
)

// NewObject allocates an instance, and runs no constructor.
func (c *Call) NewObject(class *link.Class, native any) *Object { return c.m.allocate(class, native) }

// SomeObject is an instance of exactly this class, about whose state nothing is known.
func (c *Call) SomeObject(class *link.Class) *Object {
	o := c.m.allocate(class, nil)
	o.fieldsUnknown = true
	return o
}

// isOfSomeSubclass reports whether an object was made up for an abstract type. No JVM holds an
// instance of just that type, so what the type lacks says nothing about the real one.
func (o *Object) isOfSomeSubclass() bool {
	return o.Class.Flags.Has(classfile.Abstract) && !isLambda(o)
}

// Mirror is the java.lang.Class object of a class; its Native is the class.
func (c *Call) Mirror(class *link.Class) Value {
	info := c.m.class(class)
	if info.mirror == nil {
		info.mirror = c.m.constantObject("java/lang/Class", class)
	}
	return info.mirror.Value()
}

// constantObject makes an object that has always been there, and that escaping cannot change.
func (m *Machine) constantObject(class string, native any) *Object {
	o := m.allocate(m.VM.JDK(class), native)
	o.escaped, o.shared = true, true
	return o
}

// Global is the machine's one object for a key: an instance of one of the JDK's classes, with
// the key as its Native. Models keep state of the whole JVM in its slots.
func (c *Call) Global(key any, class string) *Object {
	o := c.m.globals[key]
	if o == nil {
		o = c.m.allocate(c.m.VM.JDK(class), key)
		o.born = 0
		c.m.globals[key] = o
	}
	return o
}

// noteMade keeps the user's own classes of which an ordinary run makes an instance.
func (c *Call) noteMade(class *link.Class) {
	if info := c.m.class(class); info.own && !info.isMade && c.IsExpected() {
		info.isMade = true
		c.m.made = append(c.m.made, class)
	}
}

// MadeClasses lists those classes, in the order of their first instances.
func (c *Call) MadeClasses() []*link.Class { return c.m.made }
