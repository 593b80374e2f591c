package optionmodel

import (
	"strconv"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/models/modelkit"
)

var args4j = &dialect{
	pkg: knownlibs.Args4j, joins: true, onMember: readArgs4jMember,
	onClass: func(*beanParser, string, elements) bool { return false },
}

func addArgs4j(m interp.Models) {
	const parser = knownlibs.Args4j + "CmdLineParser"
	m.Add(parser, "<init>", modelkit.Void(func(c *call) { args4j.start(c, c.Arg(1)) }))
	m.Add(parser, "parseArgument", func(c *call) value {
		if c.ArgType(1) != wordsType {
			return c.Proceed() // it passes a collection on as an array
		}
		return parseBeans(c)
	})
	m.Add(parser, "addOption addArgument", giveUp)
}

func readArgs4jMember(_ *beanParser, t *target, annotation string, e elements) bool {
	t.required = e.isOn("required")
	t.unclear = !e.areAmong("name aliases usage metaVar required hidden depends forbids handler index multiValued help")
	if annotation == "Argument" {
		index, _ := strconv.Atoi(e.first("index"))
		t.at(max(index, 0), e.isOn("multiValued") || t.holdsSeveral())
	} else {
		t.named(append(e["name"], e["aliases"]...))
	}
	switch e.first("handler") {
	case "", knownlibs.Args4j + "spi/BooleanOptionHandler":
	case knownlibs.Args4j + "spi/ExplicitBooleanOptionHandler":
		t.takes(1, 1)
	case knownlibs.Args4j + "spi/StringArrayOptionHandler":
		t.takes(1, unlimited)
		t.separator = " "
	default:
		t.unclear = true
	}
	// A setter is called for each value, and an operand has no handler but by its type.
	t.unclear = t.unclear || t.setter != nil && (t.most > 1 || t.to > t.from) || t.isPositional && e["handler"] != nil
	return annotation == "Option" || annotation == "Argument"
}
