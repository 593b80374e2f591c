package optionmodel

import (
	"strconv"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/models/modelkit"
)

var jcommander = &dialect{pkg: knownlibs.JCommander, onClass: readJCommanderClass, onMember: readJCommanderMember}

func addJCommander(m interp.Models) {
	const parser = knownlibs.JCommander + "JCommander"
	m.Add(parser, "<init>", modelkit.Void(newJCommander))
	m.Add(parser, "addObject", func(c *call) value {
		if p, known := interp.NativeOf[*beanParser](c.Arg(0)); known {
			if p.add(c, c.Arg(1)); !p.unclear {
				return interp.Unknown
			}
		}
		return giveUp(c)
	})
	m.Add(parser, "parse parseWithoutValidation", parseBeans)
	m.Add(parser, "addCommand addConverterFactory addConverterInstanceFactory setDefaultProvider", giveUp)
}

// newJCommander serves the constructors, which may take a bean, and words to parse at once.
func newJCommander(c *call) {
	var beans []value
	if c.ArgType(1) == objectType {
		beans = append(beans, c.Arg(1))
	}
	p := jcommander.start(c, beans...)
	if words, given := modelkit.ArgOfType(c, wordsType); given && !p.unclear {
		c.CallMethod(c.Arg(0), "parse", "("+wordsType+")V", words)
	}
}

func readJCommanderClass(p *beanParser, annotation string, e elements) bool {
	p.joins = p.joins || strings.Contains(e.first("separators"), "=")
	return annotation == "Parameters" && e.areAmong("separators resourceBundle commandDescription commandDescriptionKey commandNames hidden")
}

func readJCommanderMember(_ *beanParser, t *target, annotation string, e elements) bool {
	if annotation == "ParametersDelegate" {
		t.isDelegate = true
		return true
	}
	t.required = e.isOn("required")
	t.converter = e.first("converter")
	t.unclear = annotation == "DynamicParameter" ||
		!e.areAmong("names description descriptionKey required arity variableArity converter hidden help order category placeholder")
	if len(e["names"]) == 0 {
		t.at(0, t.holdsSeveral())
		return annotation == "Parameter"
	}
	t.named(e["names"])
	arity, err := strconv.Atoi(e.first("arity"))
	switch {
	case e.isOn("variableArity"):
		t.takes(1, unlimited)
		t.unclear = t.unclear || t.bean.Class.Extends(knownlibs.JCommander+"IVariableArity")
	case err == nil && arity >= 0:
		t.takes(arity, arity)
	}
	if t.holdsSeveral() {
		t.separator = ","
		// With a converter, releases differ on whether it gets the word or each part.
		t.unclear = t.unclear || !t.isList() || t.converter != "" || t.setter != nil
	}
	return annotation == "Parameter" || annotation == "DynamicParameter"
}
