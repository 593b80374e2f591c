package link

import (
	"cmp"
	"slices"

	"jarscan/classfile"
)

// Select finds the method that a virtual call runs on an instance of the class (JVMS 5.4.6).
func (c *Class) Select(resolved *Method) (*Method, *Failure) {
	if resolved.Flags.Has(classfile.Private | classfile.Final) {
		return resolved, nil
	}
	for m := c.instanceMethod(resolved); m != nil; m = m.Class.Super.instanceMethod(resolved) {
		if m.overrides(resolved) {
			return c.concrete(m)
		}
	}
	return c.selectDefault(resolved)
}

// SelectInterface is [Class.Select] with the further checks of invokeinterface.
// named is the interface that the instruction names.
func (c *Class) SelectInterface(resolved *Method, named *Class) (*Method, *Failure) {
	if !c.IsSubtypeOf(named) {
		return nil, c.Failure(IncompatibleChange, IncompatibleClassChangeError, "it does not implement "+named.String())
	}
	if resolved.Flags.Has(classfile.Private) {
		return resolved, nil
	}
	var private *Method
	for m := c.instanceMethod(resolved); m != nil; m = m.Class.Super.instanceMethod(resolved) {
		switch {
		case m.Flags.Has(classfile.Public) && (private == nil || c.vm.Java.Release >= 11):
			return c.concrete(m)
		case m.Flags.Has(classfile.Private):
			private = cmp.Or(private, m)
		default:
			return nil, cmp.Or(private, m).notPublic(named)
		}
	}
	return c.selectInterfaceDefault(resolved, private, named)
}

// selectInterfaceDefault follows the way in which HotSpot fills an interface's table, which strays
// from the specification. private is the class's private method of this signature, if it has one.
func (c *Class) selectInterfaceDefault(resolved, private *Method, named *Class) (*Method, *Failure) {
	release := c.vm.Java.Release
	selected, failure := c.selectDefault(resolved)
	// Where defaults give no method, HotSpot adds one that throws, and a private method can mask that.
	masked := private != nil && private.Class.hasThrowingStub(resolved) && (c != private.Class || c.Super.hasThrowingStub(resolved))
	offers := func(i *Class) bool { return i.FindMethod(resolved.Name, resolved.Descriptor) != nil }
	switch {
	case release < 11 && private != nil && (masked || !c.hasThrowingStub(resolved)):
		return nil, private.notPublic(named)
	case release < 11:
	case private != nil && failure == nil && !slices.ContainsFunc(c.Interfaces, offers):
		return nil, c.unimplemented(resolved)
	case failure != nil && (release < 25 || masked):
		return nil, failure.Throwing(AbstractMethodError)
	}
	return selected, failure
}

// hasThrowingStub reports whether the class inherits default methods of a signature, and can use none.
func (c *Class) hasThrowingStub(like *Method) bool {
	_, failure := c.selectDefault(like)
	return failure != nil && slices.ContainsFunc(c.interfaces, func(i *Class) bool {
		m := i.DeclaredMethod(like.Name, like.Descriptor)
		return m != nil && !m.Flags.Has(classfile.Abstract|classfile.Static)
	})
}

func (m *Method) notPublic(named *Class) *Failure {
	return m.failure(IllegalAccess, IllegalAccessError, "it implements a method of "+named.String()+", and is not public")
}

// instanceMethod finds the nearest method with like's signature that is not static, in the class
// and its superclasses.
func (c *Class) instanceMethod(like *Method) *Method {
	for ; c != nil; c = c.Super {
		if m := c.DeclaredMethod(like.Name, like.Descriptor); m != nil && !m.Flags.Has(classfile.Static) {
			return m
		}
	}
	return nil
}

// selectSpecial finds the method that invokespecial runs. A call to a superclass's method starts
// looking at the direct superclass, whichever one it names.
func (c *Class) selectSpecial(resolved *Method, named *Class) (*Method, *Failure) {
	if resolved.Name == constructor {
		return resolved, nil
	}
	selected := resolved
	if named != c && named != c.Super && !named.IsInterface() && c.IsSubtypeOf(named) {
		named, selected = c.Super, cmp.Or(c.Super.instanceMethod(resolved), resolved)
	}
	if selected.Class != named && selected.Class.IsInterface() {
		return named.selectDefault(selected)
	}
	return named.concrete(selected)
}

// selectDefault picks among the interfaces' methods, for a class that inherits no other.
func (c *Class) selectDefault(resolved *Method) (*Method, *Failure) {
	defaults := slices.DeleteFunc(c.mostSpecific(resolved.Name, resolved.Descriptor),
		func(m *Method) bool { return m.Flags.Has(classfile.Abstract) })
	switch len(defaults) {
	case 0:
		return nil, c.unimplemented(resolved)
	case 1:
		return defaults[0], nil
	}
	return nil, c.MemberFailure(IncompatibleChange, IncompatibleClassChangeError, resolved.Name, resolved.Descriptor,
		"it inherits this method from both "+defaults[0].Class.String()+" and "+defaults[1].Class.String())
}

func (c *Class) concrete(m *Method) (*Method, *Failure) {
	if m.Flags.Has(classfile.Abstract) {
		return nil, c.unimplemented(m)
	}
	return m, nil
}

func (c *Class) unimplemented(m *Method) *Failure {
	detail := "it does not implement this method of " + m.Class.String()
	if m.Class == c {
		detail = "it is abstract now"
	}
	return c.MemberFailure(AbstractMethod, AbstractMethodError, m.Name, m.Descriptor, detail)
}

// inheritedBy reports whether a subclass's method of the same signature overrides this one directly.
func (m *Method) inheritedBy(subclass *Class) bool {
	return m.Flags.Has(classfile.Public|classfile.Protected) || m.Class.samePackage(subclass)
}

// overrides applies JVMS 5.4.5 to two methods of one signature. A package-private method is also
// overridden from another package, by way of a method in between that opens it up.
func (m *Method) overrides(other *Method) bool {
	if !m.isVirtual() {
		return false
	}
	if other.inheritedBy(m.Class) {
		return true
	}
	for class := m.Class.Super; class != nil && class != other.Class; class = class.Super {
		between := class.DeclaredMethod(m.Name, m.Descriptor)
		if between != nil && between.isVirtual() && between.inheritedBy(m.Class) && other.inheritedBy(class) {
			return true
		}
	}
	return false
}

// mostSpecific lists the maximally-specific superinterface methods (JVMS 5.4.3.3).
func (c *Class) mostSpecific(name, descriptor string) []*Method {
	var specific []*Method
	for _, i := range c.interfaces {
		m := i.DeclaredMethod(name, descriptor)
		if m == nil || !m.isVirtual() || slices.ContainsFunc(specific, func(o *Method) bool { return o.Class.IsSubtypeOf(i) }) {
			continue
		}
		specific = append(slices.DeleteFunc(specific, func(o *Method) bool { return i.IsSubtypeOf(o.Class) }), m)
	}
	return specific
}
