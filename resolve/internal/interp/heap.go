package interp

import (
	"jarscan/classfile"
	"jarscan/resolve/link"
)

// Object is an object that the machine has seen being made.
type Object struct {
	Class *link.Class
	// Native is a model's own data: a string's text, a Class object's *link.Class. State that
	// changes belongs in slots ([Call.Store]), since only they know about branches.
	Native any

	base          *Object   // what it is a view of
	choices       []*Object // the members of a set, or just the object itself
	self          [1]*Object
	fields        []cell
	slots         []cell        // an array's elements, or a model's state
	handedAs      []*link.Class // the types as which opaque code has been given it
	born          uint32
	exposed       uint32 // when it was last an argument, or a field of one, of a call that was not followed
	kind          kind
	input         uint8 // its origin, if it stands for input
	fieldsUnknown bool  // its constructor was not followed, so fields that were not written are unknown
	slotsInvalid  bool  // code that was not followed has changed its slots
	filled        bool  // a model has done what a framework does to its annotated fields
	escaped       bool  // an unknown reference may point to it
	shared        bool  // it has escaped on a path that is not rare
}

type kind uint8

const (
	single kind = iota
	set
	tag
)

// cell is one field or slot.
type cell struct {
	value   Value   // all that it may hold
	latest  Value   // what it holds inside region
	region  *region // of the last write, if that write may not have happened
	written uint32  // zero if never
}

// fieldUse records how a field has been written, on any object.
type fieldUse struct {
	writtenUnseen bool   // through an unknown reference, or by a summarised call
	unseenSince   uint32 // for an instance field, when that first happened
	reassigned    bool   // a static field, outside its class's initialiser
	examined      bool   // annotated is filled in
	annotated     bool
}

func (m *Machine) allocate(class *link.Class, native any) *Object {
	o := &Object{Class: class, Native: native, born: m.tick()}
	o.self[0] = o
	o.choices = o.self[:]
	return o
}

func (m *Machine) read(c *cell, initial Value) Value {
	switch {
	case c.written == 0:
		return initial
	case c.region != nil && m.region.within(c.region):
		return c.latest
	default:
		return c.value
	}
}

// write updates a cell of o. A nil initial value says that some path is bound to write the cell.
func (m *Machine) write(o *Object, c *cell, initial *Value, v Value) {
	old := c.value
	hasOld := c.written != 0
	if !hasOld && initial != nil {
		old = *initial
		hasOld = true
	}
	if o.escaped {
		for _, held := range v.Objects() {
			m.markEscaped(held, o.shared)
		}
	}
	switch {
	case o.born >= m.region.born || !hasOld && !m.isRareFor(o):
		*c = cell{value: v, written: m.tick()}
	case m.isRareFor(o):
		*c = cell{value: m.joinRare(old, v), latest: v, region: m.region, written: max(c.written, 1)}
	default:
		*c = cell{value: m.join(old, v).withOrigin(m.running.condition.origin()), latest: v, region: m.region, written: m.tick()}
	}
}

// isRareFor reports whether o was allocated before the current rare path began, so that most runs
// never see what this path does to it.
func (m *Machine) isRareFor(o *Object) bool { return o.born < m.region.rareSince }

func zeroOf(descriptor string) Value {
	switch descriptor[0] {
	case 'L', '[':
		return Null
	case 'F', 'D':
		return Float(0)
	default:
		return Number(0)
	}
}

// fieldCell finds a field in an instance, or in the object that holds a class's static fields.
func (m *Machine) fieldCell(o *Object, field *link.Field) (c *cell, initial Value) {
	slot := field.Slot
	size := o.Class.Slots
	if field.Flags.Has(classfile.Static) {
		slot = field.ID - field.Class.Fields[0].ID
		size = len(field.Class.Fields)
	}
	if o.fields == nil {
		o.fields = make([]cell, size)
	}
	if !o.fieldsUnknown && !m.class(field.Class).opaque {
		initial = zeroOf(field.Descriptor)
	}
	return at(&o.fields, slot), initial
}

func (m *Machine) loadField(o *Object, field *link.Field) Value {
	c, initial := m.fieldCell(o, field)
	v := m.read(c, initial)
	// The JDK writes the volatile fields of what it is given, through updaters and handles.
	if o.slotsInvalid && field.Flags.Has(classfile.Volatile) {
		return m.join(v, Unknown)
	}
	if !o.shared && !field.Flags.Has(classfile.Static) || c.written >= m.lastInvalidation {
		return v
	}
	switch use := at(&m.fields, field.ID); {
	case !use.writtenUnseen:
		return v
	case use.unseenSince > m.lastInvalidation:
		return v.Uncertain() // only a rare path has written it so
	default:
		return m.join(v, Unknown)
	}
}

func (m *Machine) storeField(o *Object, field *link.Field, v Value) {
	c, initial := m.fieldCell(o, field)
	if field.Flags.Has(classfile.Final) {
		m.write(o, c, nil, v)
	} else {
		m.write(o, c, &initial, v)
	}
}

func (m *Machine) loadSlot(o *Object, slot int) Value {
	if slot < 0 || slot >= len(o.slots) {
		return Unknown
	}
	v := m.read(&o.slots[slot], Unknown)
	written := o.slots[slot].written
	if o.slotsInvalid || written < o.exposed {
		return m.join(v, Unknown)
	}
	return v.uncertainIf(o.shared && written < m.lastInvalidation)
}

// gather joins what read gives for each object that v may be, and what it may be otherwise.
func (m *Machine) gather(v Value, read func(*Object) Value) Value {
	result := Unknown
	for i, o := range v.Objects() {
		if i == 0 && !v.IsOpen() {
			result = read(o)
		} else {
			result = m.join(result, read(o))
		}
	}
	return result.UncertainLike(v)
}

// scatter runs write on each object that v may be. It reports whether that covers all of them.
func (m *Machine) scatter(v Value, write func(*Object)) (complete bool) {
	if o := v.Object(); o != nil {
		write(o)
		return true
	}
	outer := m.region
	for _, o := range v.Objects() {
		m.region = m.newRegion(outer, false)
		write(o)
	}
	m.region = outer
	return !v.IsOpen() && len(v.Objects()) > 0
}
