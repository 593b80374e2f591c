package interp

import (
	"slices"

	"jarscan/classfile"
)

// evaluate pops a conditional jump's operands, and gives whether it jumps.
func evaluate(p *path, op classfile.Opcode) Value {
	b := p.pop()
	switch op {
	case classfile.Ifnull:
		return Same(b, Null)
	case classfile.Ifnonnull:
		return Not(Same(b, Null))
	case classfile.IfAcmpeq:
		return Same(p.pop(), b)
	case classfile.IfAcmpne:
		return Not(Same(p.pop(), b))
	}
	a := b
	test := op - classfile.Ifeq
	b = Number(0)
	if op >= classfile.IfIcmpeq {
		a, b, test = p.pop(), a, op-classfile.IfIcmpeq
	}
	x, xKnown := a.Number()
	y, yKnown := b.Number()
	if !xKnown || !yKnown {
		return Unknown
	}
	return Bool([...]bool{x == y, x != y, x < y, x >= y, x > y, x <= y}[test]).uncertainIf(a.isUncertain() || b.isUncertain())
}

// Not negates a boolean.
func Not(v Value) Value {
	if n, known := v.Number(); known {
		return Bool(n == 0).UncertainLike(v)
	}
	return Unknown
}

// Same is the boolean a == b, for references.
func Same(a, b Value) Value {
	doubt := a.isUncertain() || b.isUncertain()
	if a.IsNull() && b.IsNull() || a.Object() != nil && a.Object() == b.Object() && !a.MayBeNull() && !b.MayBeNull() {
		return Bool(true).uncertainIf(doubt)
	}
	mayMatch := a.MayBeNull() && b.MayBeNull() || a.IsOpen() && !b.IsNull() || b.IsOpen() && !a.IsNull() ||
		slices.ContainsFunc(a.Objects(), func(o *Object) bool { return slices.Contains(b.Objects(), o) })
	if mayMatch {
		return Unknown
	}
	return Bool(false).uncertainIf(doubt)
}
