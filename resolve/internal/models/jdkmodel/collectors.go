package jdkmodel

import (
	"slices"

	"jarscan/resolve/internal/interp"
)

// collector is the Native of a Collector. Its slots hold what it was made from.
type collector func(c *call, elements []value, exact bool) value

func addCollectors(t table) {
	t.add(stream, "collect", func(c *call) value {
		collect, known := interp.NativeOf[collector](c.Arg(1))
		if !known {
			return onAllElements(proceedWith)(c)
		}
		elements, exact := pipelineOf(c.Arg(0)).elements(c)
		return collect(c, elements, exact)
	})
	// add registers a factory of collectors that takes at most so many arguments.
	add := func(methods string, arguments int, collect func(c *call, given, elements []value, exact bool) value) {
		t.add("java/util/stream/Collectors", methods, func(c *call) value {
			if len(c.Args) > arguments {
				return c.Proceed()
			}
			given := slices.Clone(c.Args)
			return newWithArguments(c, "java/util/stream/Collector", collector(func(c *call, elements []value, exact bool) value {
				return collect(c, given, elements, exact)
			}))
		})
	}
	add("toList toUnmodifiableList", 0, func(c *call, _, elements []value, exact bool) value { return newList(c, elements, exact) })
	add("toSet toUnmodifiableSet", 0, func(c *call, _, elements []value, exact bool) value { return newSet(c, hashSet, elements, exact) })
	add("toCollection", 1, func(c *call, given, elements []value, exact bool) value {
		result := apply(c, supplier, "get", given[0])
		forEach(c, elements, exact, func(element value) { apply(c, collection, "add", result, element) })
		return result
	})
	add("toMap toUnmodifiableMap", 2, func(c *call, given, elements []value, exact bool) value {
		return newMap(c, func(put func(key, v value)) {
			forEach(c, elements, exact, func(element value) {
				put(apply(c, function, "apply", given[0], element), apply(c, function, "apply", given[1], element))
			})
		})
	})
	add("groupingBy", 3, func(c *call, given, elements []value, exact bool) value {
		c.Escape(given[1:]...)
		forEach(c, elements, exact, func(element value) {
			c.Escape(element, apply(c, function, "apply", given[0], element))
		})
		return interp.NonNull
	})
	add("joining", 3, func(c *call, given, elements []value, exact bool) value {
		parts := []value{c.String(""), c.String(""), c.String("")} // separator, prefix, suffix
		copy(parts, given)
		return c.Concat(c.Concat(parts[1], join(c, parts[0], elements, exact)), parts[2])
	})
}
