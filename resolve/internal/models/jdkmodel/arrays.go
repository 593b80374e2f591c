package jdkmodel

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

const arrays = "java/util/Arrays"

func addArrays(t table) {
	t.add(system, "arraycopy", func(c *call) value {
		if !copyElements(c, c.Arg(0), c.Arg(1), c.Arg(2), c.Arg(3), c.Arg(4)) {
			c.SetElement(c.Arg(2), interp.Unknown, c.Element(c.Arg(0), interp.Unknown))
		}
		return interp.Unknown
	})
	t.add(arrays, "copyOf", func(c *call) value { return copyArray(c, c.Arg(0), number(0), c.Arg(1)) })
	t.add(arrays, "copyOfRange", func(c *call) value {
		from, fromKnown := intOf(c.Arg(1))
		if to, toKnown := intOf(c.Arg(2)); fromKnown && toKnown {
			return copyArray(c, c.Arg(0), c.Arg(1), number(to-from))
		}
		return c.Proceed().NotNull()
	})
	t.add(arrays, "toString deepToString", func(c *call) value {
		return formatElements(c, c.Arg(0))
	})
	t.add(arrays, "equals hashCode", harmless)
	t.add(arrays, "sort", sortArray)
	t.add(collections, "min max", func(c *call) value {
		compareElements(c)
		return c.Proceed()
	})
	t.add("java/lang/reflect/Array", "getLength", func(c *call) value { return interp.Length(c.Arg(0)) })
	t.add("java/lang/reflect/Array", "newInstance", func(c *call) value {
		if element, ok := interp.NativeOf[*link.Class](c.Arg(0)); ok && c.ArgType(1) == "I" {
			return c.NewArray(c.ArrayOf(element), c.Arg(1))
		}
		return interp.NonNull
	})
}

// usesNaturalOrder reports whether a method that sorts is given no comparator.
func usesNaturalOrder(c *call) bool {
	return len(c.Args) == 1 || len(c.Args) == 2 && c.Args[1].IsNull()
}

// compareElements calls compareTo on what the first argument holds, if it is to be put in its natural order.
func compareElements(c *call) {
	if usesNaturalOrder(c) {
		elements, _ := elementsOf(c, c.Arg(0))
		for _, element := range elements {
			c.Maybe(interp.Likely, func() { callCompareTo(c, element) })
		}
	}
}

func sortArray(c *call) value {
	compareElements(c)
	elements, known := c.Elements(c.Arg(0))
	if !known || !usesNaturalOrder(c) || !sortNaturally(elements, itself) {
		return c.Proceed()
	}
	for i, element := range elements {
		c.SetElement(c.Arg(0), number(i), element)
	}
	return interp.Unknown
}

func formatElements(c *call, container value) value {
	elements, _ := elementsOf(c, container)
	for _, element := range elements {
		for _, o := range element.Objects() {
			if !c.IsOpaque(o.Class) {
				c.Format(o.Value(), objectType)
			}
		}
	}
	return interp.NonNull
}

// copyArray makes an array like source, of this length, that starts with source's elements at from.
func copyArray(c *call, source, from, length value) value {
	o := source.Object()
	have, haveKnown := intOf(interp.Length(source))
	start, _ := intOf(from)
	if want, wantKnown := intOf(length); o != nil && haveKnown && wantKnown {
		copied := c.NewArray(o.Class, length)
		if copyElements(c, source, from, copied, number(0), number(min(want, have-start))) {
			return copied
		}
	}
	c.Escape(source)
	return interp.NonNull
}

func copyElements(c *call, source, from, target, to, count value) bool {
	start, startKnown := intOf(from)
	at, atKnown := intOf(to)
	n, nKnown := intOf(count)
	if !startKnown || !atKnown || !nKnown || start < 0 || n < 0 {
		return false
	}
	elements, known := c.Elements(source)
	if !known || start+n > len(elements) {
		return false
	}
	for i, element := range elements[start : start+n] {
		c.SetElement(target, number(at+i), element)
	}
	return true
}
