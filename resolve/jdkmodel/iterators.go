package jdkmodel

import "jarscan/resolve/interp"

// cursor is the Native of an iterator. Its first slot holds the position, and its second what it
// goes over, so that the two escape together.
type cursor struct {
	has  func(c *call, o *interp.Object, position value) value
	next func(c *call, position value) value
}

func newCursor(c *call, over value, native cursor) value {
	o := newObject(c, "java/util/Iterator", native)
	c.Store(o, 0, number(0))
	c.Store(o, 1, over)
	return o.Value()
}

func advance(c *call, o *interp.Object) (position value) {
	position = c.Load(o, 0)
	if at, known := intOf(position); known {
		c.Store(o, 0, number(at+1).HedgedLike(position))
	}
	return position
}

func addIterators(t table) {
	t.add("java/lang/Iterable", "iterator", onCollection(func(c *call, o *interp.Object) value {
		if _, isList := o.Native.(*list); !isList {
			elements, exact := elementsOf(c, o.Value())
			o = newList(c, elements, exact).Object()
		}
		return newCursor(c, o.Value(), cursor{
			has:  func(c *call, _ *interp.Object, position value) value { return hasElement(c, o, position) },
			next: func(c *call, position value) value { return elementAt(c, o, position) },
		})
	}))
	t.add("java/util/Iterator", "hasNext", on(func(c *call, o *interp.Object, native cursor) value {
		return native.has(c, o, c.Load(o, 0))
	}))
	t.add("java/util/Iterator", "next", on(func(c *call, o *interp.Object, native cursor) value {
		return native.next(c, advance(c, o))
	}))
	t.add("java/util/Iterator", "remove", on(func(c *call, o *interp.Object, _ cursor) value {
		c.Blur(c.Load(o, 1))
		return interp.Unknown
	}))
}

func hasElement(c *call, o *interp.Object, position value) value {
	at, known := intOf(position)
	size := c.Load(o, 0)
	n, exact := intOf(size)
	switch {
	case known && exact:
		return interp.Bool(at < n).HedgedLike(size).HedgedLike(position)
	case known && !c.Load(o, 1+at).MayBeNull():
		return interp.Bool(true)
	default:
		return interp.Unknown
	}
}
