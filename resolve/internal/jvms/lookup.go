// Package jvms holds the rules by which a JVM finds a member and allows its use (JVMS 5.4.3 to 5.4.6).
//
// The rules are generic because two packages apply them: link to fully loaded classes, and audit to
// its compact summaries of them. Nothing here loads a class or words a failure.
package jvms

import (
	"slices"

	"jarscan/classfile"
)

// Class is a class or interface whose supertypes are loaded. The zero C is no class.
type Class[C any] interface {
	comparable
	IsInterface() bool
	Superclass() C
	// AllInterfaces lists each interface once, direct or not, beginning with those of the superclass.
	AllInterfaces() []C
	// SamePackage compares run-time packages (JVMS 5.3): a name and a defining loader.
	SamePackage(other C) bool
}

// Member is a field or method, and the class that declares it.
type Member[C any] struct {
	Holder C
	Flags  classfile.Flags
	// Index is its place among the holder's fields or methods.
	Index int
}

// Declared says what is looked for. It returns the wanted member if the class itself declares it.
type Declared[C any] func(class C) (member Member[C], found bool)

// NotVirtual are the flags that keep a method from overriding, and from being overridden.
const NotVirtual = classfile.Private | classfile.Static

// IsSubtype reports whether class is other, or inherits from it.
func IsSubtype[C Class[C]](class, other C) bool {
	if other.IsInterface() {
		return class == other || slices.Contains(class.AllInterfaces(), other)
	}
	var none C
	for class != none && class != other {
		class = class.Superclass()
	}
	return class != none
}

// FindField looks in the class, then in its interfaces, then in its superclass (JVMS 5.4.3.2).
func FindField[C Class[C]](class C, declared Declared[C]) (Member[C], bool) {
	var none C
	for ; class != none; class = class.Superclass() {
		if field, found := declared(class); found {
			return field, true
		}
		interfaces := class.AllInterfaces()
		if super := class.Superclass(); super != none {
			interfaces = interfaces[len(super.AllInterfaces()):]
		}
		for _, i := range interfaces {
			if field, found := declared(i); found {
				return field, true
			}
		}
	}
	return Member[C]{}, false
}

// FindMethod looks in the class and its superclasses, and then in the most specific interfaces, where
// it prefers a default method (JVMS 5.4.3.3 and 5.4.3.4). It is not for constructors, which are not inherited.
func FindMethod[C Class[C]](named C, declared Declared[C]) (Member[C], bool) {
	var none C
	for class := named; class != none; class = class.Superclass() {
		// An interface has only the public methods of Object.
		if m, found := declared(class); found && (class == named || !named.IsInterface() || m.Flags.Has(classfile.Public)) {
			return m, true
		}
	}
	var abstract Member[C]
	for _, m := range mostSpecific(named, declared) {
		if !m.Flags.Has(classfile.Abstract) {
			return m, true
		}
		abstract = m
	}
	return abstract, abstract.Holder != none
}

// InstanceMethod finds the nearest method that is not static, in the class and its superclasses.
func InstanceMethod[C Class[C]](class C, declared Declared[C]) (Member[C], bool) {
	var none C
	for ; class != none; class = class.Superclass() {
		if m, found := declared(class); found && !m.Flags.Has(classfile.Static) {
			return m, true
		}
	}
	return Member[C]{}, false
}

// Defaults lists the default methods that a class inherits and that no other interface overrides.
// A call that depends on them works only if there is exactly one (JVMS 5.4.6).
func Defaults[C Class[C]](class C, declared Declared[C]) []Member[C] {
	return slices.DeleteFunc(mostSpecific(class, declared), func(m Member[C]) bool { return m.Flags.Has(classfile.Abstract) })
}

// mostSpecific lists the maximally-specific superinterface methods (JVMS 5.4.3.3).
func mostSpecific[C Class[C]](class C, declared Declared[C]) (specific []Member[C]) {
	for _, i := range class.AllInterfaces() {
		m, found := declared(i)
		if !found || m.Flags.Has(NotVirtual) || slices.ContainsFunc(specific, func(o Member[C]) bool { return IsSubtype(o.Holder, i) }) {
			continue
		}
		specific = slices.DeleteFunc(specific, func(o Member[C]) bool { return IsSubtype(i, o.Holder) })
		specific = append(specific, m)
	}
	return specific
}

// SelectSpecial lists the methods that invokespecial could run for a method that resolves, and gives
// the class in which the search starts. The call works only if there is one, and it is not abstract.
func SelectSpecial[C Class[C]](from, named C, declared Declared[C]) (start C, candidates []Member[C]) {
	start = named
	selected, _ := FindMethod(named, declared)
	// A call to a superclass's method starts at the direct superclass, whichever one it names.
	if named != from && named != from.Superclass() && !named.IsInterface() && IsSubtype(from, named) {
		start = from.Superclass()
		if nearer, found := InstanceMethod(start, declared); found {
			selected = nearer
		}
	}
	if selected.Holder != start && selected.Holder.IsInterface() {
		return start, Defaults(start, declared)
	}
	return start, []Member[C]{selected}
}
