package jdkmodel

import "jarscan/resolve/internal/interp"

const entryClass = "java/util/Map$Entry"

// mapView is the Native of a map's keySet, values or entrySet, which shows the map as it is when asked.
type mapView struct {
	of      *interp.Object
	entries *dictionary // its Native
	project projection
	isKeys  bool
}

func (v mapView) elements(c *call, _ *interp.Object) (elements []value, exact bool) {
	return v.entries.view(c, v.of, v.project)
}

func (v mapView) add(c *call, o *interp.Object, element value) {
	c.InvalidateSlots(o.Value())
	c.Escape(element)
}

func (v mapView) contains(c *call, o *interp.Object, element value) value {
	if v.isKeys {
		return v.entries.contains(c, v.of, element)
	}
	return searchAll(c, o, element)
}

func (v mapView) retain(c *call, _ *interp.Object, keep func(element value) value) value {
	if v.isKeys {
		return v.entries.retain(c, v.of, keep)
	}
	return c.Proceed()
}

// entry is the Native of a Map.Entry; its slots hold the key and the value.
type entry struct{}

func newEntry(c *call, key, v value) *interp.Object {
	o := newObject(c, "java/util/AbstractMap$SimpleEntry", entry{})
	c.Store(o, 0, key)
	c.Store(o, 1, v)
	return o
}

func entryPart(c *call, e value, slot int) value {
	return c.Each(e, func(o *interp.Object) value {
		if o == nil || o.Native != (entry{}) {
			return interp.Unknown
		}
		return c.Peek(o, slot)
	})
}

// forEachEntry goes through the entries of a map, or through an array or list of them.
func forEachEntry(c *call, source value, visit func(key, v value)) {
	var entries []value
	var exact bool
	if d, isMap := interp.NativeOf[*dictionary](source); isMap {
		entries, exact = d.view(c, source.Object(), entryOf)
	} else {
		entries, exact = elementsOf(c, source)
	}
	forEach(c, entries, exact, func(e value) { visit(entryPart(c, e, 0), entryPart(c, e, 1)) })
}

func addViews(t table) {
	viewing := func(class string, view mapView) interp.Model {
		return on(func(c *call, of *interp.Object, d *dictionary) value {
			view := view
			view.of = of
			view.entries = d
			o := newObject(c, class, view).ViewOf(of)
			c.Store(o, 0, of.Value()) // so that the two escape together
			return o.Value()
		})
	}
	t.add(mapClass, "keySet stringPropertyNames", viewing(hashSet, mapView{project: keyOf, isKeys: true}))
	t.add(mapClass, "entrySet", viewing(hashSet, mapView{project: entryOf}))
	t.add(mapClass, "values", viewing("java/util/AbstractCollection", mapView{project: valueOf}))
	t.add("java/util/Hashtable "+propertiesClass, "keys propertyNames", on(func(c *call, o *interp.Object, d *dictionary) value {
		keys, exact := d.elements(c, o)
		return enumerate(c, newList(c, keys, exact))
	}))
	t.add(mapClass, "containsValue", on(func(c *call, o *interp.Object, d *dictionary) value {
		values, exact := d.view(c, o, valueOf)
		return holds(c, newList(c, values, exact), c.Arg(1)).UncertainLike(stateOf(c, o))
	}))
	t.add(mapClass, "forEach", on(func(c *call, o *interp.Object, _ *dictionary) value {
		forEachEntry(c, o.Value(), func(key, v value) { apply(c, "java/util/function/BiConsumer", "accept", c.Arg(1), key, v) })
		return interp.Unknown
	}))
	t.add(mapClass, "entry", func(c *call) value { return newEntry(c, c.Arg(0), c.Arg(1)).Value() })
	t.add(entryClass, "getKey", func(c *call) value { return entryPart(c, c.Arg(0), 0) })
	t.add(entryClass, "getValue", func(c *call) value { return entryPart(c, c.Arg(0), 1) })
	t.add(entryClass, "setValue", on(func(c *call, o *interp.Object, _ entry) value {
		old := c.Peek(o, 1)
		c.Store(o, 1, c.Arg(1))
		c.InvalidateSlots(o.Value())
		return old
	}))
}
