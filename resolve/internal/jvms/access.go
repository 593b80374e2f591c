package jvms

import "jarscan/classfile"

// CanAccessClass applies JVMS 5.4.4 to a class with these flags. exported is false if its module hides it.
func CanAccessClass[C Class[C]](from, target C, flags classfile.Flags, exported bool) bool {
	return flags.Has(classfile.Public) && exported || from.SamePackage(target)
}

// Access says whether a class may use a member.
type Access uint8

const (
	// Denied means that the member is protected or package-private, and out of reach.
	Denied Access = iota
	// Allowed means that the class may use it.
	Allowed
	// NestmatesOnly means that the member is private, so both classes must have the same nest host.
	NestmatesOnly
)

// MemberAccess applies JVMS 5.4.4 to a member that a reference found through the class that it names.
func MemberAccess[C Class[C]](from, named C, member Member[C]) Access {
	switch {
	case member.Flags.Has(classfile.Public), from == member.Holder:
		return Allowed
	case member.Flags.Has(classfile.Private):
		return NestmatesOnly
	case from.SamePackage(member.Holder):
		return Allowed
	case member.Flags.Has(classfile.Protected) && IsSubtype(from, member.Holder) &&
		(member.Flags.Has(classfile.Static) || IsSubtype(from, named) || IsSubtype(named, from)):
		return Allowed
	}
	return Denied
}

// StaticMismatch reports whether an instruction wants a static member and gets another, or the reverse.
func StaticMismatch(op classfile.Opcode, member classfile.Flags) bool {
	wantsStatic := op == classfile.Invokestatic || op == classfile.Getstatic || op == classfile.Putstatic
	return member.Has(classfile.Static) != wantsStatic
}

// MayAssignFinal reports whether a method may write to a final field of its own class. In a class file
// for Java 9 or later, only an initialiser may.
func MayAssignFinal(op classfile.Opcode, method string, file *classfile.Class) bool {
	initialiser := "<init>"
	if op == classfile.Putstatic {
		initialiser = "<clinit>"
	}
	return method == initialiser || file.Release() < 9
}

// AssignsFinal reports whether an instruction writes to a final field, which only the field's own class may do.
func AssignsFinal(op classfile.Opcode, field classfile.Flags) bool {
	return field.Has(classfile.Final) && (op == classfile.Putfield || op == classfile.Putstatic)
}
