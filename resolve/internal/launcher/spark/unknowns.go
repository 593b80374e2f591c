package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/rules"
)

var unknownSource = rules.Define("unknown-source", rules.Rule{
	Summary: "A job's JVM code gives Spark a format or a statement of SQL that could not be worked out.",
	Detail:  "It comes from data, or through a library that could not be followed. The data sources that it selects were not checked.",
	Advice:  "make sure that its connector is shipped, or write the name out",
})

// noteUnknownTexts makes the models that take a format or a statement say so where the user's code gives one that is not known.
func (a *application) noteUnknownTexts(m interp.Models) {
	watch := func(classes, method, what string, isUnknown func(text string) bool) {
		for class := range strings.FieldsSeq(classes) {
			model := m[class+"."+method]
			m.Add(class, method, func(c *call) value {
				given := c.Arg(1)
				if given.IsOpen() || slices.ContainsFunc(given.Objects(), func(o *interp.Object) bool { return isUnknown(textOf(o.Value())) }) {
					a.sessionOf(c).reportUnknown(c, what)
				}
				return model(c)
			})
		}
	}
	for _, method := range []string{"format", "using"} {
		watch(builderClasses, method, "format", func(text string) bool { return !texts.IsKnown(text) })
	}
	watch(sparkClasses("sql/", "SparkSession SQLContext"), "sql", "SQL", func(text string) bool {
		return !texts.IsKnown(text) && sqltext.Parse(text).Kind == sqltext.Computed
	})
}

// reportUnknown gives a warning where an ordinary run gets to the text, and else a note.
func (s *session) reportUnknown(c *call, what string) {
	if !c.InOwnCode() || c.InPlugin() || c.IsSpeculative() {
		return
	}
	draft := engine.Draft{
		Rule: unknownSource, Certainty: engine.Noteworthy, Subject: placeOf(c),
		Statement: "the " + what + " at " + placeOf(c) + " was not checked", Detail: "its text could not be worked out",
	}
	if c.IsExpected() {
		draft.Certainty = engine.Possible
	}
	s.reportSQL(c, draft)
}
