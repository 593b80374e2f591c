package jdkmodel

import "jarscan/resolve/internal/interp"

const (
	stream     = "java/util/stream/Stream"
	baseStream = "java/util/stream/BaseStream"
)

// closerSlot of a stream, after those for what it was made from, holds what runs when it is closed.
const closerSlot = 4

// pipeline is the Native of a stream. It runs only when a result is asked for, and hands emit each
// element for as long as the flag in wanted is set. The stream's slots hold what it was made from.
type pipeline func(c *call, wanted *interp.Object, emit func(value))

func newStream(c *call, run pipeline) value { return newWithArguments(c, stream, run) }

func newWithArguments(c *call, class string, native any) value {
	o := newObject(c, class, native)
	for i, arg := range c.Args {
		c.Store(o, i, arg)
	}
	return o.Value()
}

func streamOver(c *call, container value) value { return newStream(c, over(container)) }

func over(container value) pipeline {
	return func(c *call, wanted *interp.Object, emit func(value)) {
		elements, exact := elementsOf(c, container)
		forEach(c, elements, exact, func(element value) {
			when(c, c.Load(wanted, 0), func() { emit(element) })
		})
	}
}

// pipelineOf runs a stream that may be unknown.
func pipelineOf(v value) pipeline {
	if run, known := interp.NativeOf[pipeline](v); known {
		return run
	}
	return func(c *call, _ *interp.Object, emit func(value)) {
		c.Consume(v)
		c.Escape(v)
		c.Maybe(0.5, func() { emit(interp.Unknown) })
	}
}

// newFlag makes a flag that starts out set.
func newFlag(c *call) *interp.Object { return newHolder(c, objectClass, interp.Bool(true)) }

// elements runs a stream to its end.
func (run pipeline) elements(c *call) (elements []value, exact bool) {
	result := NewList(c)
	run(c, newFlag(c), func(element value) { addAll(c, result.Object(), []value{element}, true) })
	return elementsOf(c, result)
}

func addStreams(t table) {
	t.add(collection, "stream parallelStream", on(func(c *call, o *interp.Object, _ container) value { return streamOver(c, o.Value()) }))
	t.add(stream+" "+arrays, "of empty stream", func(c *call) value {
		if len(c.Args) > 1 || len(c.ArgType(0)) == len("[I") {
			return c.Proceed().NotNull()
		}
		elements, exact := givenElements(c)
		return streamOver(c, newList(c, elements, exact))
	})
	t.add(stream, "concat", func(c *call) value {
		first, second := pipelineOf(c.Arg(0)), pipelineOf(c.Arg(1))
		return newStream(c, func(c *call, wanted *interp.Object, emit func(value)) {
			first(c, wanted, emit)
			second(c, wanted, emit)
		})
	})
	t.add(baseStream, "parallel sequential unordered", firstArgument)
	t.add("java/util/stream/IntStream java/util/stream/LongStream", "range rangeClosed", func(c *call) value {
		if isBelow(c.Arg(0), c.Arg(1)) == interp.Bool(true) {
			return interp.NonNull.FileInput()
		}
		return interp.NonNull
	})
	t.add(baseStream, "onClose", on(func(c *call, o *interp.Object, _ pipeline) value {
		c.Escape(c.Arg(1)) // a later stage may be what is closed
		c.Store(o, closerSlot, c.Arg(1))
		return o.Value()
	}))
	t.add(baseStream, "close", on(func(c *call, o *interp.Object, _ pipeline) value {
		if closer := c.Peek(o, closerSlot); closer.Object() != nil {
			apply(c, runnable, "run", closer)
		}
		return c.Proceed()
	}))
	addStages(t)
	addStreamResults(t)
	addCollectors(t)
}

// stage makes the model of an operation that turns each element into some others.
// index counts the elements that have reached it.
func stage(operation func(c *call, argument, element, index value, emit func(value))) interp.Model {
	return on(func(c *call, _ *interp.Object, before pipeline) value {
		argument := c.Arg(1)
		return newStream(c, func(c *call, wanted *interp.Object, emit func(value)) {
			counter := newHolder(c, objectClass, number(0))
			before(c, wanted, func(element value) { operation(c, argument, element, advance(c, counter, 1), emit) })
		})
	})
}

func addStages(t table) {
	t.add(stream, "filter", stage(func(c *call, test, element, _ value, emit func(value)) {
		when(c, apply(c, predicate, "test", test, element), func() { emit(element) })
	}))
	t.add(stream, "map", stage(func(c *call, mapper, element, _ value, emit func(value)) {
		emit(apply(c, function, "apply", mapper, element))
	}))
	t.add(stream, "flatMap", stage(func(c *call, mapper, element, _ value, emit func(value)) {
		pipelineOf(apply(c, function, "apply", mapper, element))(c, newFlag(c), emit)
	}))
	t.add(stream, "peek", stage(func(c *call, action, element, _ value, emit func(value)) {
		apply(c, consumer, "accept", action, element)
		emit(element)
	}))
	t.add(stream, "skip", stage(func(c *call, count, element, index value, emit func(value)) {
		when(c, interp.Not(isBelow(index, count)), func() { emit(element) })
	}))
	t.add(stream, "limit", on(limit))
	t.add(stream, "distinct", viaCollection(func(c *call, elements []value, exact bool) value {
		return newSet(c, "java/util/LinkedHashSet", elements, exact)
	}))
	t.add(stream, "sorted", func(c *call) value {
		if len(c.Args) > 1 {
			return onAllElements(sortWithComparator)(c)
		}
		return viaCollection(func(c *call, elements []value, exact bool) value {
			if !sortNaturally(elements, itself) {
				forEach(c, elements, exact, func(element value) { c.Maybe(interp.Likely, func() { callCompareTo(c, element) }) })
			}
			return newList(c, elements, exact)
		})(c)
	})
}

func sortWithComparator(c *call, elements []value, exact bool) value {
	if exact && len(elements) < 2 {
		return streamOver(c, newList(c, elements, exact))
	}
	return proceedWith(c, elements, exact)
}

func isBelow(index, count value) value {
	order, known := naturalOrder(index, count)
	return knownIf(known, interp.Bool(order < 0))
}

func limit(c *call, _ *interp.Object, before pipeline) value {
	count := c.Arg(1)
	return newStream(c, func(c *call, wanted *interp.Object, emit func(value)) {
		counter := newHolder(c, objectClass, number(0))
		more := newHolder(c, objectClass, isBelow(number(0), count))
		before(c, more, func(element value) {
			index := advance(c, counter, 1)
			when(c, isBelow(index, count), func() { emit(element) })
			c.Store(more, 0, isBelow(plus(index, 1), count))
			when(c, interp.Not(c.Load(wanted, 0)), func() { c.Store(more, 0, interp.Bool(false)) })
		})
	})
}

// viaCollection makes the model of an operation that puts all elements in a collection, and goes on from that.
func viaCollection(collect collector) interp.Model {
	return on(func(c *call, _ *interp.Object, before pipeline) value {
		return newStream(c, func(c *call, wanted *interp.Object, emit func(value)) {
			elements, exact := before.elements(c)
			over(collect(c, elements, exact))(c, wanted, emit)
		})
	})
}

// onAllElements makes the model of an operation that needs all of a stream's elements.
func onAllElements(model func(c *call, elements []value, exact bool) value) interp.Model {
	return on(func(c *call, _ *interp.Object, run pipeline) value {
		elements, exact := run.elements(c)
		return model(c, elements, exact)
	})
}

// matchModel makes the model of a search that gives found as soon as a test comes out as sought.
func matchModel(sought, found bool) interp.Model {
	return on(func(c *call, _ *interp.Object, run pipeline) value {
		searching := newFlag(c)
		run(c, searching, func(element value) {
			c.Store(searching, 0, equal(c, apply(c, predicate, "test", c.Arg(1), element), interp.Bool(!sought)))
		})
		return equal(c, c.Load(searching, 0), interp.Bool(!found))
	})
}

func addStreamResults(t table) {
	t.add(stream, "anyMatch", matchModel(true, true))
	t.add(stream, "noneMatch", matchModel(true, false))
	t.add(stream, "allMatch", matchModel(false, false))
	t.add(stream, "forEach forEachOrdered", on(func(c *call, _ *interp.Object, run pipeline) value {
		run(c, newFlag(c), func(element value) { apply(c, consumer, "accept", c.Arg(1), element) })
		return interp.Unknown
	}))
	t.add(stream, "findFirst findAny", on(func(c *call, _ *interp.Object, run pipeline) value {
		searching := newFlag(c)
		first := newHolder(c, optional, interp.Null)
		run(c, searching, func(element value) {
			c.Store(first, 0, element.NotNull())
			c.Store(searching, 0, interp.Bool(false))
		})
		return first.Value()
	}))
	t.add(stream, "count", onAllElements(func(c *call, elements []value, exact bool) value {
		return size(c, newList(c, elements, exact).Object())
	}))
	t.add(stream, "toList", onAllElements(newList))
	t.add(stream, "toArray", onAllElements(toArray))
	t.add(stream, "reduce", func(c *call) value {
		// Only a parallel stream calls the combiner.
		if len(c.Args) == 4 {
			c.Escape(c.Arg(3))
			c.Args[3] = interp.NonNull
		}
		return onAllElements(proceedWith)(c)
	})
	// Any other operation is taken to lead to a result.
	t.add(stream+" "+baseStream, "*", onAllElements(proceedWith))
}

// proceedWith leaves an operation on a stream's elements opaque.
func proceedWith(c *call, elements []value, exact bool) value {
	if exact && len(elements) > 1 {
		c.Args[0] = c.Args[0].FileInput()
	}
	c.Escape(elements...)
	return c.Proceed()
}
