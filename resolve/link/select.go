package link

import (
	"cmp"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/jvms"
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
	return methodOf(jvms.InstanceMethod(c, like.declaredIn))
}

// selectSpecial finds the method that invokespecial runs.
func (c *Class) selectSpecial(resolved *Method, named *Class) (*Method, *Failure) {
	if resolved.Name == constructor {
		return resolved, nil
	}
	start, candidates := jvms.SelectSpecial(c, named, resolved.declaredIn)
	return start.selectOne(resolved, candidates)
}

// selectDefault picks among the interfaces' methods, for a class that inherits no other.
func (c *Class) selectDefault(resolved *Method) (*Method, *Failure) {
	return c.selectOne(resolved, jvms.Defaults(c, resolved.declaredIn))
}

// selectOne fails unless there is exactly one candidate, and it has a body.
func (c *Class) selectOne(resolved *Method, candidates []declaration) (*Method, *Failure) {
	switch len(candidates) {
	case 0:
		return nil, c.unimplemented(resolved)
	case 1:
		return c.concrete(methodOf(candidates[0], true))
	}
	return nil, c.MemberFailure(IncompatibleChange, IncompatibleClassChangeError, resolved.Name, resolved.Descriptor,
		"it inherits this method from both "+candidates[0].Holder.String()+" and "+candidates[1].Holder.String())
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
	return m.Flags.Has(classfile.Public|classfile.Protected) || m.Class.SamePackage(subclass)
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
