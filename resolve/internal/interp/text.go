package interp

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// String is a known string. Equal strings are one object.
func (c *Call) String(text string) Value {
	o := c.m.texts[text]
	if o == nil {
		o = c.m.constantObject("java/lang/String", text)
		c.m.texts[text] = o
	}
	return o.Value()
}

// partialString is the Native of a string that is known only in part.
type partialString string

// PartialString is an unknown string that a model can recognise. The model spells it as it likes, with
// marks for the parts that it does not know, and concatenation joins the spellings.
func (c *Call) PartialString(spelling string) Value {
	return c.m.constantObject("java/lang/String", partialString(spelling)).Value()
}

// IsPartialString reports whether the object is a [Call.PartialString].
func (o *Object) IsPartialString() bool {
	_, is := o.Native.(partialString)
	return is
}

// Spelling gives the text of a known string or of a partial string.
func (o *Object) Spelling() (text string, ok bool) {
	if spelling, is := o.Native.(partialString); is {
		return string(spelling), true
	}
	text, ok = o.Native.(string)
	return text, ok
}

// maxText is the longest string that the machine builds.
const maxText = 4096

// Concat joins two strings, in each combination of what they may be.
func (c *Call) Concat(a, b Value) Value {
	a, b = c.named(a), c.named(b)
	return c.m.gather(a, func(left *Object) Value {
		return c.m.gather(b, func(right *Object) Value {
			x, xKnown := left.Spelling()
			y, yKnown := right.Spelling()
			switch {
			case !xKnown || !yKnown || len(x)+len(y) > maxText:
				return NonNull
			case left.IsPartialString() || right.IsPartialString():
				return c.PartialString(x + y)
			default:
				return c.String(x + y)
			}
		})
	}).NotNull()
}

// named makes a partial string of a string that the user's own code builds on and that is wholly unknown,
// so that the result can be recognised wherever it goes.
func (c *Call) named(v Value) Value {
	if c.m.NameUnknown == nil || !c.own || len(v.Objects()) > 0 {
		return v
	}
	return c.PartialString(c.m.NameUnknown())
}

// Format is String.valueOf for a value whose type has this descriptor. It calls toString.
func (c *Call) Format(v Value, descriptor string) Value {
	n, isNumber := v.Number()
	switch {
	case isNumber && (descriptor == "Z" || descriptor == "Ljava/lang/Boolean;"):
		return c.String(strconv.FormatBool(n != 0))
	case isNumber && (descriptor == "C" || descriptor == "Ljava/lang/Character;"):
		if utf16.IsSurrogate(rune(n)) {
			return NonNull // a Go string cannot hold half a pair
		}
		return c.String(string(rune(n)))
	case isNumber && (len(descriptor) == 1 || descriptor == "Ljava/lang/Integer;" || descriptor == "Ljava/lang/Long;"):
		return c.String(strconv.FormatInt(n, 10))
	case v.IsNull():
		return c.String("null")
	case descriptor == "F" || descriptor == "D":
		return c.formatFloat(v, descriptor)
	}
	return c.Each(v, func(o *Object) Value {
		if o == nil {
			return NonNull
		}
		if _, isText := o.Spelling(); isText {
			return o.Value()
		}
		return c.CallMethod(o.Value(), "toString", "()Ljava/lang/String;").NotNull()
	})
}

func (c *Call) concatenate(site *dynamicSite, args []Value) Value {
	pieces := strings.Split(site.recipe, "\x01")
	result := c.String("")
	for i, piece := range pieces {
		result = c.Concat(result, c.String(piece))
		if i < len(args) {
			result = c.Concat(result, c.Format(args[i], site.parameters[i]))
		}
	}
	if strings.Contains(site.recipe, "\x02") { // stands for a constant that holds one of these two marks
		return NonNull
	}
	return result.uncertainIf(slices.ContainsFunc(args, Value.isUncertain))
}
