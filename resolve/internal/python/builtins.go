package python

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/texts"
)

// builtins starts the dotted names of those that need no import.
const builtins = "builtins."

func (m *Machine) addBuiltins() {
	add := func(names string, call func(a Args) Value) { m.addFunctions(builtins, names, call) }
	first := func(convert func(Value) Value) func(Args) Value {
		return func(a Args) Value { return m.Each(a.Get(0, ""), convert) }
	}
	add("print", func(Args) Value { return None })
	add("str", func(a Args) Value { return m.concat("", a.Get(0, "")) })
	add("bool", first(func(v Value) Value { return decide(truth(v)) }))
	add("int", first(m.toNumber))
	add("len", first(length))
	add("list tuple set frozenset iter", m.toList)
	add("sorted", m.sorted)
	add("dict", m.toDict)
	add("range xrange", m.numberRange)
	add("enumerate", m.enumerate)
	add("zip", m.zip)
	add("map", m.mapList)
	add("isinstance", func(a Args) Value { return m.eachPair(a.Get(0, ""), a.Get(1, ""), m.isInstance) })
	add("getattr", m.getattr)
	add("hasattr", func(a Args) Value {
		return m.Each(a.Get(0, ""), func(of Value) Value { return hasattr(of, a.Get(1, "")) })
	})
	add("setattr", m.setattr)
	add("vars", first(m.vars))
	add("globals", func(Args) Value { return m.variablesOf(m.frame.scope.module.scope) })
	add("locals", func(Args) Value { return m.variablesOf(m.frame.scope) })
	add("super", m.super)
	add("open", m.open)
	add("exit quit", m.exit)
	add("__import__", m.importByName)
	add("exec execfile", func(Args) Value {
		m.Gap("it runs code that it holds as text")
		return Unknown
	})
	for _, kind := range []string{"property", "classmethod", "staticmethod"} {
		add(kind, func(a Args) Value { return descriptor{kind, a.Get(0, "")} })
	}
}

// addFunctions gives each of some names, as words, a model of its own.
func (m *Machine) addFunctions(prefix, names string, call func(a Args) Value) {
	for name := range strings.FieldsSeq(names) {
		m.named[prefix+name] = Function(call)
	}
}

func (m *Machine) toNumber(v Value) Value {
	if n, err := strconv.Atoi(Text(v)); err == nil {
		return n
	}
	m.MayThrow()
	return Unknown
}

func length(v Value) Value {
	if text, known := knownText(v); known {
		return len([]rune(text))
	} else if items := Items(v); areSure(items) {
		return len(items)
	} else if slices.ContainsFunc(items, isSure) {
		return Positive
	}
	return Unknown
}

func (m *Machine) toList(a Args) Value {
	if len(a.Positional) == 0 {
		return m.NewList()
	}
	return m.NewList(Items(awaited(a.Get(0, "")))...)
}

// sorted orders known strings, and pairs that start with one.
func (m *Machine) sorted(a Args) Value {
	key := func(item Value) string {
		if pair, isList := item.(*List); isList && len(pair.items()) > 0 {
			item = pair.items()[0]
		}
		text, isText := item.(string)
		if !isText {
			return texts.Unresolved
		}
		return text
	}
	items := slices.Clone(Items(a.Get(0, "")))
	if len(a.Keywords) > 0 || slices.ContainsFunc(items, func(item Value) bool { return !texts.IsKnown(key(item)) }) {
		list := m.NewList(items...)
		m.listMethod(list, "sort", Args{})
		return list
	}
	slices.SortStableFunc(items, func(x, y Value) int { return strings.Compare(key(x), key(y)) })
	return m.NewList(items...)
}

func (m *Machine) toDict(a Args) Value {
	return m.newDict(slices.Concat(m.entriesOf(a.Get(0, "")), a.Keywords))
}

func (m *Machine) numberRange(a Args) Value {
	if len(a.Positional) == 1 {
		a = a.after(0)
	}
	start, hasStart := a.Get(0, "").(int)
	stop, hasStop := a.Get(1, "").(int)
	if a.Get(1, "") == ofDates {
		return ofDates
	}
	if !hasStart || !hasStop || len(a.Positional) != 2 {
		return Unknown
	}
	if stop > start && (stop-start > maxRounds || stop-start < 0) {
		return m.NewList(start, more{})
	}
	var numbers []Value
	for n := start; n < stop; n++ {
		numbers = append(numbers, n)
	}
	return m.NewList(numbers...)
}

func (m *Machine) enumerate(a Args) Value {
	position := a.Get(1, "start")
	if position == None {
		position = 0
	}
	var pairs []Value
	for _, item := range Items(a.Get(0, "")) {
		pairs = append(pairs, mapItem(item, func(v Value) Value { return m.NewList(position, v) }))
		if position = m.operate("+", position, 1); !isSure(item) {
			position = Unknown
		}
	}
	return m.NewList(pairs...)
}

func (m *Machine) zip(a Args) Value {
	var rows []Value
	for i := 0; len(a.Positional) > 0 && !m.isStopped(); i++ {
		var row []Value
		for _, column := range a.Positional {
			switch items := Items(column); {
			case i == len(items):
				return m.NewList(rows...)
			case !isSure(items[i]):
				return m.NewList(append(rows, more{})...)
			default:
				row = append(row, items[i])
			}
		}
		m.charge(len(row))
		rows = append(rows, m.NewList(row...))
	}
	return Unknown
}

func (m *Machine) mapList(a Args) Value {
	made := m.NewList()
	m.Iterate(a.Get(1, ""), func(item Value) {
		given := Args{Positional: []Value{item}}
		if len(a.Positional) > 2 {
			given = anyArguments
		}
		result := m.Call(a.Get(0, ""), given)
		m.extend(made, []Value{result})
	})
	return made
}

func (m *Machine) isInstance(v, of Value) Value {
	kinds := []Value{of}
	if list, isList := of.(*List); isList {
		kinds = list.items()
	}
	var name string
	switch v := v.(type) {
	case string:
		name = "str"
	case int:
		name = "int"
	case *List:
		name = "list"
	case *Dict:
		name = "dict"
	case none:
	case *instance:
		if own, isOwn := of.(*class); isOwn {
			return slices.Contains(v.class.ancestors, own)
		}
		return Unknown
	default:
		return Unknown
	}
	isOther := func(kind Value) bool {
		_, isOwn := kind.(*class)
		return isOwn || slices.ContainsFunc([]string{"str", "int", "list", "dict", "bool"}, func(other string) bool { return kind == m.named[builtins+other] })
	}
	found := slices.Contains(kinds, m.named[builtins+name])
	return decide(found, found || !slices.ContainsFunc(kinds, func(kind Value) bool { return !isOther(kind) }))
}

func (m *Machine) getattr(a Args) Value {
	return m.eachPair(a.Get(0, ""), a.Get(1, ""), func(of, v Value) Value {
		name, known := knownText(v)
		switch {
		case !known && IsUnknown(of):
			return Unknown
		case !known:
			return m.computedCode()
		case len(a.Positional) > 2 && hasattr(of, name) == false:
			return a.Get(2, "")
		}
		return m.Attribute(of, name)
	})
}

func hasattr(of, v Value) Value {
	name, known := knownText(v)
	switch of := of.(type) {
	case *instance:
		found := of.scope.get(name) != nil || of.class.find(name) != nil
		return decide(found, known && (found || !of.class.hasUnreadBase() && of.class.find("__getattr__") == nil))
	case *class:
		return decide(of.find(name) != nil, known && !of.hasUnreadBase())
	}
	return Unknown
}

func (m *Machine) setattr(a Args) Value {
	if name, known := knownText(a.Get(1, "")); known {
		m.setAttribute(a.Get(0, ""), name, a.Get(2, ""))
	} else if o, isOwn := a.Get(0, "").(*instance); isOwn {
		for _, cell := range o.scope.cells {
			m.Set(cell, m.join(cell.value, Unknown, m.conditionHere(Branch)))
		}
		o.class.unread = texts.AppendNew(o.class.unread, "") // so it may have any attribute
	}
	return None
}

func (m *Machine) vars(of Value) Value {
	if o, isOwn := of.(*instance); isOwn && !o.class.hasUnreadBase() {
		return m.variablesOf(o.scope)
	}
	return Unknown
}

func (m *Machine) variablesOf(s *scope) *Dict {
	var list []Entry
	for _, name := range slices.Sorted(maps.Keys(s.cells)) {
		if v := s.get(name); v != nil {
			list = append(list, Entry{name, v})
		}
	}
	return m.newDict(list)
}
