package link

import (
	"cmp"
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
				return failure.Through(c.need("is reflected on, which loads " + classfile.BinaryName(name) + " for " + memberName(m)))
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

const mainDescriptor = "([Ljava/lang/String;)V"

// Main finds the method that the java launcher calls, and loads what its search loads. From
// Java 25, or 21 with preview features, that may be an instance method, or take no arguments.
func (c *Class) Main() (*Method, *Failure) {
	if failure := c.ReflectOn(PublicMethods, "main"); failure != nil {
		return nil, failure
	}
	main := c.FindMethod("main", mainDescriptor)
	if release := c.vm.Java.Release; release >= 25 || release >= 21 && c.vm.Preview {
		return c.flexibleMain(main)
	}
	switch {
	case main == nil:
		return nil, c.unusableMain(cmp.Or(c.otherSignatures(classfile.Ref{Name: "main", Descriptor: mainDescriptor}),
			"the class has no main method"))
	case !main.Flags.Has(classfile.Public):
		return nil, c.unusableMain("it is not public")
	case !main.Flags.Has(classfile.Static):
		return nil, c.unusableMain("it is not static")
	}
	return main, nil
}

func (c *Class) flexibleMain(main *Method) (*Method, *Failure) {
	if main == nil || !main.Flags.Has(classfile.Public) {
		if failure := c.Reflect(DeclaredMethods); failure != nil {
			return nil, failure
		}
	}
	if main == nil || main.Flags.Has(classfile.Private) {
		main = c.FindMethod("main", "()V")
	}
	switch {
	case main == nil || main.Flags.Has(classfile.Private):
		return nil, c.unusableMain("the class has no main method that returns void and is not private")
	case main.Flags.Has(classfile.Static):
		return main, nil
	case c.Flags.Has(classfile.Abstract | classfile.Interface):
		return nil, c.unusableMain("it is not static, and the class is abstract")
	}
	if create := c.DeclaredMethod(constructor, "()V"); create == nil || create.Flags.Has(classfile.Private) {
		return nil, c.unusableMain("it is not static, and the class has no usable constructor without arguments")
	}
	if failure := c.Reflect(DeclaredConstructors); failure != nil {
		return nil, failure.Throwing("")
	}
	return main, nil
}

func (c *Class) unusableMain(detail string) *Failure {
	return c.MemberFailure(MissingMain, "", "main", mainDescriptor, detail)
}
