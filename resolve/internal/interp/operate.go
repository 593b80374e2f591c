package interp

import (
	"slices"

	"jarscan/classfile"
)

// operate runs an instruction that may link, call or throw. It reports false if the path has ended.
func (f *frame) operate(p *path, in classfile.Instruction) bool {
	switch in.Op {
	case classfile.Athrow:
		f.throwValue(f.typed(p.pop(), p.pc))
	case classfile.Arraylength:
		array := p.pop()
		p.push(Length(array).withOrigin(originOf(array)))
	case classfile.Newarray:
		element := "????ZCFDBSIJ"[min(in.A, 11):][:1]
		p.push(f.NewArray(f.m.VM.JDK("["+element), p.pop()))
	default:
		r := f.resolve(in)
		pops, pushes := r.pops, r.pushes
		if in.Op == classfile.Multianewarray {
			pops = int(in.B)
			pushes = 1
		}
		if !f.fits(p, pops, pushes) {
			return false
		}
		p.top -= pops
		if p.handling != nil && in.Op >= classfile.Getfield && in.Op <= classfile.Invokeinterface && in.Op != classfile.Invokestatic {
			f.dereference(p, p.slots[p.top])
		}
		operands := narrow(p.slots[p.top:p.top+pops], r.wide)
		if marks := originOf(operands...); marks != 0 {
			receiver := operands[0]
			p.pushSized(f.applyMarked(r, operands, marks), pushes)
			if f.mayEmpty(r) {
				p.forgetInput(receiver)
			}
		} else {
			p.pushSized(f.apply(r, operands), pushes)
		}
	}
	return true
}

// narrow drops the second slot of each long and double.
func narrow(slots []Value, wide []bool) []Value {
	for i, isWide := range wide {
		if isWide {
			slots = slices.Delete(slots, i+1, i+2)
		}
	}
	return slots
}

func (c *Call) apply(r *ref, operands []Value) Value {
	if r.op == classfile.Checkcast || r.op == classfile.Instanceof {
		return c.testType(r, operands[0])
	}
	if r.failure != nil {
		c.Fail(r.failure)
		if !c.dead {
			c.Escape(operands...)
		}
		return Unknown
	}
	switch r.op {
	case classfile.Getstatic:
		return c.Static(r.field)
	case classfile.Putstatic:
		c.SetStatic(r.field, operands[0])
	case classfile.Getfield:
		return c.Field(operands[0], r.field)
	case classfile.Putfield:
		c.SetField(operands[0], r.field, operands[1])
	case classfile.Invokestatic, classfile.Invokespecial:
		return c.Invoke(r.method, operands...)
	case classfile.Invokevirtual, classfile.Invokeinterface:
		return c.dispatch(r, operands)
	case classfile.Invokedynamic:
		return c.invokeDynamic(r.dynamic, operands)
	case classfile.New:
		c.Initialize(r.class)
		c.noteMade(r.class)
		return c.NewObject(r.class, nil).Value()
	case classfile.Anewarray:
		return c.NewArray(c.ArrayOf(r.class), operands[0])
	case classfile.Multianewarray:
		return NonNull
	}
	return r.value
}
