package python

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/internal/texts"
)

func negate(operator string, v Value) Value {
	if operator == "not" {
		answer, known := truth(v)
		return decide(!answer, known)
	}
	if n, isNumber := v.(int); isNumber && operator == "-" {
		return -n
	}
	return Unknown
}

// eachPair is [Machine.Each] for two values.
func (m *Machine) eachPair(a, b Value, body func(a, b Value) Value) Value {
	return m.Each(a, func(a Value) Value { return m.Each(b, func(b Value) Value { return body(a, b) }) })
}

func (m *Machine) operate(operator string, a, b Value) Value {
	if a == Positive || b == Positive {
		return m.operateOnPositive(operator, a, b)
	}
	switch operator {
	case "==", "is":
		return decide(equal(a, b))
	case "!=", "<>", "is not":
		return negate("not", decide(equal(a, b)))
	case "in":
		return m.eachPair(a, b, m.contains)
	case "not in":
		return negate("not", m.eachPair(a, b, m.contains))
	}
	return m.eachPair(a, b, func(a, b Value) Value {
		x, isNumber := a.(int)
		y, isOtherNumber := b.(int)
		text, isText := a.(string)
		_, isOtherText := b.(string)
		_, isList := a.(*List)
		_, isDict := a.(*Dict)
		switch {
		case isNumber && isOtherNumber:
			return calculate(operator, x, y)
		case operator == "+" && (isText || isOtherText):
			return m.concat(a, b)
		case operator == "%" && isText:
			return m.percentFormat(text, b)
		case operator == "/" && isText: // a pathlib.Path
			return m.joinPath(a, b)
		case operator == "+" && isList:
			return m.NewList(slices.Concat(Items(a), Items(b))...)
		case operator == "|" && isDict:
			return m.newDict(slices.Concat(m.entriesOf(a), m.entriesOf(b)))
		case a == ofDates || b == ofDates:
			return ofDates
		}
		return Unknown
	})
}

func calculate(operator string, x, y int) Value {
	const safe = 1 << 31 // Python's numbers never overflow
	isSmall := -safe < min(x, y) && max(x, y) < safe
	switch {
	case operator == "<" || operator == ">=":
		return x < y == (operator == "<")
	case operator == ">" || operator == "<=":
		return x > y == (operator == ">")
	case isSmall && operator == "+":
		return x + y
	case isSmall && operator == "-":
		return x - y
	case isSmall && operator == "*":
		return x * y
	case operator == "%" && x >= 0 && y > 0:
		return x % y
	}
	return Unknown
}

// contains is "item in container".
func (m *Machine) contains(item, container Value) Value {
	switch container := container.(type) {
	case string:
		part, known := knownText(item)
		found := known && strings.Contains(container, part)
		return decide(found, found || known && texts.IsKnown(container))
	case *instance:
		if container.class.find("__contains__") != nil {
			return decide(truth(m.callMethod(container, "__contains__", item)))
		}
	case *Dict:
		v := m.lookUp(container, item)
		return decide(v != absent{}, v == absent{} || !mayBeAbsent(v))
	}
	known := true
	items := Items(container)
	m.charge(len(items) / 8)
	for _, other := range items {
		same, isKnown := equal(item, other)
		if same && isKnown {
			return true
		}
		known = known && isKnown
	}
	return decide(false, known)
}

// index is of[key].
func (m *Machine) index(of, key Value) Value {
	return m.eachPair(without(of, None), key, func(of, key Value) Value {
		switch of := of.(type) {
		case *Dict:
			if v := m.lookUp(of, key); (v != absent{}) {
				if mayBeAbsent(v) {
					m.MayThrow()
				}
				return without(v, absent{})
			}
			return m.missing("KeyError")
		case *List:
			return m.itemAt(of.items(), key)
		case *instance:
			return m.callMethod(of, "__getitem__", key)
		case *class: // a member of an Enum
			if name, known := knownText(key); known {
				return of.find(name)
			}
		}
		m.MayThrow()
		return Unknown
	})
}

func (m *Machine) itemAt(items []Value, key Value) Value {
	i, isNumber := key.(int)
	if i < 0 && areSure(items) {
		i += len(items)
	}
	switch {
	case isNumber && i >= 0 && i < len(items) && areSure(items[:i+1]):
		return items[i]
	case isNumber && areSure(items):
		return m.missing("IndexError")
	}
	m.MayThrow()
	return m.anyOf(items)
}

// anyOf is an item that something unknown picks.
func (m *Machine) anyOf(items []Value) (joined Value) {
	why := m.conditionHere(Branch)
	m.charge(len(items))
	for _, item := range items {
		if (item == more{}) {
			item = Unknown
		}
		joined = m.join(joined, without(item, absent{}), why)
	}
	return cmp.Or(joined, Unknown)
}

func (m *Machine) slice(of, low, high Value) Value {
	return m.Each(of, func(of Value) Value {
		if text, known := knownText(of); known {
			if letters, ok := cut([]rune(text), low, high); ok {
				return m.newText(string(letters))
			}
		} else if list, isList := of.(*List); isList && areSure(list.items()) {
			if items, ok := cut(list.items(), low, high); ok {
				return m.NewList(items...)
			}
		}
		return Unknown
	})
}

func cut[T any](items []T, low, high Value) (part []T, known bool) {
	bounds := []int{0, len(items)}
	for i, bound := range []Value{low, high} {
		n, isNumber := bound.(int)
		switch {
		case bound == None:
		case !isNumber:
			return nil, false
		case n < 0:
			bounds[i] = max(len(items)+n, 0)
		default:
			bounds[i] = min(n, len(items))
		}
	}
	return items[bounds[0]:max(bounds[0], bounds[1])], true
}
