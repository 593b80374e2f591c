package jdkmodel

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/texts"
)

const (
	booleanBox   = "java/lang/Boolean"
	integerBoxes = "java/lang/Integer java/lang/Long java/lang/Short java/lang/Byte"
	floatBoxes   = "java/lang/Float java/lang/Double"
	boxes        = integerBoxes + " " + floatBoxes + " java/lang/Character " + booleanBox
	badNumber    = "java/lang/NumberFormatException"
)

// boxed is the Native of a box that was made with new. Any other is the number itself.
type boxed struct{ value }

func unboxed(v value) value {
	if box, ok := interp.NativeOf[boxed](v); ok {
		return box.value
	}
	return v
}

// primitiveOf is [primitiveIn] for the modelled method's class.
func primitiveOf(c *call) string { return primitiveIn(c.Method.Class.Name) }

// primitiveIn is the descriptor of the type that a class boxes.
func primitiveIn(box string) string {
	switch name := strings.TrimPrefix(box, "java/lang/"); name {
	case "Long":
		return "J"
	case "Boolean":
		return "Z"
	default:
		return name[:1]
	}
}

func addNumbers(t table) {
	t.add(boxes, "valueOf parseInt parseLong parseShort parseByte parseBoolean parseFloat parseDouble decode", func(c *call) value {
		if resultType(c) == "Ljava/lang/Integer;" {
			return box(c, 0).AsInteger()
		}
		return box(c, 0)
	})
	t.add(boxes, "<init>", func(c *call) value {
		if o := c.Arg(0).Object(); o != nil {
			o.Native = boxed{box(c, 1)}
		}
		return interp.Unknown
	})
	t.add(boxes+" java/lang/Number", "intValue longValue shortValue byteValue charValue booleanValue floatValue doubleValue", func(c *call) value {
		return interp.Convert(unboxed(c.Arg(0)), c.Method.Descriptor[len("()")])
	})
	t.add(boxes, "equals", func(c *call) value { return equal(c, unboxed(c.Arg(0)), unboxed(c.Arg(1))) })
	t.add(boxes, "toString", func(c *call) value {
		if len(c.Args) > 1 || c.ArgType(0) != "" && c.ArgType(0) != primitiveOf(c) {
			return interp.NonNull
		}
		return c.Format(interp.Convert(unboxed(c.Arg(0)), primitiveOf(c)[0]), primitiveOf(c))
	})
	t.add("java/lang/Integer java/lang/Long "+floatBoxes, "compare compareTo", func(c *call) value {
		if order, known := naturalOrder(unboxed(c.Arg(0)), unboxed(c.Arg(1))); known {
			return number(order)
		}
		return interp.Unknown
	})
	t.add(booleanBox, "TRUE", modelkit.Returns(interp.Bool(true)))
	t.add(booleanBox, "FALSE", modelkit.Returns(interp.Bool(false)))
	addMath(t)
}

// box is the number that an argument is, or spells.
func box(c *call, i int) value {
	v := c.Arg(i)
	kind := primitiveOf(c)
	text, known := v.Text()
	radix, radixKnown := 10, true
	if len(c.Args) > i+1 {
		radix, radixKnown = intOf(c.Arg(i + 1))
	}
	var ok bool
	switch {
	case len(c.ArgType(i)) == 1:
		return interp.Convert(v, kind[0]).NotNull()
	case kind == "Z":
		return parseBoolean(v)
	case v.IsNull() && kind != "F" && kind != "D":
		return raise(c, badNumber).NotNull()
	case !known || !radixKnown || len(c.Args) > i+2 || !isASCII(text): // Java reads the digits of any script
		return c.Proceed().NotNull()
	case kind == "F" || kind == "D":
		v, ok = parseFloat(text, kind)
	case c.Method.Name == "decode":
		v, ok = decode(text, kind)
	default:
		v, ok = parseInteger(text, radix, kind)
	}
	if !ok {
		c.Throw(badNumber)
	}
	return v
}

func parseBoolean(v value) value {
	text, known := v.Text()
	if isTrue := strings.EqualFold(text, "true"); v.IsNull() || known && (!isTrue || !v.MayBeNull()) {
		return interp.Bool(isTrue).UncertainLike(v)
	}
	return interp.NonNull
}

func parseInteger(text string, radix int, kind string) (n value, ok bool) {
	parsed, err := strconv.ParseInt(text, radix, 8<<max(strings.Index("BSIJ", kind), 0))
	return interp.Number(parsed), err == nil
}

// decode is Integer.decode.
func decode(text, kind string) (n value, ok bool) {
	if strings.ContainsAny(text, "_oO") || strings.HasPrefix(strings.ToLower(strings.TrimLeft(text, "+-")), "0b") {
		return interp.NonNull, false // Go's spellings, not Java's
	}
	return parseInteger(strings.Replace(text, "#", "0x", 1), 0, kind)
}

func parseFloat(text, kind string) (x value, ok bool) {
	text = texts.Trim(text)
	switch unsigned := strings.TrimLeft(text, "+-"); {
	case unsigned == "NaN" || unsigned == "Infinity" || strings.ContainsAny(text, "xX"):
		return interp.NonNull, true
	case text == "" || strings.ContainsAny(text, "_nN"): // Go's "inf" and "nan"
		return interp.NonNull, false
	case strings.ContainsAny(text[len(text)-1:], "fFdD"):
		text = text[:len(text)-1]
	}
	parsed, err := strconv.ParseFloat(text, 32<<strings.Index("FD", kind))
	return interp.Float(parsed), err == nil || errors.Is(err, strconv.ErrRange)
}

func addMath(t table) {
	const class = "java/lang/Math"
	t.add(class+" java/lang/Integer java/lang/Long", "min", arithmeticModel(func(a, b int64) int64 { return min(a, b) }, math.Min))
	t.add(class+" java/lang/Integer java/lang/Long", "max", arithmeticModel(func(a, b int64) int64 { return max(a, b) }, math.Max))
	t.add("java/lang/Integer java/lang/Long", "sum", arithmeticModel(func(a, b int64) int64 { return a + b }, nil))
	t.add(class, "abs", arithmeticModel(func(a, _ int64) int64 { return max(a, -a) }, func(x, _ float64) float64 { return math.Abs(x) }))
	for method, function := range map[string]func(float64) float64{
		"ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt, "round": round,
	} {
		t.add(class, method, arithmeticModel(nil, func(x, _ float64) float64 { return function(x) }))
	}
	t.add(floatBoxes, "isNaN", func(c *call) value {
		if x, known := unboxed(c.Arg(0)).Float(); known {
			return interp.Bool(math.IsNaN(x))
		}
		return interp.Unknown
	})
}

// round is Math.round, whose halves go up.
func round(x float64) float64 {
	if floor := math.Floor(x); x-floor < 0.5 {
		return floor
	}
	return math.Ceil(x)
}

// arithmeticModel makes the model of a function of one or two numbers. Either form may be nil.
func arithmeticModel(integers func(a, b int64) int64, floats func(x, y float64) float64) interp.Model {
	return func(c *call) value {
		first := c.Arg(0)
		last := c.Args[len(c.Args)-1]
		result := interp.Unknown
		a, aKnown := first.Number()
		if b, bKnown := last.Number(); aKnown && bKnown && integers != nil {
			result = interp.Number(integers(a, b))
		}
		x, xKnown := first.Float()
		if y, yKnown := last.Float(); xKnown && yKnown && floats != nil {
			result = interp.Float(floats(x, y))
		}
		return interp.Convert(result, resultType(c)[0])
	}
}
