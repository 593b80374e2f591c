package interp

import (
	"math"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// ref is a constant of a class's pool, resolved for one kind of instruction.
type ref struct {
	op           classfile.Opcode
	pops, pushes int
	failure      *link.Failure
	class        *link.Class // for a member, the class that the reference names
	field        *link.Field
	method       *link.Method
	value        Value // of a constant that ldc loads
	dynamic      *dynamicSite

	wide         []bool // by argument, if any is a long or double
	lastReceiver *link.Class
	lastTarget   *link.Method
}

func (f *frame) resolve(in classfile.Instruction) *ref {
	class := f.body.class
	if class.refs == nil {
		class.refs = make([]*ref, class.File.Pool.Len())
	}
	slot := at(&class.refs, int(in.A))
	if *slot == nil || (*slot).op != in.Op {
		*slot = f.link(in.Op, int(in.A))
	}
	return *slot
}

func (c *Call) link(op classfile.Opcode, index int) *ref {
	r := &ref{op: op}
	class := c.Method.Class
	r.pops, r.pushes = op.StackEffect()
	switch pool := &class.File.Pool; op {
	case classfile.Getstatic, classfile.Getfield, classfile.Putstatic, classfile.Putfield:
		r.field, r.failure = c.Method.ResolveField(op, index)
		size := classfile.Slots(pool.Ref(index).Descriptor)
		r.pushes = size
		if op == classfile.Putstatic || op == classfile.Putfield {
			r.pops = size
			r.pushes = 0
		}
		if op >= classfile.Getfield {
			r.pops++
		}
	case classfile.Invokevirtual, classfile.Invokespecial, classfile.Invokestatic, classfile.Invokeinterface:
		r.method, r.class, r.failure = c.Method.ResolveMethod(op, index)
		r.pops, r.pushes, r.wide = measure(pool.Ref(index).Descriptor, op != classfile.Invokestatic)
	case classfile.Invokedynamic:
		_, _, descriptor := pool.Dynamic(index)
		r.pops, r.pushes, r.wide = measure(descriptor, false)
		r.dynamic, r.failure = c.linkDynamic(index)
	case classfile.New:
		r.class, r.failure = class.ResolveNew(index)
	case classfile.Ldc, classfile.Ldc2:
		r.value, r.failure = c.constant(class, index)
	default:
		r.class, r.failure = class.ResolveClass(index)
	}
	return r
}

// measure counts the slots of a call's arguments and result, and says which arguments take two.
func measure(descriptor string, hasReceiver bool) (pops, pushes int, wide []bool) {
	var buffer [12]string
	types := buffer[:0]
	if hasReceiver {
		types = append(types, "L")
	}
	types, result := classfile.SplitMethod(descriptor, types)
	if hasReceiver && len(types) == 0 {
		return 1, 0, nil
	}
	for i, t := range types {
		pops += classfile.Slots(t)
		if classfile.Slots(t) == 2 {
			*at(&wide, i) = true
		}
	}
	return pops, classfile.Slots(result), wide
}

func (c *Call) constant(class *link.Class, index int) (Value, *link.Failure) {
	switch pool := &class.File.Pool; pool.Tag(index) {
	case classfile.TagInteger, classfile.TagLong:
		return Number(pool.Number(index)), nil
	case classfile.TagFloat:
		return Float(float64(math.Float32frombits(uint32(pool.Number(index))))), nil
	case classfile.TagDouble:
		return Float(math.Float64frombits(uint64(pool.Number(index)))), nil
	case classfile.TagString:
		c.NameClass(class.Loader, pool.Text(index))
		return c.String(pool.Text(index)), nil
	case classfile.TagClass:
		named, failure := class.ResolveClass(index)
		if failure != nil {
			return NonNull, failure
		}
		if named.Entry != nil {
			c.NameClass(named.Loader, named.String())
		}
		return c.Mirror(named), nil
	default:
		return Unknown, nil
	}
}
