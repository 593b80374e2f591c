package scalamodel

import (
	"regexp"
	"strconv"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

// richString is the Native of the wrapper through which Scala, before 2.13, adds methods to a string.
type richString struct{ text value }

func addStrings(m interp.Models) {
	m.Add("scala/Predef$", "augmentString", modelkit.LastArg)
	m.Add("scala/collection/immutable/StringOps", "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, richString{c.Arg(1)}) }))
}

// callString answers a call on that wrapper, or on one of Scala 2.13's extensions, which are handed the string.
func callString(c *call) (answer value, known bool) {
	rich, known := interp.NativeOf[richString](c.Arg(0))
	other := c.Arg(1)
	if c.Method.Class.Name == "scala/collection/StringOps$" {
		rich, other, known = richString{c.Arg(1)}, c.Arg(2), true
	}
	name := strings.TrimSuffix(c.Method.Name, "$extension")
	if known && name == "stripMargin" && !strings.Contains(c.Method.Descriptor, "C)") {
		return stripMargin(c, rich.text), true
	}
	text, isText := rich.text.Text()
	if !known || !isText {
		return interp.Unknown, false
	}
	answer, known = stringMethod(name, text, other)
	return answer.UncertainLike(rich.text), known
}

func stringMethod(name, text string, argument value) (answer value, known bool) {
	other, hasOther := argument.Text()
	switch name {
	case "toBoolean":
		return interp.Bool(strings.EqualFold(text, "true")), strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	case "toInt", "toLong":
		n, err := strconv.ParseInt(text, 10, 32)
		return interp.Number(n), err == nil
	case "nonEmpty":
		return interp.Bool(text != ""), true
	case "$greater":
		return interp.Bool(text > other), hasOther
	case "$greater$eq":
		return interp.Bool(text >= other), hasOther
	case "$less":
		return interp.Bool(text < other), hasOther
	case "$less$eq":
		return interp.Bool(text <= other), hasOther
	}
	return interp.Unknown, false
}

var margin = regexp.MustCompile(`(?m)^[ \t]*\|`)

// stripMargin keeps the unknown parts of a string, which SQL over several lines often has.
func stripMargin(c *call, text value) value {
	o := text.Object()
	if o == nil {
		return interp.NonNull
	}
	spelling, known := o.Spelling()
	switch {
	case !known:
		return interp.NonNull
	case o.IsPartialString():
		return c.PartialString(margin.ReplaceAllString(spelling, ""))
	}
	return c.String(margin.ReplaceAllString(spelling, ""))
}
