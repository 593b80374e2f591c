package python

import (
	"slices"

	"jarscan/resolve/internal/texts"
)

// A Dict is a dict.
type Dict struct {
	cell Cell
	// fallback gives the value of a key that the script has not set, as for os.environ. It may be nil.
	fallback func(key string) Value
}

// An Entry is a key with its value. An unknown key stands for any number of entries.
type Entry struct{ Key, Value Value }

// entries is a dict's content at one time. It never changes.
type entries struct{ list []Entry }

// NewDict makes an empty dict.
func (m *Machine) NewDict() *Dict { return m.newDict(nil) }

func (m *Machine) newDict(list []Entry) *Dict {
	d := &Dict{}
	m.Set(&d.cell, &entries{})
	m.store(d, list...)
	return d
}

// Entries lists them as they are now. The value of one that is not surely there is a choice.
func (d *Dict) Entries() []Entry {
	if content, isSet := d.cell.value.(*entries); isSet {
		return content.list
	}
	return []Entry{{Unknown, Unknown}}
}

func indexOf(list []Entry, key Value) int {
	return slices.IndexFunc(list, func(e Entry) bool { return e.Key == key })
}

// Put sets a key. One that is not known is taken to be none of the others.
func (m *Machine) Put(d *Dict, key, v Value) {
	m.setEntries(d, m.put(slices.Clone(d.Entries()), Entry{key, v}))
}

func (m *Machine) setEntries(d *Dict, list []Entry) {
	m.charge(len(list) / 4)
	m.Set(&d.cell, &entries{list})
}

func (m *Machine) put(list []Entry, e Entry) []Entry {
	m.charge(len(list) / 16)
	if _, isText := e.Key.(string); !isText && !isKey(e.Key) || e.Key == texts.Unresolved || len(list) >= maxItems {
		e = Entry{Unknown, Unknown}
	}
	i := indexOf(list, e.Key)
	if i < 0 {
		return append(list, e)
	}
	if mayBeAbsent(e.Value) {
		e.Value = m.join(list[i].Value, without(e.Value, absent{}), e.Value.(*choice).condition)
	}
	list[i] = e
	return list
}

// isKey reports whether a value is surely another key than any different one.
func isKey(v Value) bool {
	member, isInstance := v.(*instance)
	return isExact(v) || isInstance && member.class.isEnum()
}

// store sets keys as the script does, where an unknown one may be any of the others.
func (m *Machine) store(d *Dict, added ...Entry) {
	list := slices.Clone(d.Entries())
	for _, e := range added {
		if IsUnknown(e.Key) {
			for i := range list {
				list[i].Value = m.join(list[i].Value, Unknown, m.conditionHere(Branch))
			}
		}
		list = m.put(list, e)
	}
	m.setEntries(d, list)
}

// lookUp gives a key's value, which is or may be absent.
func (m *Machine) lookUp(d *Dict, key Value) Value {
	list := d.Entries()
	m.charge(len(list) / 16)
	why := m.conditionHere(Branch)
	if !isKey(key) && d.fallback == nil && len(list) > 0 {
		var values []Value
		for _, e := range list {
			values = append(values, e.Value)
		}
		return optional(m.anyOf(values), why)
	}
	var otherwise Value = absent{}
	if name, known := knownText(key); known && d.fallback != nil {
		otherwise = d.fallback(name)
	}
	if !isKey(key) && d.fallback != nil || IsUnknown(otherwise) || slices.ContainsFunc(list, func(e Entry) bool { return !isKey(e.Key) }) {
		otherwise = optional(Unknown, why)
	}
	if i := indexOf(list, key); i >= 0 {
		return m.orElse(list[i].Value, otherwise)
	}
	return otherwise
}

// Get gives a key's value, or None.
func (m *Machine) Get(d *Dict, key Value) Value {
	if i := indexOf(d.Entries(), key); i >= 0 {
		return m.orElse(d.Entries()[i].Value, None)
	}
	return None
}

// orElse puts a default in the place of an absent value.
func (m *Machine) orElse(v, otherwise Value) Value {
	switch {
	case v == absent{}:
		return otherwise
	case mayBeAbsent(v):
		return m.join(without(v, absent{}), otherwise, v.(*choice).condition)
	}
	return v
}

// view lists something of each entry, as surely as the entry is there.
func (d *Dict) view(part func(Entry) Value) (list []Value) {
	for _, e := range d.Entries() {
		if IsUnknown(e.Key) {
			list = append(list, more{})
		} else {
			list = append(list, mapItem(e.Value, func(v Value) Value { return part(Entry{e.Key, v}) }))
		}
	}
	if d.fallback != nil {
		list = append(list, more{})
	}
	return list
}

// entriesOf reads a dict, or a list of pairs.
func (m *Machine) entriesOf(v Value) (list []Entry) {
	switch v := without(v, None).(type) {
	case none:
		return nil
	case *Dict:
		return v.Entries()
	case *instance:
		if v.class.find("items") != nil && m.descend() {
			defer m.ascend()
			return m.entriesOf(m.callMethod(v, "items"))
		}
	case *choice:
		var joined Value
		for _, alternative := range v.values {
			joined = m.join(joined, &entries{m.entriesOf(alternative)}, v.condition)
		}
		return joined.(*entries).list
	}
	for _, item := range Items(v) {
		if pair := Items(without(item, absent{})); len(pair) == 2 && areSure(pair) {
			list = append(list, Entry{pair[0], mapItem(item, func(Value) Value { return pair[1] })})
		} else {
			list = append(list, Entry{Unknown, Unknown})
		}
	}
	return list
}

// EachEntry runs body for each entry of a dict or a list of pairs, under a condition for those that it may lack.
func (m *Machine) EachEntry(of Value, body func(key, v Value)) { m.eachEntry(m.entriesOf(of), body) }

func (m *Machine) eachEntry(list []Entry, body func(key, v Value)) {
	for _, e := range list {
		if m.charge(1); mayBeAbsent(e.Value) {
			m.maybeOn(e.Value.(*choice).condition, func() { body(e.Key, without(e.Value, absent{})) })
		} else {
			body(e.Key, e.Value)
		}
	}
}

func (m *Machine) joinEntries(a, b *entries, why *Condition) *entries {
	joined := slices.Clone(a.list)
	m.charge(len(a.list) * (1 + len(b.list)/16) / 4)
	for i, e := range joined {
		if j := indexOf(b.list, e.Key); j >= 0 {
			joined[i].Value = m.join(e.Value, b.list[j].Value, why)
		} else {
			joined[i].Value = optional(e.Value, why)
		}
	}
	for _, e := range b.list {
		if indexOf(a.list, e.Key) < 0 {
			joined = append(joined, Entry{e.Key, optional(e.Value, why)})
		}
	}
	return &entries{joined}
}

func (m *Machine) dictMethod(d *Dict, name string, a Args) Value {
	switch name {
	case "keys":
		return m.NewList(Items(d)...)
	case "values":
		return m.NewList(d.view(func(e Entry) Value { return e.Value })...)
	case "items":
		return m.NewList(d.view(func(e Entry) Value { return m.NewList(e.Key, e.Value) })...)
	case "copy":
		copied := m.newDict(d.Entries())
		copied.fallback = d.fallback
		return copied
	case "update":
		m.store(d, slices.Concat(m.entriesOf(a.Get(0, "")), a.Keywords)...)
	case "clear":
		m.setEntries(d, nil)
	case "get", "pop", "setdefault", "__setitem__":
		return m.Each(a.Get(0, "key"), func(key Value) Value { return m.useKey(d, name, key, a.Get(1, "default")) })
	}
	return Unknown
}

func (m *Machine) useKey(d *Dict, method string, key, given Value) Value {
	v := m.orElse(m.lookUp(d, key), given)
	switch {
	case method == "__setitem__":
		m.store(d, Entry{key, given})
	case method == "setdefault":
		m.Put(d, key, v)
	case method == "pop" && isKey(key):
		m.setEntries(d, slices.DeleteFunc(slices.Clone(d.Entries()), func(e Entry) bool { return e.Key == key }))
	case method == "pop":
		m.setEntries(d, m.joinEntries(&entries{d.Entries()}, &entries{}, m.conditionHere(Branch)).list)
	}
	return v
}
