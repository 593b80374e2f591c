package jdkmodel

import (
	"jarscan/resolve/interp"
)

const (
	stream    = "java/util/stream/Stream"
	predicate = "java/util/function/Predicate"
)

// collector is the Native of a Collector that gathers elements in a "list" or a "set".
type collector string

// newStream makes a stream, which is a list in all but its class. Each step runs at once.
func newStream(c *call, elements []value, exact bool) value {
	s := newList(c, elements, exact)
	s.Object().Class = c.VM().JDK(stream)
	return s
}

func streamModels() table {
	t := table{}
	t.add(collection, "stream parallelStream", withElements(newStream))
	t.add(stream+" java/util/Arrays", "of empty stream", func(c *call) value {
		if len(c.Args) > 1 || len(c.ArgType(0)) == len("[I") {
			return c.Proceed().NotNull()
		}
		elements, exact := givenElements(c)
		return newStream(c, elements, exact)
	})
	t.add(stream, "filter", step(func(c *call, element value, emit func(value)) {
		when(c, apply(c, predicate, "test", c.Arg(1), element), func() { emit(element) })
	}))
	t.add(stream, "map", step(func(c *call, element value, emit func(value)) {
		emit(apply(c, function, "apply", c.Arg(1), element))
	}))
	t.add(stream, "flatMap", step(func(c *call, element value, emit func(value)) {
		elements, exact := elementsOf(c, apply(c, function, "apply", c.Arg(1), element))
		forEach(c, elements, exact, emit)
	}))
	t.add(stream, "forEach forEachOrdered peek", step(func(c *call, element value, emit func(value)) {
		apply(c, consumer, "accept", c.Arg(1), element)
		emit(element)
	}))
	t.add("java/util/stream/BaseStream", "parallel sequential unordered", argument(0))
	addStreamResults(t)
	return t
}

// step makes the model of an operation that turns each element into some others.
func step(operation func(c *call, element value, emit func(value))) interp.Model {
	return withElements(func(c *call, elements []value, exact bool) value {
		result := newStream(c, nil, true)
		forEach(c, elements, exact, func(element value) {
			operation(c, element, func(v value) { add(c, result.Object(), v) })
		})
		return result
	})
}

// matching makes the model of a search that gives found as soon as a test comes out as sought.
func matching(sought, found bool) interp.Model {
	return withElements(func(c *call, elements []value, exact bool) value {
		done := newHolder(c, optional, interp.Bool(false))
		forEach(c, elements, exact, func(element value) {
			when(c, interp.Not(c.Load(done, 0)), func() {
				c.Store(done, 0, equal(apply(c, predicate, "test", c.Arg(1), element), interp.Bool(sought)))
			})
		})
		return equal(c.Load(done, 0), interp.Bool(found))
	})
}

func addStreamResults(t table) {
	t.add(stream, "anyMatch", matching(true, true))
	t.add(stream, "noneMatch", matching(true, false))
	t.add(stream, "allMatch", matching(false, false))
	t.add(stream, "count", onCollection(size))
	t.add(stream, "toList", withElements(newList))
	t.add(stream, "findFirst findAny", withElements(func(c *call, elements []value, exact bool) value {
		first := interp.Null
		if len(elements) > 0 {
			first = elements[0]
		}
		if !exact && first.MayBeNull() {
			first = anyOf(c, elements)
		}
		return newHolder(c, optional, first).Value()
	}))
	for method, class := range map[string]collector{"toList toUnmodifiableList": "list", "toSet toUnmodifiableSet": "set"} {
		t.add("java/util/stream/Collectors", method, func(c *call) value { return newObject(c, "java/util/stream/Collector", class).Value() })
	}
	t.add(stream, "collect", withElements(func(c *call, elements []value, exact bool) value {
		switch kind, _ := interp.NativeOf[collector](c.Arg(1)); kind {
		case "list":
			return newList(c, elements, exact)
		case "set":
			return newSet(c, "java/util/HashSet", elements, exact)
		default:
			return c.Proceed()
		}
	}))
}
