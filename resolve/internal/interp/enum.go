package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// EnumConstant is the Native of an enum constant, which never changes.
type EnumConstant struct{ Name, Ordinal Value }

// opaqueConstant is a constant of an enum whose code is not run. Compilers keep their fields in order.
func (c *Call) opaqueConstant(field *link.Field) Value {
	o := c.m.globals[field]
	if o == nil {
		ordinal := 0
		for _, earlier := range field.Class.Fields {
			if earlier.ID < field.ID && earlier.Flags.Has(classfile.Enum) {
				ordinal++
			}
		}
		o = c.m.allocate(field.Class, EnumConstant{c.String(field.Name), Number(int64(ordinal))})
		o.born = 0
		o.escaped = true
		o.shared = true
		c.m.globals[field] = o
	}
	return o.Value()
}

// hasOwnBodies reports whether callers may reach methods that only an enum's constants implement.
func hasOwnBodies(enum *link.Class) bool {
	isLeftToConstants := func(m link.Method) bool { return m.Flags.Has(classfile.Abstract) && m.Flags.Has(classfile.Public) }
	return enum.Flags.Has(classfile.Abstract) && (len(enum.Interfaces) > 0 || slices.ContainsFunc(enum.Methods, isLeftToConstants))
}
