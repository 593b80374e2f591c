package interp

import (
	"cmp"
	"math"
	"strconv"

	"jarscan/classfile"
)

// Float is a known float or double.
func Float(x float64) Value { return Value{floatTag, int64(math.Float64bits(x))} }

// Float returns the value's float or double, if it is known.
func (v Value) Float() (x float64, known bool) {
	return math.Float64frombits(uint64(v.bits)), v.object == floatTag || v.object == uncertainFloatTag
}

// Convert turns a number into the primitive type that a descriptor's letter names, as a cast does (JLS 5.1.3).
func Convert(v Value, to byte) Value {
	n, isInteger := v.Number()
	x, isFloat := v.Float()
	switch {
	case isInteger && to == 'F':
		x = float64(float32(n))
	case isInteger:
		x = float64(n)
	case !isFloat:
		return Unknown
	case to == 'J':
		n = truncate(x, math.MaxInt64)
	default:
		n = truncate(x, math.MaxInt32)
	}
	result := Number(n)
	switch to {
	case 'F':
		result = Float(float64(float32(x)))
	case 'D':
		result = Float(x)
	case 'I':
		result = Number(int64(int32(n)))
	case 'S':
		result = Number(int64(int16(n)))
	case 'C':
		result = Number(int64(uint16(n)))
	case 'B':
		result = Number(int64(int8(n)))
	}
	return result.UncertainLike(v)
}

// truncate rounds towards zero, into the range of a type whose largest value is given.
func truncate(x float64, largest int64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case x >= float64(largest):
		return largest
	case x <= float64(-largest-1):
		return -largest - 1
	default:
		return int64(x)
	}
}

// formatFloat spells the short, plain numbers on which Go and all Java releases agree.
func (c *Call) formatFloat(v Value, descriptor string) Value {
	x, known := v.Float()
	text := strconv.FormatFloat(x, 'f', -1, 32*classfile.Slots(descriptor))
	if isPlain := x == 0 || math.Abs(x) >= 1e-3 && math.Abs(x) < 1e7; !known || !isPlain || len(text) > len("0.00001") {
		return NonNull
	}
	if x == math.Trunc(x) {
		text += ".0"
	}
	return c.String(text).UncertainLike(v)
}

// floatArithmetic runs an operator on floats or doubles. A unary one ignores b.
func floatArithmetic(op classfile.Opcode, a, b Value) Value {
	x, xKnown := a.Float()
	y, yKnown := b.Float()
	if !xKnown || !yKnown && op != classfile.Fneg && op != classfile.Dneg {
		return Unknown
	}
	if op >= classfile.Fcmpl {
		return compareFloats(op, x, y).UncertainLike(a).UncertainLike(b)
	}
	result := Float(calculateFloat(op, x, y))
	if _, size := op.StackEffect(); size == 1 {
		result = Convert(result, 'F')
	}
	return result.UncertainLike(a).UncertainLike(b)
}

func compareFloats(op classfile.Opcode, x, y float64) Value {
	switch {
	case !math.IsNaN(x) && !math.IsNaN(y):
		return Number(int64(cmp.Compare(x, y)))
	case op == classfile.Fcmpg || op == classfile.Dcmpg:
		return Number(1)
	default:
		return Number(-1)
	}
}

func calculateFloat(op classfile.Opcode, x, y float64) float64 {
	switch op {
	case classfile.Fadd, classfile.Dadd:
		return x + y
	case classfile.Fsub, classfile.Dsub:
		return x - y
	case classfile.Fmul, classfile.Dmul:
		return x * y
	case classfile.Fdiv, classfile.Ddiv:
		return x / y
	case classfile.Frem, classfile.Drem:
		return math.Mod(x, y)
	default:
		return -x
	}
}
