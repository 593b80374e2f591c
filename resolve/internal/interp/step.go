package interp

import (
	"jarscan/classfile"
	"jarscan/resolve/link"
)

// follow runs a path until it ends, forks, or has to wait for another.
func (f *frame) follow(p *path) {
	m := f.m
	instructions := f.body.Instructions
	for ; 2*p.pc < f.nextOrder; p.pc++ {
		in := instructions[p.pc]
		pops, pushes := in.Op.StackEffect()
		m.Steps++
		if !f.fits(p, pops, pushes) {
			return
		}
		switch op := in.Op; {
		case op >= classfile.Iload && op <= classfile.Aload:
			p.pushSized(p.slots[in.A], pushes)
		case op >= classfile.Getstatic && op <= classfile.Instanceof, op == classfile.Ldc, op == classfile.Ldc2,
			op == classfile.Multianewarray:
			f.begin(p)
			if !f.operate(p, in) || !f.routeExceptions(p) {
				return
			}
		case op >= classfile.Istore && op <= classfile.Astore:
			p.top -= pops
			p.slots[in.A] = p.slots[p.top]
		case op.IsConditional():
			if !f.branch(p, in) {
				return
			}
		case op >= classfile.Goto && op <= classfile.Return:
			f.transfer(p, in, pops)
			return
		case op >= classfile.Iaload && op <= classfile.Sastore && !f.checkBounds(p, pops):
			return // only array instructions are left in this range
		default:
			f.compute(p, in, pops, pushes)
		}
	}
	f.enqueue(p, 2*p.pc)
}

// fits checks the operand stack as the verifier would, and ends the path if it is wrong.
func (f *frame) fits(p *path, pops, pushes int) bool {
	if p.top-pops >= f.body.MaxLocals && p.top-pops+pushes <= len(p.slots) {
		return true
	}
	f.begin(p)
	f.record(f.newReachedFailure(f.Method.Class.Failure(link.UnverifiableClass, link.VerifyError,
		"the operand stack of "+f.Method.Name+" does not add up")))
	f.end(p)
	return false
}

// transfer runs an instruction that never goes on to the next.
func (f *frame) transfer(p *path, in classfile.Instruction, pops int) {
	switch in.Op {
	case classfile.Goto:
		f.jump(p, int(in.A))
	case classfile.Switch:
		f.switchOn(p, in)
	case classfile.Jsr:
		// An old compiler's finally block: run it on the side, and go on as if it had returned.
		if int(in.A) > p.pc {
			q := f.split(p, 0)
			q.part = 0
			q.push(Unknown)
			f.jump(q, int(in.A))
		}
		if p.pc+1 < len(f.body.Instructions) {
			f.jump(p, p.pc+1)
		}
	case classfile.Ret:
		f.end(p)
	case classfile.Return:
		f.returnValue(p, Unknown)
	default:
		f.returnValue(p, p.slots[p.top-pops])
	}
}

// compute runs an instruction that cannot fail to link.
func (f *frame) compute(p *path, in classfile.Instruction, pops, pushes int) {
	p.top -= pops
	operands := p.slots[p.top : p.top+pops]
	result := Unknown
	switch op := in.Op; {
	case op == classfile.AconstNull:
		result = Null
	case op == classfile.Iconst || op == classfile.Lconst:
		result = Number(int64(in.A))
	case op == classfile.Fconst || op == classfile.Dconst:
		result = Float(float64(in.A))
	case op >= classfile.Dup && op <= classfile.Dup2X2:
		// The copied values go underneath all the operands.
		copied := pushes - pops
		copy(p.slots[p.top+copied:], operands)
		copy(operands, p.slots[p.top+pops:p.top+pushes])
		p.top += pushes
		return
	case op == classfile.Swap:
		operands[0], operands[1] = operands[1], operands[0]
		p.top += pushes
		return
	case op == classfile.Iinc:
		p.slots[in.A] = arithmetic(classfile.Iadd, p.slots[in.A], Number(int64(in.B)))
	case op >= classfile.Iaload && op <= classfile.Saload:
		result = f.Element(operands[0], operands[1])
	case op >= classfile.Iastore && op <= classfile.Sastore:
		f.SetElement(operands[0], operands[1], operands[2])
	case op >= classfile.Iadd && op <= classfile.Dcmpg:
		result = arithmetic(op, operands[0], secondOperand(op, operands))
	}
	p.pushSized(result.withOrigin(originOf(operands...)), pushes)
}
