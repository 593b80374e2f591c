package jdkmodel

import (
	"cmp"
	"math"
	"slices"

	"jarscan/resolve/internal/interp"
)

// equal is a.equals(b), where that can be told without running it.
func equal(c *call, a, b value) value {
	if !a.MayBeNull() && !b.MayBeNull() {
		x, xKnown := a.Text()
		if y, yKnown := b.Text(); xKnown && yKnown {
			return interp.Bool(x == y).UncertainLike(a).UncertainLike(b)
		}
		m, mKnown := a.Number()
		if n, nKnown := b.Number(); mKnown && nKnown {
			return interp.Bool(m == n).UncertainLike(a).UncertainLike(b)
		}
	}
	isVague := func(o *interp.Object) bool { return !hasPlainEquality(c, o) }
	isVagueText := func(o *interp.Object) bool { return o.Class.Name == stringClass && isVague(o) }
	if slices.ContainsFunc(b.Objects(), isVagueText) || !b.IsNull() && slices.ContainsFunc(a.Objects(), isVague) {
		return interp.Unknown
	}
	return interp.Same(a, b)
}

// callEquals is a.equals(b), as a collection asks it. Unlike [equal] it runs the program's own method.
func callEquals(c *call, a, b value) value {
	result := equal(c, a, b)
	if _, known := result.Number(); known || a.Object() == nil || a.MayBeNull() || b.Object() == nil || c.IsOpaque(a.Object().Class) {
		return result
	}
	if same := interp.Same(a, b); same == interp.Bool(true) {
		return same
	}
	if inUnlikelyLibraryCode(c) {
		return result
	}
	return c.CallMethod(a, "equals", "("+objectType+")Z", b)
}

// hasPlainEquality reports whether only the object itself equals it, for the interpreter.
func hasPlainEquality(c *call, o *interp.Object) bool {
	if text, isText := o.Native.(string); isText {
		return c.String(text).Object() == o
	}
	equals := o.Class.FindMethod("equals", "("+objectType+")Z")
	return equals == nil || equals.Class.Super == nil || equals.Class.Name == enumClass
}

// naturalOrder is the sign of a.compareTo(b), for numbers, strings and enum constants.
func naturalOrder(a, b value) (order int, known bool) {
	a, b = ordinalOr(a), ordinalOr(b)
	m, mKnown := a.Number()
	if n, nKnown := b.Number(); mKnown && nKnown {
		return cmp.Compare(m, n), true
	}
	x, xKnown := a.Float()
	if y, yKnown := b.Float(); xKnown && yKnown {
		return cmp.Compare(x, y), !math.IsNaN(x) && !math.IsNaN(y) && (x != y || math.Signbit(x) == math.Signbit(y))
	}
	s, sKnown := a.Text()
	t, tKnown := b.Text()
	return cmp.Compare(compareTexts(s, t), 0), sKnown && tKnown
}

// sortNaturally sorts items by their keys. It reports false, and does nothing, if their order is not known.
func sortNaturally[T any](items []T, key func(T) value) bool {
	for _, item := range items {
		if _, known := naturalOrder(key(items[0]), key(item)); !known {
			return false
		}
	}
	slices.SortStableFunc(items, func(a, b T) int { order, _ := naturalOrder(key(a), key(b)); return order })
	return true
}

func itself(v value) value { return v }

// callCompareTo runs an element's compareTo, as sorting it does.
func callCompareTo(c *call, element value) {
	c.CallMethod(element, "compareTo", "("+objectType+")I", element)
}
