package python

import "slices"

// A List is a list, a tuple or a set.
type List struct{ cell Cell }

// items is a list's content at one time. It never changes.
type items struct{ values []Value }

// maxItems bounds what a list or a dict keeps. The rest is unknown.
const maxItems = 1000

// NewList makes a list.
func (m *Machine) NewList(values ...Value) *List {
	l := &List{}
	m.setItems(l, values)
	return l
}

func (m *Machine) setItems(l *List, values []Value) {
	if len(values) > maxItems {
		values = append(values[:maxItems:maxItems], more{})
	}
	m.charge(len(values) / 4)
	m.Set(&l.cell, &items{values})
}

func (m *Machine) extend(l *List, values []Value) { m.setItems(l, slices.Concat(l.items(), values)) }

func (l *List) items() []Value {
	if content, isSet := l.cell.value.(*items); isSet {
		return content.values
	}
	return []Value{more{}}
}

// Items lists what a loop over a value goes through. Some may stand for items that are not surely there.
func Items(v Value) []Value {
	switch v := without(v, None).(type) {
	case *List:
		return v.items()
	case *Dict:
		return v.view(func(e Entry) Value { return e.Key })
	case *class:
		if v.isEnum() {
			return v.members
		}
	case *choice:
		var all []Value
		for _, alternative := range v.values {
			for _, item := range Items(alternative) {
				all = append(all, optional(item, v.condition))
			}
		}
		return all
	}
	return []Value{more{}}
}

func isSure(item Value) bool { return item != more{} && !mayBeAbsent(item) }

func areSure(items []Value) bool {
	return !slices.ContainsFunc(items, func(item Value) bool { return !isSure(item) })
}

// optional makes an item one that is there only on a condition.
func optional(item Value, on *Condition) Value {
	if !isSure(item) {
		return item
	}
	return &choice{append(slices.Clone(alternatives(item)), absent{}), on}
}

// mapItem changes an item, and keeps how surely it is there.
func mapItem(item Value, change func(Value) Value) Value {
	switch {
	case item == more{}:
		return item
	case mayBeAbsent(item):
		return optional(change(without(item, absent{})), item.(*choice).condition)
	}
	return change(item)
}

// joinItems keeps what two lists start with, and takes the rest of each as optional.
func (m *Machine) joinItems(a, b *items, why *Condition) *items {
	shared := 0
	for shared < min(len(a.values), len(b.values)) && a.values[shared] == b.values[shared] {
		shared++
	}
	joined := slices.Clone(a.values[:shared])
	for _, item := range slices.Concat(a.values[shared:], b.values[shared:]) {
		joined = append(joined, optional(item, why))
	}
	m.charge(len(joined) / 4)
	if len(joined) > maxItems {
		joined = append(joined[:maxItems], more{})
	}
	return &items{joined}
}

func (m *Machine) listMethod(l *List, name string, a Args) Value {
	old := l.items()
	at, isNumber := a.Get(0, "").(int)
	isPlace := isNumber && at >= 0 && at <= len(old) && areSure(old[:at])
	switch {
	case name == "append" || name == "add":
		m.extend(l, []Value{a.Get(0, "")})
	case name == "extend" || name == "update":
		m.extend(l, Items(a.Get(0, "")))
	case name == "insert" && isPlace:
		m.setItems(l, slices.Concat(old[:at], []Value{a.Get(1, "")}, old[at:]))
	case name == "pop" && isPlace && at < len(old) && isSure(old[at]):
		m.setItems(l, slices.Concat(old[:at], old[at+1:]))
		return old[at]
	case name == "copy":
		return m.NewList(old...)
	case name == "index" && areSure(old) && isExact(a.Get(0, "")):
		if i := slices.Index(old, a.Get(0, "")); i >= 0 && !slices.ContainsFunc(old[:i], func(v Value) bool { return !isExact(v) }) {
			return i
		}
	case slices.Contains([]string{"insert", "pop", "remove", "discard", "clear", "sort", "reverse", "__setitem__"}, name):
		// Neither the order nor what is left is known now.
		kept, why := []Value{more{}}, m.conditionHere(Branch)
		for _, item := range slices.Concat(old, a.Positional[min(1, len(a.Positional)):]) {
			kept = append(kept, optional(item, why))
		}
		m.setItems(l, kept)
	}
	return Unknown
}
