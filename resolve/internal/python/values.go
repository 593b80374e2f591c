package python

import (
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/texts"
)

// Value is what is known of an object: a string, an int, a bool, [None], [Unknown], a [*List], a
// [*Dict], a [*Model], something that the script defines, or a choice of those (see [Machine.Each]).
// A string has [texts.Unresolved] for each part that is not known.
type Value any

type (
	none struct{}
	// unknown has the dotted name of what was imported, or the package and "()" for what came of calling it.
	unknown struct{ name string }
	// absent is, in a choice, the side on which a list or a dict lacks the item.
	absent struct{}
	// more stands in a list for any number of unknown items.
	more struct{}
)

// The values of which there is one.
var (
	None    Value = none{}
	Unknown Value = unknown{}
)

// A choice is one of some values, depending on a condition.
type choice struct {
	values    []Value
	condition *Condition
}

func alternatives(v Value) []Value {
	if c, isChoice := v.(*choice); isChoice {
		return c.values
	}
	return []Value{v}
}

// without takes one value out of a choice.
func without(v, unwanted Value) Value {
	c, isChoice := v.(*choice)
	if !isChoice || !slices.Contains(c.values, unwanted) {
		return v
	}
	rest := slices.DeleteFunc(slices.Clone(c.values), func(other Value) bool { return other == unwanted })
	if len(rest) == 1 {
		return rest[0]
	}
	return &choice{rest, c.condition}
}

func mayBeAbsent(v Value) bool { return slices.Contains(alternatives(v), Value(absent{})) }

// IsUnknown reports whether nothing is known of a value.
func IsUnknown(v Value) bool {
	_, is := v.(unknown)
	return is
}

// A Model is an object of a library, which Go code stands in for. Any field may be left out.
type Model struct {
	// Get gives an attribute that is no method, or nil.
	Get func(name string) Value
	// Method runs any other attribute, and Call the object itself. A nil result is unknown.
	Method func(name string, a Args) Value
	Call   func(a Args) Value
	// Join gives one value for the object and another, or nil if they are better kept apart.
	Join func(other Value) Value
	// IsVague says that the object may really be None, a string or anything else.
	IsVague bool
	Native  any
}

// Function makes a model that can only be called.
func Function(call func(a Args) Value) *Model { return &Model{Call: call} }

// NativeOf gives what a model keeps, if the value is one and that is a T.
func NativeOf[T any](v Value) (native T, ok bool) {
	if model, isModel := v.(*Model); isModel {
		native, ok = model.Native.(T)
	}
	return native, ok
}

// Text is str(v), as far as it is known. Nothing is known of a choice.
func Text(v Value) string {
	switch v := v.(type) {
	case string:
		return v
	case int:
		return strconv.Itoa(v)
	case bool:
		return map[bool]string{true: "True", false: "False"}[v]
	case none:
		return "None"
	}
	return texts.Unresolved
}

// knownText gives a string that has no unknown part.
func knownText(v Value) (text string, known bool) {
	text, known = v.(string)
	return text, known && texts.IsKnown(text)
}

// decide gives a bool, or unknown.
func decide(answer, known bool) Value {
	if !known {
		return Unknown
	}
	return answer
}

// truth is bool(v).
func truth(v Value) (answer, known bool) {
	switch v := v.(type) {
	case bool:
		return v, true
	case int:
		return v != 0, true
	case none:
		return false, true
	case string:
		hasText := strings.Trim(v, texts.Unresolved) != ""
		return hasText, hasText || v == ""
	case *List, *Dict:
		items := Items(v)
		hasItem := slices.ContainsFunc(items, isSure)
		return hasItem, hasItem || len(items) == 0
	case *Model:
		return true, !v.IsVague
	case *instance:
		return true, v.class.find("__bool__") == nil && v.class.find("__len__") == nil && !v.class.hasUnreadBase()
	case *choice:
		return agree(v.values, truth)
	}
	return true, !IsUnknown(v)
}

// HasItem reports whether a list surely has one.
func HasItem(list *List) bool { return slices.ContainsFunc(list.items(), isSure) }

// agree gives the answer that a test gives for all of some values.
func agree(values []Value, test func(Value) (answer, known bool)) (answer, known bool) {
	for i, v := range values {
		next, isKnown := test(v)
		if !isKnown || i > 0 && next != answer {
			return false, false
		}
		answer = next
	}
	return answer, true
}

// isExact reports whether a value equals just those that are the same Go value.
func isExact(v Value) bool {
	switch v := v.(type) {
	case string:
		return texts.IsKnown(v)
	case *instance:
		return v.class.find("__eq__") == nil && v.class.fields == nil && !v.class.isEnum() && !v.class.hasUnreadBase()
	case int, bool, none, *class, *function, *module:
		return true
	case *Model:
		_, isFuture := v.Native.(pending)
		return isFuture
	}
	return false
}

// equal is a == b.
func equal(a, b Value) (answer, known bool) {
	return agree(alternatives(a), func(a Value) (bool, bool) {
		return agree(alternatives(b), func(b Value) (bool, bool) { return equalAlone(a, b) })
	})
}

func equalAlone(a, b Value) (answer, known bool) {
	if a == None {
		a, b = b, a
	}
	x, isMember := a.(*instance)
	y, isOtherMember := b.(*instance)
	_, isBool := a.(bool)
	_, isOtherBool := b.(bool)
	model, isModel := a.(*Model)
	switch {
	case b == None:
		return a == None, !IsUnknown(a) && a != texts.Unresolved && (!isModel || !model.IsVague)
	case isMember && isOtherMember && x.class.isEnum():
		return x == y, true
	}
	return a == b, isExact(a) && isExact(b) && isBool == isOtherBool
}
