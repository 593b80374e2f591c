package groovymodel

import (
	"cmp"

	"jarscan/resolve/internal/interp"
)

// addOperators models the conversions and comparisons on which a Groovy program branches.
func addOperators(m interp.Models) {
	const conversions = runtime + "typehandling/DefaultTypeTransformation"
	m.Add(conversions, "booleanUnbox castToBoolean", func(c *call) value { return truth(c, c.Arg(0)) })
	m.Add(conversions, "intUnbox longUnbox", func(c *call) value { return cast(c, c.Arg(0), "I") })
	for name, holds := range map[string]func(order int) bool{
		"compareEqual":            func(order int) bool { return order == 0 },
		"compareNotEqual":         func(order int) bool { return order != 0 },
		"compareLessThan":         func(order int) bool { return order < 0 },
		"compareLessThanEqual":    func(order int) bool { return order <= 0 },
		"compareGreaterThan":      func(order int) bool { return order > 0 },
		"compareGreaterThanEqual": func(order int) bool { return order >= 0 },
	} {
		m.Add(runtime+"ScriptBytecodeAdapter", name, func(c *call) value {
			if order, known := compare(c.Arg(0), c.Arg(1)); known {
				return interp.Bool(holds(order))
			}
			return c.Proceed()
		})
	}
}

// compare orders two known numbers or two known strings.
func compare(a, b value) (order int, known bool) {
	if x, isNumber := a.Number(); isNumber {
		y, known := b.Number()
		return cmp.Compare(x, y), known
	}
	x, isText := a.Text()
	y, known := b.Text()
	return cmp.Compare(x, y), isText && known && !a.MayBeNull() && !b.MayBeNull()
}

// cast converts a value to the type with this descriptor.
func cast(c *call, v value, descriptor string) value {
	_, isNumber := v.Number()
	switch {
	case descriptor == "Z":
		return truth(c, v)
	case isNumber && (descriptor == "I" || descriptor == "J"), v.IsNull() && len(descriptor) > 1:
		return v
	case v.Object() != nil && mayFit(descriptor, v):
		return v
	}
	return unresolved(c, []value{v})
}

// truth is a value as a condition: false for null, zero, and whatever is empty.
func truth(c *call, v value) value {
	_, isNumber := v.Number()
	switch o := v.Object(); {
	case v.IsNull():
		return interp.Bool(false)
	case isNumber:
		return interp.Not(interp.Not(v))
	case o == nil || v.MayBeNull():
		return interp.Unknown
	case o.Class.IsArray():
		return truth(c, interp.Length(v))
	case o.Class.Extends("java/lang/String"), o.Class.Extends("java/util/Collection"), o.Class.Extends("java/util/Map"):
		return interp.Not(c.CallMethod(v, "isEmpty", "()Z"))
	}
	return interp.Unknown
}
