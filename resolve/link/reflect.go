package link

import (
	"slices"

	"jarscan/classfile"
)

// Scope is the members that a call on java.lang.Class makes objects for. The JVM makes them for
// all members of the scope, and loads their types, even when the call asks for just one.
type Scope uint8

// The scopes.
const (
	DeclaredMethods      Scope = iota // getDeclaredMethods, getDeclaredMethod
	DeclaredFields                    // getDeclaredFields, getDeclaredField
	DeclaredConstructors              // getDeclaredConstructors, getDeclaredConstructor, newInstance
	PublicMethods                     // getMethods; for getMethod see [Class.ReflectOn]
	PublicFields                      // getFields; for getField see [Class.ReflectOn]
	PublicConstructors                // getConstructors, getConstructor
)

// Reflect links the class and loads the types that the members of a scope mention.
func (c *Class) Reflect(scope Scope) *Failure { return c.ReflectOn(scope, "") }

// ReflectOn is [Class.Reflect] for a call that asks for a member by name. Its search of the
// supertypes ends at the first one that has such a member.
func (c *Class) ReflectOn(scope Scope, name string) *Failure {
	classes := []*Class{c}
	if scope == PublicMethods || scope == PublicFields {
		classes = c.Lineage()
	}
	for _, class := range classes {
		members := class.membersOf(scope)
		if failure := class.reflectMembers(members); failure != nil {
			return failure
		}
		if slices.ContainsFunc(members, func(m *classfile.Member) bool { return m.Name == name }) {
			break
		}
	}
	return nil
}

func (c *Class) membersOf(scope Scope) []*classfile.Member {
	all := c.File.Methods
	if scope == DeclaredFields || scope == PublicFields {
		all = c.File.Fields
	}
	wantConstructors := scope == DeclaredConstructors || scope == PublicConstructors
	var members []*classfile.Member
	for i := range all {
		if m := &all[i]; (m.Name == constructor) == wantConstructors && (scope < PublicMethods || m.Flags.Has(classfile.Public)) {
			members = append(members, m)
		}
	}
	return members
}

func (c *Class) reflectMembers(members []*classfile.Member) *Failure {
	if failure := c.Link(); failure != nil || c.Loader == nil {
		return failure
	}
	for _, m := range members {
		for _, name := range append(slices.Collect(classfile.ClassesIn(m.Descriptor)), c.File.Throws(m)...) {
			if _, failure := c.vm.Load(c.Loader, name); failure != nil {
				return failure.Through(c.dependent("is reflected on, which loads " + classfile.BinaryName(name) + " for " + memberName(m)))
			}
		}
	}
	return nil
}

func memberName(m *classfile.Member) string {
	switch {
	case m.Name == constructor:
		return "a constructor"
	case m.Name == "<clinit>":
		return "its static initialiser"
	case m.Descriptor[0] == '(':
		return m.Name + "()"
	}
	return m.Name
}
