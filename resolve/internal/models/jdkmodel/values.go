package jdkmodel

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
)

// The functional interfaces that models call.
const (
	supplier  = "java/util/function/Supplier"
	function  = "java/util/function/Function"
	consumer  = "java/util/function/Consumer"
	predicate = "java/util/function/Predicate"
	runnable  = "java/lang/Runnable"
)

func number(n int) value { return interp.Number(int64(n)) }

func intOf(v value) (n int, known bool) {
	wide, known := v.Number()
	return int(wide), known
}

func plus(v value, n int) value {
	if m, known := intOf(v); known {
		return number(m + n).UncertainLike(v)
	}
	return interp.Unknown
}

func isUncertain(v value) bool { return interp.Null.UncertainLike(v) != interp.Null }

func isNull(v value) value { return interp.Same(v, interp.Null) }

func isPresent(v value) value { return interp.Not(isNull(v)) }

func newObject(c *call, class string, native any) *interp.Object {
	return c.NewObject(c.VM().JDK(class), native)
}

// resultType is the descriptor of what the modelled method returns.
func resultType(c *call) string {
	var buffer [8]string
	_, result := classfile.SplitMethod(c.Method.Descriptor, buffer[:0])
	return result
}

// inUnlikelyLibraryCode reports whether the call is in library code that is not likely to run, where
// precision is seldom worth its cost.
func inUnlikelyLibraryCode(c *call) bool {
	return !c.InOwnCode() && c.Likelihood() < interp.Likely*interp.Likely
}

// raise throws an unchecked exception that the user's own code may be waiting for, if the call's
// arguments and these other grounds are certain. In a library, a misuse of the JDK more often
// shows a gap in what the machine knows, so there the call goes on.
func raise(c *call, class string, grounds ...value) value {
	if c.InOwnCode() && !slices.ContainsFunc(grounds, isUncertain) && !slices.ContainsFunc(c.Args, isUncertain) {
		c.ThrowIfCaught(newObject(c, class, nil))
	}
	mayRaise(c)
	return interp.Unknown
}

// mayRaise is [raise] for a call whose arguments are not known.
func mayRaise(c *call) {
	if c.InOwnCode() {
		c.MayThrowUnchecked()
	}
}

// choose runs one of two alternatives by a boolean, or both if it is unknown.
func choose(c *call, condition value, then, otherwise func() value) value {
	n, known := condition.Number()
	switch {
	case !known:
		result := interp.Unknown
		c.Maybe(0.5, func() { result = then() })
		c.Maybe(0.5, func() { result = c.Join(result, otherwise()) })
		return result
	case n != 0:
		return then()
	default:
		return otherwise()
	}
}

// when is choose with nothing to do otherwise.
func when(c *call, condition value, then func()) {
	choose(c, condition, func() value { then(); return interp.Unknown }, func() value { return interp.Unknown })
}

// orElse is v, or what fallback gives where v is null.
func orElse(c *call, v value, fallback func() value) value {
	return choose(c, isNull(v), fallback, v.NotNull).UncertainLike(v)
}

// ifPresent is what then gives for v, or null where v is null.
func ifPresent(c *call, v value, then func(value) value) value {
	return choose(c, isNull(v), func() value { return interp.Null }, func() value { return then(v.NotNull()) }).UncertainLike(v)
}

// apply calls the one abstract method of a functional interface of the JDK.
func apply(c *call, functional, name string, function value, args ...value) value {
	class := c.VM().JDK(functional)
	for i := range class.Methods {
		if method := &class.Methods[i]; method.Name == name {
			return c.InvokeVirtual(method, append([]value{function}, args...)...)
		}
	}
	return interp.Unknown
}

func knownIf(sure bool, v value) value {
	if sure {
		return v
	}
	return interp.Unknown
}
