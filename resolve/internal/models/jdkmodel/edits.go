package jdkmodel

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
)

// edit gives a list's new elements and the method's result, or false to leave the call opaque.
// It may change the slice that it is given.
type edit func(c *call, elements []value) (edited []value, result value, ok bool)

// run is the model of a method that rearranges a list whose elements are all known.
func (e edit) run(c *call) value {
	l, isList := interp.NativeOf[*list](c.Arg(0))
	if !isList {
		return c.Proceed()
	}
	o := c.Arg(0).Object()
	size := c.Load(o, 0)
	if elements, exact := l.elements(c, o); exact {
		if edited, result, ok := e(c, slices.Clone(elements)); ok {
			l.rewrite(c, o, elements, edited)
			return result.UncertainLike(size)
		}
	}
	c.InvalidateSlots(l.array)
	return c.Proceed()
}

func addListEdits(t table) {
	const sequences = listClass + " java/util/Deque"
	t.add(sequences, "remove removeFirst removeLast poll pollFirst pollLast pop", edit(removeOne).run)
	t.add(sequences, "peek peekFirst peekLast getFirst getLast element", edit(func(c *call, elements []value) ([]value, value, bool) {
		_, element, ok := atEnd(c, elements)
		return elements, element, ok
	}).run)
	t.add(sequences, "addFirst offerFirst push", edit(func(c *call, elements []value) ([]value, value, bool) {
		return slices.Insert(elements, 0, c.Arg(1)), interp.Bool(true), true
	}).run)
	t.add(listClass, "set", edit(func(c *call, elements []value) (_ []value, old value, ok bool) {
		at, ok := indexBelow(c.Arg(1), len(elements))
		if ok {
			old, elements[at] = elements[at], c.Arg(2)
		}
		return elements, old, ok
	}).run)
	t.add(listClass, "subList", edit(subList).run)
	t.add(collections, "reverse", edit(func(_ *call, elements []value) ([]value, value, bool) {
		slices.Reverse(elements)
		return elements, interp.Unknown, true
	}).run)
	t.add(listClass+" "+collections, "sort", func(c *call) value {
		if l, isList := interp.NativeOf[*list](c.Arg(0)); isList {
			if elements, exact := l.elements(c, c.Arg(0).Object()); exact && len(elements) < 2 {
				return interp.Unknown
			}
		}
		compareElements(c)
		return edit(func(c *call, elements []value) ([]value, value, bool) {
			return elements, interp.Unknown, usesNaturalOrder(c) && sortNaturally(elements, itself)
		}).run(c)
	})
}

func indexBelow(index value, limit int) (at int, ok bool) {
	at, known := intOf(index)
	return at, known && at >= 0 && at < limit
}

// insertAt is List.add with an index.
func insertAt(c *call) value {
	return edit(func(c *call, elements []value) ([]value, value, bool) {
		at, ok := indexBelow(c.Arg(1), len(elements)+1)
		if !ok || c.ArgType(1) != "I" {
			return nil, interp.Unknown, false
		}
		return slices.Insert(elements, at, c.Arg(2)), interp.Unknown, true
	}).run(c)
}

// atEnd finds the element at the end that a deque's method is named for. An empty deque gives -1 and
// null to the methods that do not throw.
func atEnd(c *call, elements []value) (at int, element value, ok bool) {
	name := c.Method.Name
	switch {
	case len(elements) == 0:
		return -1, interp.Null, strings.HasPrefix(name, "poll") || strings.HasPrefix(name, "peek")
	case strings.HasSuffix(name, "Last"):
		at = len(elements) - 1
	}
	return at, elements[at], true
}

// removeOne removes by position, by value, or from an end.
func removeOne(c *call, elements []value) (edited []value, result value, ok bool) {
	var at int
	switch c.ArgType(1) {
	case "":
		at, result, ok = atEnd(c, elements)
	case "I":
		if at, ok = indexBelow(c.Arg(1), len(elements)); ok {
			result = elements[at]
		}
	default:
		at, ok = search(c, elements, c.Arg(1))
		result = interp.Bool(at >= 0)
	}
	if ok && at >= 0 {
		elements = slices.Delete(elements, at, at+1)
	}
	return elements, result, ok
}

func subList(c *call, elements []value) (same []value, part value, ok bool) {
	to, toFits := indexBelow(c.Arg(2), len(elements)+1)
	from, fromFits := indexBelow(c.Arg(1), to+1)
	if !toFits || !fromFits {
		return nil, interp.Unknown, false
	}
	return elements, NewList(c, elements[from:to]...).Object().ViewOf(c.Arg(0).Object()).Value(), true
}
