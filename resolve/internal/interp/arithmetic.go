package interp

import (
	"cmp"

	"jarscan/classfile"
)

// secondOperand finds a binary operator's right side; for a unary one it is a number that is ignored.
func secondOperand(op classfile.Opcode, operands []Value) Value {
	switch {
	case len(operands) > 2:
		return operands[2]
	case op >= classfile.Ineg && op <= classfile.Dneg, op >= classfile.I2l && op <= classfile.I2s:
		return Number(0)
	default:
		return operands[1]
	}
}

func arithmetic(op classfile.Opcode, a, b Value) Value {
	if op >= classfile.I2l && op <= classfile.I2s {
		const targets = "JFDIFDIJDIJFBCS"
		return Convert(a, targets[op-classfile.I2l])
	}
	x, xKnown := a.Number()
	y, yKnown := b.Number()
	n, known := calculate(op, x, y)
	if !xKnown || !yKnown || !known {
		return floatArithmetic(op, a, b)
	}
	if _, size := op.StackEffect(); size == 1 {
		n = int64(int32(n))
	}
	return Number(n).uncertainIf(a.isUncertain() || b.isUncertain())
}

func calculate(op classfile.Opcode, x, y int64) (n int64, known bool) {
	switch op {
	case classfile.Iadd, classfile.Ladd:
		return x + y, true
	case classfile.Isub, classfile.Lsub:
		return x - y, true
	case classfile.Imul, classfile.Lmul:
		return x * y, true
	case classfile.Idiv, classfile.Ldiv:
		return x / cmp.Or(y, 1), y != 0
	case classfile.Irem, classfile.Lrem:
		return x % cmp.Or(y, 1), y != 0
	case classfile.Ineg, classfile.Lneg:
		return -x, true
	case classfile.Ishl:
		return x << (y & 31), true
	case classfile.Lshl:
		return x << (y & 63), true
	case classfile.Ishr:
		return x >> (y & 31), true
	case classfile.Lshr:
		return x >> (y & 63), true
	case classfile.Iushr:
		return int64(uint32(x) >> (y & 31)), true
	case classfile.Lushr:
		return int64(uint64(x) >> (y & 63)), true
	case classfile.Iand, classfile.Land:
		return x & y, true
	case classfile.Ior, classfile.Lor:
		return x | y, true
	case classfile.Ixor, classfile.Lxor:
		return x ^ y, true
	case classfile.Lcmp:
		return int64(cmp.Compare(x, y)), true
	default:
		return 0, false
	}
}
