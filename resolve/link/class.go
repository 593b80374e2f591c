package link

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/jvms"
)

// Class is a loaded class: one definition by one loader.
type Class struct {
	Name       string // internal name, or an array's descriptor
	Flags      classfile.Flags
	File       *classfile.Class
	Loader     *Loader // the defining loader
	Entry      *Entry  // nil for the JDK's classes and for arrays
	Super      *Class
	Interfaces []*Class
	Component  *Class // of an array of references
	Methods    []Method
	Fields     []Field
	// ID counts a VM's classes from zero, so that callers can keep their own data in slices.
	ID int
	// Slots is the number of instance fields, with the inherited ones.
	Slots int

	vm         *VM
	interfaces []*Class // all of them, direct or not
	depth      int      // the length of its longest chain of supertypes
	// lastImplementer spares [Class.inherit] a search for the interfaces that it has listed already.
	lastImplementer *Class
	hasFinal        bool // it declares a method that cannot be overridden
	// positions indexes the methods of a class that has too many to search.
	positions  map[memberKey]int
	nest       *Class // the host, once it is known
	linked     bool
	unlinkable *Failure
}

// Method is a method of a loaded class.
type Method struct {
	*classfile.Member
	Class *Class
	// ID counts a VM's methods and fields from zero.
	ID int
}

// Field is a field of a loaded class.
type Field struct {
	*classfile.Member
	Class *Class
	ID    int
	// Slot is an instance field's place among [Class.Slots].
	Slot int
}

func (c *Class) String() string  { return classfile.BinaryName(c.Name) }
func (m *Method) String() string { return m.Class.String() + "." + m.Name }

// IsInterface reports whether the class is an interface.
func (c *Class) IsInterface() bool { return c.Flags.Has(classfile.Interface) }

// IsArray reports whether the class is that of an array.
func (c *Class) IsArray() bool { return c.Name[0] == '[' }

// Superclass returns the direct superclass, which is nil for Object.
func (c *Class) Superclass() *Class { return c.Super }

// AllInterfaces lists every interface that the class implements or extends, each once.
func (c *Class) AllInterfaces() []*Class { return c.interfaces }

// Lineage lists the class, its superclasses and then all its interfaces.
func (c *Class) Lineage() []*Class {
	var classes []*Class
	for class := c; class != nil; class = class.Super {
		classes = append(classes, class)
	}
	return append(classes, c.interfaces...)
}

// IsSubtypeOf reports whether an instance of the class is also one of other (JVMS 6.5 checkcast).
func (c *Class) IsSubtypeOf(other *Class) bool {
	if c.Component != nil && other.Component != nil {
		return c.Component.IsSubtypeOf(other.Component)
	}
	return jvms.IsSubtype(c, other)
}

// Extends is [Class.IsSubtypeOf] by internal name, whichever loader defined that type.
func (c *Class) Extends(name string) bool {
	for super := c; super != nil; super = super.Super {
		if super.Name == name {
			return true
		}
	}
	return slices.ContainsFunc(c.interfaces, func(i *Class) bool { return i.Name == name })
}

// isVirtual reports whether the method takes part in overriding.
func (m *Method) isVirtual() bool {
	return !m.Flags.Has(jvms.NotVirtual) && m.Name[0] != '<'
}

func (m *Method) isFinal() bool { return m.Flags.Has(classfile.Final) && m.isVirtual() }
