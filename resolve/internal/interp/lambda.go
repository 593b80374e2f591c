package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// lambda is the Native of a lambda or method reference. The object's slots hold what it captured.
type lambda struct {
	class       *link.Class   // the functional interface
	markers     []*link.Class // the further interfaces that the lambda implements
	name        string
	descriptors []string // of its method, and of each bridge to that
	target      *ref
	captures    int
	escaped     bool
}

// newLambda reads the arguments of LambdaMetafactory's bootstrap methods: the method's type, the
// target and its specialised type, and for altMetafactory then flags, markers and bridges.
func (c *Call) newLambda(functional *link.Class, name string, target *ref, arguments []int) *lambda {
	const firstOptional, serializableFlag = 3, 1
	class := c.Method.Class
	pool := &class.File.Pool
	l := &lambda{class: functional, name: name, target: target}
	for i, argument := range arguments {
		switch tag := pool.Tag(argument); {
		case tag == classfile.TagMethodType && (i == 0 || i > firstOptional):
			l.descriptors = append(l.descriptors, pool.Text(argument))
		case tag == classfile.TagInteger && i == firstOptional && pool.Number(argument)&serializableFlag != 0:
			l.markers = append(l.markers, c.m.VM.JDK("java/io/Serializable"))
		case tag == classfile.TagClass:
			marker, _ := class.ResolveClass(argument) // linking the call site has resolved it
			l.markers = append(l.markers, marker)
		}
	}
	return l
}

func isLambda(o *Object) bool {
	_, is := o.Native.(*lambda)
	return is
}

// implements reports whether a call of a method runs the lambda's body. The JVM goes by signature
// alone: the method that the call names may be a default one, which a subinterface makes abstract again.
func (l *lambda) implements(method *link.Method) bool {
	return method.Name == l.name && slices.Contains(l.descriptors, method.Descriptor) && !method.Flags.Has(classfile.Private)
}

// classAs is the object's class or, for a lambda that is a wanted type only by a marker, that marker.
func (o *Object) classAs(wanted *link.Class) *link.Class {
	if l, ok := o.Native.(*lambda); ok && !o.Class.IsSubtypeOf(wanted) {
		for _, marker := range l.markers {
			if marker.IsSubtypeOf(wanted) {
				return marker
			}
		}
	}
	return o.Class
}

func (o *Object) isInstanceOf(class *link.Class) bool { return o.classAs(class).IsSubtypeOf(class) }

func (c *Call) invokeLambda(o *Object, l *lambda, args []Value) Value {
	all := make([]Value, l.captures, l.captures+len(args)+1)
	for i := range o.slots {
		all[i] = c.m.read(&o.slots[i], Unknown) // captures never change
	}
	all = append(all, args...)
	switch target := l.target; {
	case c.depth >= 2*maxDepth:
		c.Escape(all...)
		return Unknown
	case target.op == classfile.New:
		return c.Construct(target.method, all...)
	case target.op == classfile.Invokestatic || target.op == classfile.Invokespecial || len(all) == 0:
		return c.Invoke(target.method, all...)
	default:
		c.depth++ // a method reference can lead to itself with no frame in between
		defer func() { c.depth-- }()
		return c.dispatch(target, all)
	}
}

// Implementation is the method that a lambda calls; nil for any other object.
func (o *Object) Implementation() *link.Method {
	if l, ok := o.Native.(*lambda); ok {
		return l.target.method
	}
	return nil
}
