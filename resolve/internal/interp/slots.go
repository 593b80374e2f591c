package interp

// Load reads a slot of a model's object. A slot that was never stored is unknown.
func (c *Call) Load(o *Object, slot int) Value { return c.m.loadSlot(o, slot) }

// Peek is [Call.Load] that disregards what code which was not followed may have done to the object.
func (c *Call) Peek(o *Object, slot int) Value {
	if slot >= len(o.slots) {
		return Unknown
	}
	return c.m.read(&o.slots[slot], Unknown)
}

// Store writes a slot. On a path that may not be taken, the slot keeps its old value as a possibility.
func (c *Call) Store(o *Object, slot int, v Value) {
	if o.slotsInvalid {
		c.m.escape(v)
	}
	c.m.write(o, at(&o.slots, slot), nil, v)
}

// Reserve gives a slot that was never stored a value that it has had all along.
func (c *Call) Reserve(o *Object, slot int, v Value) {
	if cell := at(&o.slots, slot); cell.written == 0 {
		cell.value, cell.written = v, c.m.tick()
	}
}

// ViewOf says that whatever invalidates a new object invalidates an older one, too.
func (o *Object) ViewOf(base *Object) *Object {
	o.base = base
	return o
}

// Base is what the object is a view of; null if nothing.
func (o *Object) Base() Value {
	if o.base == nil {
		return Null
	}
	return o.base.Value()
}
