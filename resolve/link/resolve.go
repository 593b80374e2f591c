package link

import (
	"cmp"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/jvms"
)

// ResolveClass resolves the Class constant at index of the class's pool (JVMS 5.4.3.1).
func (c *Class) ResolveClass(index int) (*Class, *Failure) {
	return c.resolveName(c.File.Pool.ClassName(index))
}

func (c *Class) resolveName(name string) (*Class, *Failure) {
	if name == "" {
		return nil, c.Failure(DamagedClass, ClassFormatError, "its code refers to a constant of the wrong kind")
	}
	class, failure := c.vm.Load(c.Loader, name)
	if failure == nil {
		failure = c.checkClassAccess(class)
	}
	if failure != nil {
		return nil, failure
	}
	return class, nil
}

// ResolveUse resolves a constant that one of the class's methods uses, whatever its kind.
// It also returns the class that the use leads to, if there is one.
func (c *Class) ResolveUse(member *classfile.Member, use classfile.Use) (named *Class, failure *Failure) {
	from := &Method{Member: member, Class: c}
	index := int(use.Index)
	switch op := use.Op; {
	case op == classfile.Invokedynamic:
		_, _, descriptor := c.File.Pool.Dynamic(index)
		return nil, c.ResolveTypes(descriptor)
	case op == classfile.New:
		return c.ResolveNew(index)
	case op.IsFieldAccess():
		field, failure := from.ResolveField(op, index)
		if failure != nil {
			return nil, failure
		}
		return field.Class, nil
	case op.IsCall():
		_, named, failure = from.ResolveMethod(op, index)
		return named, failure
	}
	return c.ResolveClass(index)
}

// ResolveTypes resolves each class in a method or field descriptor, as the JVM does for a method
// type, a method handle and a dynamic call site (JVMS 5.4.3.5). Other references load none of them.
func (c *Class) ResolveTypes(descriptor string) *Failure {
	for name := range classfile.ClassesIn(descriptor) {
		if _, failure := c.resolveName(name); failure != nil {
			return failure
		}
	}
	return nil
}

// ResolveNew is [Class.ResolveClass] for the new instruction.
func (c *Class) ResolveNew(index int) (*Class, *Failure) {
	class, failure := c.ResolveClass(index)
	switch {
	case failure != nil:
		return nil, failure
	case class.IsInterface():
		return nil, class.Failure(AbstractClass, InstantiationError, "it is an interface now")
	case class.Flags.Has(classfile.Abstract):
		return nil, class.Failure(AbstractClass, InstantiationError, "it is abstract now")
	}
	return class, nil
}

// ResolveField resolves the field that an instruction of method from uses (JVMS 5.4.3.2).
func (from *Method) ResolveField(op classfile.Opcode, index int) (*Field, *Failure) {
	c := from.Class
	ref := c.File.Pool.Ref(index)
	named, failure := c.resolveName(ref.Class)
	if failure != nil {
		return nil, failure
	}
	field := named.FindField(ref.Name, ref.Descriptor)
	if field == nil || ref.Descriptor == "" {
		return nil, named.missingField(ref)
	}
	if failure := cmp.Or(
		c.checkMemberAccess(field.Member, field.Class, named),
		named.checkStatic(field.Member, op),
		from.checkWrite(op, field),
		c.constrain(field.Class, field.Member),
	); failure != nil {
		return nil, failure
	}
	return field, nil
}

// checkWrite leaves a final field to its own class and, since Java 9, to that class's initialisers.
func (from *Method) checkWrite(op classfile.Opcode, field *Field) *Failure {
	if !jvms.AssignsFinal(op, field.Flags) || field.Class == from.Class && jvms.MayAssignFinal(op, from.Name, from.Class.File) {
		return nil
	}
	return field.Class.MemberFailure(IllegalAccess, IllegalAccessError, field.Name, field.Descriptor,
		"it is final, and "+from.String()+" assigns it")
}

func (c *Class) checkStatic(m *classfile.Member, op classfile.Opcode) *Failure {
	if !jvms.StaticMismatch(op, m.Flags) {
		return nil
	}
	detail := "it is static now, and was not when its user was compiled"
	if !m.Flags.Has(classfile.Static) {
		detail = "it was static when its user was compiled, and is not now"
	}
	return c.MemberFailure(IncompatibleChange, IncompatibleClassChangeError, m.Name, m.Descriptor, detail)
}

// ResolveMethod resolves the method that an instruction of method from calls (JVMS 5.4.3.3-4).
// For invokestatic and invokespecial it is the one that runs; else see [Class.Select].
// named is the class that the reference names, which may have inherited the method.
func (from *Method) ResolveMethod(op classfile.Opcode, index int) (method *Method, named *Class, failure *Failure) {
	c := from.Class
	ref := c.File.Pool.Ref(index)
	if named, failure = c.resolveName(ref.Class); failure != nil {
		return nil, nil, failure
	}
	// Java 8 ignores the kind of reference in a static call, and in a super call to an interface of the class.
	lenient := c.vm.Java.Release < 9 &&
		(op == classfile.Invokestatic || op == classfile.Invokespecial && (named == c || slices.Contains(c.Interfaces, named)))
	if !lenient && named.IsInterface() != (ref.Tag == classfile.TagInterfaceMethodref) {
		return nil, nil, named.changedKind()
	}
	if method = named.FindMethod(ref.Name, ref.Descriptor); method == nil {
		return nil, nil, named.missingMethod(ref)
	}
	failure = cmp.Or(
		c.checkMemberAccess(method.Member, method.Class, named),
		c.constrain(method.Class, method.Member),
		named.checkStatic(method.Member, op),
	)
	if failure == nil && op == classfile.Invokespecial {
		method, failure = c.selectSpecial(method, named)
	}
	if failure != nil {
		return nil, nil, failure
	}
	return method, named, nil
}
