package jdkmodel

import (
	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// maxSerialised bounds the objects that one write is followed through.
const maxSerialised = 50

func addSerialisation(t table) {
	t.add("java/io/ObjectOutputStream", "writeObject writeUnshared", WriteObject)
}

// WriteObject is the model of that method of ObjectOutputStream.
func WriteObject(c *interp.Call) interp.Value {
	serialise(c, c.Arg(1), map[*interp.Object]bool{})
	c.Escape(c.Arg(1))
	c.MayThrow("java/io/IOException", 0)
	return interp.Unknown
}

// serialise reflects on each class of an object graph, and calls its writeObject.
func serialise(c *call, v value, seen map[*interp.Object]bool) {
	o := v.Object()
	if o == nil || seen[o] || len(seen) > maxSerialised {
		return
	}
	seen[o] = true
	for class := o.Class; !c.IsOpaque(class) && !class.IsInterface() && class.Extends("java/io/Serializable"); class = class.Super {
		for _, scope := range []link.Scope{link.DeclaredFields, link.DeclaredMethods} {
			if failure := class.Reflect(scope); failure != nil {
				c.Fail(failure)
			}
		}
		if custom := class.DeclaredMethod("writeObject", "(Ljava/io/ObjectOutputStream;)V"); custom != nil {
			c.Invoke(custom, o.Value(), c.Arg(0))
			continue
		}
		for i := range class.Fields {
			if field := &class.Fields[i]; !field.Flags.Has(classfile.Static | classfile.Transient) {
				serialise(c, c.Field(o.Value(), field), seen)
			}
		}
	}
}
