package jdkmodel

import (
	"slices"

	"jarscan/resolve/internal/interp"
)

const (
	listClass   = "java/util/List"
	listClasses = "java/util/ArrayList java/util/LinkedList java/util/Vector java/util/ArrayDeque java/util/concurrent/CopyOnWriteArrayList"
	badIndex    = "java/lang/IndexOutOfBoundsException"
)

// list is the Native of a list or deque. Its first slot holds the size, and the others the
// elements. An element that may not be there may be null.
type list struct {
	used  int   // element slots, on any path
	array value // what Arrays.asList was given, which changes with the list
}

// NewList makes a list of these elements.
func NewList(c *interp.Call, elements ...interp.Value) interp.Value {
	return newList(c, elements, true)
}

func newList(c *call, elements []value, exact bool) value {
	return startList(c, newObject(c, "java/util/ArrayList", nil), elements, exact)
}

func startList(c *call, o *interp.Object, elements []value, exact bool) value {
	o.Native = &list{}
	c.Store(o, 0, number(0))
	addAll(c, o, elements, exact)
	return o.Value()
}

func (l *list) elements(c *call, o *interp.Object) (elements []value, exact bool) {
	size, exact := intOf(c.Load(o, 0))
	if !exact {
		size = l.used
	}
	if isTooLarge(c, size) {
		return lostElements(c, o.Value())
	}
	for i := range size {
		elements = append(elements, c.Load(o, 1+i))
	}
	if !exact && size == 0 {
		elements = append(elements, interp.Unknown)
	}
	return elements, exact
}

func (l *list) add(c *call, o *interp.Object, element value) {
	size := c.Load(o, 0)
	at, known := intOf(size)
	if !known {
		at = l.used
	}
	c.InvalidateSlots(o.Base())
	if at >= maxEntries {
		c.InvalidateSlots(o.Value())
		c.Escape(element)
		return
	}
	l.used = max(l.used, at+1)
	c.Reserve(o, 1+at, interp.Null)
	c.Store(o, 1+at, element)
	if known {
		c.Store(o, 0, plus(size, 1))
	}
}

func (l *list) contains(c *call, o *interp.Object, element value) value {
	return searchAll(c, o, element)
}

func (l *list) retain(c *call, o *interp.Object, keep func(element value) value) value {
	elements, exact := l.elements(c, o)
	var kept []value
	decided := exact
	forEach(c, elements, exact, func(element value) {
		answer := keep(element)
		if n, known := answer.Number(); !known || isUncertain(answer) {
			decided = false
		} else if n != 0 {
			kept = append(kept, element)
		}
	})
	if !decided {
		c.InvalidateSlots(o.Value())
		return interp.Unknown
	}
	l.rewrite(c, o, elements, kept)
	return interp.Bool(len(kept) < len(elements)).UncertainLike(stateOf(c, o))
}

// rewrite changes the elements of a list that holds exactly the old ones.
func (l *list) rewrite(c *call, o *interp.Object, old, elements []value) {
	if slices.Equal(old, elements) {
		return
	}
	c.InvalidateSlots(o.Base())
	c.Store(o, 0, number(0).UncertainLike(c.Load(o, 0)))
	addAll(c, o, elements, true)
	for i := len(elements); i < len(old); i++ {
		c.Store(o, 1+i, interp.Null)
	}
	for i := 0; l.array != interp.Unknown && i < len(elements); i++ {
		c.SetElement(l.array, number(i), elements[i])
	}
}

// elementAt reads a list. An index that is surely outside it raises the given exception.
func elementAt(c *call, o *interp.Object, index value, exception string) value {
	size := c.Load(o, 0)
	n, exact := intOf(size)
	switch at, known := intOf(index); {
	case known && exact && (at < 0 || at >= n):
		return raise(c, exception, size, index)
	case known && at >= 0 && (exact || !c.Load(o, 1+at).MayBeNull()):
		return c.Load(o, 1+at)
	}
	mayRaise(c)
	elements, _ := elementsOf(c, o.Value())
	return c.AnyOf(elements)
}

func addLists(t table) {
	addConstructors(t, listClasses, func(c *call, o *interp.Object) {
		startList(c, o, nil, true)
		if isCopyConstructor(c) {
			elements, exact := elementsOf(c, c.Arg(1))
			addAll(c, o, elements, exact)
		}
	})
	t.add(listClass, "get elementAt", on(func(c *call, o *interp.Object, _ *list) value { return elementAt(c, o, c.Arg(1), badIndex) }))
	t.add(listClass, "indexOf", withElements(func(c *call, elements []value, exact bool) value {
		at, sure := search(c, elements, c.Arg(1))
		return knownIf(sure && exact && len(c.Args) == 2, number(at))
	}))
	t.add(collections, "emptyList singletonList", func(c *call) value { return NewList(c, c.Args...) })
	t.add(collections, "EMPTY_LIST", func(c *call) value { return NewList(c) })
	t.add(listClass, "of copyOf", func(c *call) value {
		elements, exact := givenElements(c)
		return newList(c, elements, exact)
	})
	t.add(arrays, "asList", func(c *call) value {
		elements, exact := givenElements(c)
		o := newList(c, elements, exact).Object()
		o.Native.(*list).array = knownIf(exact, c.Arg(0))
		return o.Value()
	})
}
