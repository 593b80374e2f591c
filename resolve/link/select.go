package link

import (
	"slices"

	"jarscan/classfile"
)

// Select finds the method that a virtual call runs on an instance of the class (JVMS 5.4.6).
func (c *Class) Select(resolved *Method) (*Method, *Failure) {
	if resolved.Flags.Has(classfile.Private | classfile.Final) {
		return resolved, nil
	}
	for class := c; class != nil; class = class.Super {
		if m := class.DeclaredMethod(resolved.Name, resolved.Descriptor); m != nil && m.overrides(resolved) {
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
	release := c.vm.Java.Release
	for class := c; class != nil; class = class.Super {
		m := class.DeclaredMethod(resolved.Name, resolved.Descriptor)
		if m == nil || m.Flags.Has(classfile.Static) || m.Flags.Has(classfile.Private) && release >= 11 {
			continue
		}
		if !m.Flags.Has(classfile.Public) {
			return nil, m.failure(IllegalAccess, IllegalAccessError, "it implements a method of "+named.String()+", and is not public")
		}
		return c.concrete(m)
	}
	selected, failure := c.selectDefault(resolved)
	if failure != nil && release >= 11 && release < 25 {
		// These releases leave conflicting defaults out of the interface's table.
		failure = failure.Throwing(AbstractMethodError)
	}
	return selected, failure
}

// selectSpecial finds the method that invokespecial runs. A call to a superclass's method starts
// looking at the direct superclass, whichever one it names.
func (c *Class) selectSpecial(resolved *Method, named *Class) (*Method, *Failure) {
	if resolved.Name == constructor {
		return resolved, nil
	}
	selected := resolved
	if named != c && named != c.Super && !named.IsInterface() && c.IsSubtypeOf(named) {
		named = c.Super
		selected = named.FindMethod(resolved.Name, resolved.Descriptor)
		if failure := named.checkStatic(selected.Member, false); failure != nil {
			return nil, failure
		}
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
