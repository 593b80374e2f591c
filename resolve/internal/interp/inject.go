package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/link"
)

// isInjected reports whether a framework may set a field of o by its annotations, as one that parses
// options or wires objects does. The field may then hold anything.
func (m *Machine) isInjected(o *Object, field *link.Field) bool {
	use := at(&m.fields, field.ID)
	if !use.examined {
		use.examined = true
		use.annotated = m.isAnnotated(field)
	}
	return use.annotated && !o.filled
}

// isAnnotated reports whether a field, or a setter that uses it, has an annotation. In a library only an option's counts.
func (m *Machine) isAnnotated(field *link.Field) bool {
	class := m.class(field.Class)
	isFinal := field.Flags.Has(classfile.Final)
	has := func(member *classfile.Member, onlyOptions bool) bool {
		return slices.ContainsFunc(class.File.MemberAnnotations(member), func(a classfile.VisibleAnnotation) bool {
			return !knownlibs.IsInert(a.Type) && (!onlyOptions || knownlibs.IsOptionAnnotation(a.Type))
		})
	}
	// A parser adds to a collection that is in a final field.
	if has(field.Member, !class.own || isFinal) {
		return true
	}
	for i := 0; class.own && i < len(class.Methods); i++ {
		if method := &class.Methods[i]; method.Name[0] != '<' && has(method.Member, true) && m.mayChange(method, field) {
			return true
		}
	}
	return false
}

// mayChange reports whether a method's own code writes a field, or reads one that holds a collection.
func (m *Machine) mayChange(method *link.Method, field *link.Field) bool {
	info := m.method(method)
	if info.opaque || m.prepare(info) != nil {
		return false
	}
	isCollection := classfile.PackageOf(classfile.ClassOf(field.Descriptor)) == "java/util"
	return slices.ContainsFunc(info.body.Instructions, func(in classfile.Instruction) bool {
		uses := in.Op == classfile.Putfield || in.Op == classfile.Putstatic || isCollection && (in.Op == classfile.Getfield || in.Op == classfile.Getstatic)
		return uses && method.Class.File.Pool.Ref(int(in.A)).Name == field.Name
	})
}

// SetFilled says whether a model does to an object all that its framework would. If so, its annotated
// fields and those of its class hold what is stored in them.
func (c *Call) SetFilled(o *Object, filled bool) {
	o.filled = filled
	for _, class := range o.Class.Lineage() {
		info := c.m.class(class)
		info.filled, info.unfilled = info.filled || filled, info.unfilled || !filled
		if info.statics != nil {
			info.statics.filled = filled
		}
	}
}

// IsFilledByModel reports whether a model has stood in for the framework each time that a class was given to one.
func (m *Machine) IsFilledByModel(class *link.Class) bool {
	info := m.class(class)
	return info.filled && !info.unfilled
}

// StoredField reads a field of o or of its class, and disregards what a framework may do to it.
func (c *Call) StoredField(o *Object, field *link.Field) Value {
	if !field.Flags.Has(classfile.Static) {
		return c.m.loadField(o, field)
	}
	c.Initialize(field.Class)
	return c.m.loadField(c.m.class(field.Class).statics, field)
}

// ForgetFields makes unknown the fields of an object whose constructor a model stands in for.
func (o *Object) ForgetFields() { o.fieldsUnknown = true }
