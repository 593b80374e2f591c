package jdkmodel

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
)

// cursor is the Native of an iterator.
type cursor struct {
	has  func(c *call, iterator *interp.Object, position value) value
	next func(c *call, position value) value
}

// The slots of an iterator.
const (
	positionSlot = iota
	sourceSlot   // what it goes over, so that the two escape together
)

const (
	iterator     = "java/util/Iterator"
	listIterator = "java/util/ListIterator"
	tokenizer    = "java/util/StringTokenizer"
	cursors      = iterator + " java/util/Enumeration " + tokenizer
)

func startCursor(c *call, o *interp.Object, over value, native cursor) value {
	o.Native = native
	c.Store(o, positionSlot, number(0))
	c.Store(o, sourceSlot, over)
	return o.Value()
}

func startListCursor(c *call, o, list *interp.Object) value {
	return startCursor(c, o, list.Value(), cursor{
		has:  func(c *call, _ *interp.Object, position value) value { return hasElement(c, list, position) },
		next: func(c *call, position value) value { return elementAt(c, list, position, noSuchElement) },
	})
}

func enumerate(c *call, list value) value {
	return startListCursor(c, newObject(c, "java/util/Enumeration", nil), list.Object())
}

func hasElement(c *call, list *interp.Object, position value) value {
	at, known := intOf(position)
	size := c.Load(list, 0)
	n, exact := intOf(size)
	switch {
	case known && exact:
		return interp.Bool(at < n).UncertainLike(size).UncertainLike(position)
	case known && !c.Load(list, 1+at).MayBeNull():
		return interp.Bool(true)
	default:
		return interp.Unknown
	}
}

// advance moves a position by some steps, and gives where it was.
func advance(c *call, o *interp.Object, steps int) (position value) {
	position = c.Load(o, positionSlot)
	if _, known := position.Number(); known {
		c.Store(o, positionSlot, plus(position, steps))
	}
	return position
}

func addIterators(t table) {
	t.add("java/lang/Iterable", "iterator", on(func(c *call, o *interp.Object, native container) value {
		if _, isList := native.(*list); !isList {
			elements, exact := native.elements(c, o)
			copied := newList(c, elements, exact).Object()
			c.Store(copied, 0, c.Load(copied, 0).UncertainLike(stateOf(c, o)))
			o = copied.ViewOf(o)
		}
		return startListCursor(c, newObject(c, iterator, nil), o)
	}))
	t.add(cursors, "hasNext hasMoreTokens hasMoreElements", on(func(c *call, o *interp.Object, native cursor) value {
		return native.has(c, o, c.Load(o, positionSlot))
	}))
	t.add(cursors, "next nextToken nextElement", on(func(c *call, o *interp.Object, native cursor) value {
		if len(c.Args) > 1 {
			return c.Proceed()
		}
		return native.next(c, advance(c, o, 1))
	}))
	t.add(iterator, "forEachRemaining", on(forEachRemaining))
	t.add(iterator, "remove", on(removeCurrent))
	addListIterators(t)
	t.add(tokenizer, "<init>", tokenize)
	t.add(tokenizer, "countTokens", on(func(c *call, o *interp.Object, _ cursor) value {
		taken, known := intOf(c.Load(o, positionSlot))
		tokens, exact := elementsOf(c, c.Peek(o, sourceSlot))
		return knownIf(known && exact, number(len(tokens)-taken))
	}))
}

func forEachRemaining(c *call, o *interp.Object, native cursor) value {
	for more := interp.Bool(true); more == interp.Bool(true) && !c.Stopped(); {
		position := c.Load(o, positionSlot)
		if at, _ := intOf(position); at > maxEntries {
			return c.Proceed() // the action adds to what it goes over
		}
		if more = native.has(c, o, position); more == interp.Bool(true).Uncertain() {
			more = interp.Bool(true)
		} else if more.IsUnknown() {
			c.Store(o, positionSlot, interp.Unknown)
		}
		when(c, more, func() { apply(c, consumer, "accept", c.Arg(1), native.next(c, advance(c, o, 1))) })
	}
	return interp.Unknown
}

func removeCurrent(c *call, o *interp.Object, _ cursor) value {
	source := c.Load(o, sourceSlot)
	if l, isList := interp.NativeOf[*list](source); isList && o.Class.Name == iterator {
		elements, exact := l.elements(c, source.Object())
		if at, ok := indexBelow(plus(c.Load(o, positionSlot), -1), len(elements)); ok && exact {
			l.rewrite(c, source.Object(), elements, slices.Delete(slices.Clone(elements), at, at+1))
			advance(c, o, -1)
			return interp.Unknown
		}
	}
	c.InvalidateSlots(source)
	return interp.Unknown
}

func addListIterators(t table) {
	t.add(listClass, "listIterator", on(func(c *call, list *interp.Object, _ *list) value {
		o := newObject(c, listIterator, nil).ViewOf(list) // add and set are opaque
		startListCursor(c, o, list)
		if len(c.Args) > 1 {
			c.Store(o, positionSlot, c.Arg(1))
		}
		return o.Value()
	}))
	t.add(listIterator, "hasPrevious", on(func(c *call, o *interp.Object, _ cursor) value {
		return interp.Not(equal(c, c.Load(o, positionSlot), number(0)))
	}))
	t.add(listIterator, "previous", on(func(c *call, o *interp.Object, native cursor) value {
		return native.next(c, plus(advance(c, o, -1), -1))
	}))
}

func tokenize(c *call) value {
	text, known := c.Arg(1).Text()
	delimiters := " \t\n\r\f"
	if known && len(c.Args) > 2 {
		delimiters, known = c.Arg(2).Text()
	}
	o := c.Arg(0).Object()
	if !known || o == nil || len(c.Args) > 3 && c.Arg(3) != interp.Bool(false) || len(text) > maxEntries {
		return interp.Unknown
	}
	tokens := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(delimiters, r) })
	return startListCursor(c, o, NewList(c, newTexts(c, tokens)...).Object())
}
