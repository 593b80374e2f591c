package link

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/jvms"
)

type declaration = jvms.Member[*Class]

// FindField looks a field up in the class and its supertypes. An empty descriptor matches any.
func (c *Class) FindField(name, descriptor string) *Field {
	field, found := jvms.FindField(c, func(class *Class) (declaration, bool) {
		for i := range class.File.Fields {
			if f := &class.File.Fields[i]; f.Name == name && (f.Descriptor == descriptor || descriptor == "") {
				return declaration{Holder: class, Flags: f.Flags, Index: i}, true
			}
		}
		return declaration{}, false
	})
	if !found {
		return nil
	}
	return &field.Holder.Fields[field.Index]
}

// FindMethod looks a method up in the class and its supertypes, as resolution does.
// Constructors are not inherited.
func (c *Class) FindMethod(name, descriptor string) *Method {
	if name == constructor {
		return c.DeclaredMethod(name, descriptor)
	}
	return methodOf(jvms.FindMethod(c, func(class *Class) (declaration, bool) {
		m, found := class.declaredMethod(name, descriptor)
		if !found && class.Loader == nil {
			return class.signaturePolymorphic(name)
		}
		return m, found
	}))
}

// signaturePolymorphic finds a method that takes any descriptor (JVMS 2.9.3).
func (c *Class) signaturePolymorphic(name string) (declaration, bool) {
	if c.Name != "java/lang/invoke/MethodHandle" && c.Name != "java/lang/invoke/VarHandle" {
		return declaration{}, false
	}
	for i, m := range c.Methods {
		if m.Name == name && m.Flags.Has(classfile.Native) && m.Flags.Has(classfile.Varargs) &&
			strings.HasPrefix(m.Descriptor, "([Ljava/lang/Object;)") {
			return declaration{Holder: c, Flags: m.Flags, Index: i}, true
		}
	}
	return declaration{}, false
}

type memberKey struct{ name, descriptor string }

// indexMethods keeps a class with thousands of generated methods from being searched for each call.
func (c *Class) indexMethods() {
	const many = 1000
	if len(c.Methods) > many {
		c.positions = make(map[memberKey]int, len(c.Methods))
		for i, m := range slices.Backward(c.Methods) {
			c.positions[memberKey{m.Name, m.Descriptor}] = i
		}
	}
}

// DeclaredMethod returns the method that the class itself declares, or nil.
func (c *Class) DeclaredMethod(name, descriptor string) *Method {
	return methodOf(c.declaredMethod(name, descriptor))
}

func (c *Class) declaredMethod(name, descriptor string) (declaration, bool) {
	if c.positions != nil {
		i, found := c.positions[memberKey{name, descriptor}]
		return declaration{Holder: c, Flags: c.Methods[i].Flags, Index: i}, found
	}
	for i := range c.File.Methods {
		// The lengths are at hand, where the texts are a cache miss away.
		if m := &c.File.Methods[i]; len(m.Descriptor) == len(descriptor) && m.Name == name && m.Descriptor == descriptor {
			return declaration{Holder: c, Flags: m.Flags, Index: i}, true
		}
	}
	return declaration{}, false
}

// declaredIn finds a class's own method with the same name and descriptor.
func (m *Method) declaredIn(class *Class) (declaration, bool) {
	return class.declaredMethod(m.Name, m.Descriptor)
}

func methodOf(m declaration, found bool) *Method {
	if !found {
		return nil
	}
	return &m.Holder.Methods[m.Index]
}
