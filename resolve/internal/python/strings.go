package python

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/texts"
)

// newText pays for a string, so that the limit on steps bounds memory too. Past a size its end is unknown.
func (m *Machine) newText(text string) string {
	m.charge(len(text) / 64)
	if len(text) > MaxFileSize {
		return strings.ToValidUTF8(text[:MaxFileSize], "") + texts.Unresolved
	}
	return text
}

// concat is str(a) + str(b).
func (m *Machine) concat(a, b Value) Value {
	if len(alternatives(a))*len(alternatives(b)) > maxAlternatives {
		a, b = sharedText(a), sharedText(b)
	}
	return m.eachPair(a, b, func(a, b Value) Value {
		first, second := Text(a), Text(b)
		if strings.HasSuffix(first, texts.Unresolved) {
			second = strings.TrimPrefix(second, texts.Unresolved)
		}
		return m.newText(first + second)
	})
}

// sharedText is what all the strings of a choice start with, so that a scheme outlasts many tests.
func sharedText(v Value) string {
	values := alternatives(v)
	shared := Text(values[0])
	for _, other := range values[1:] {
		text, n := Text(other), 0
		for n < min(len(shared), len(text)) && shared[n] == text[n] {
			n++
		}
		shared = strings.TrimSuffix(strings.ToValidUTF8(shared[:n], ""), texts.Unresolved) + texts.Unresolved
	}
	return shared
}

// SharedStart gives what the strings of a list start with, if it has some and none is surely there.
func SharedStart(items []Value) (shared string, ok bool) {
	all := &choice{}
	for _, item := range items {
		if isSure(item) {
			return "", false
		}
		all.values = append(all.values, alternatives(without(item, absent{}))...)
	}
	if len(items) == 0 {
		return "", false
	}
	return sharedText(all), true
}

// fill replaces each match of a pattern in a template.
func (m *Machine) fill(template string, pattern *regexp.Regexp, field func(groups []string) Value) Value {
	text := Value("")
	for !m.isStopped() {
		at := pattern.FindStringIndex(template)
		if m.charge(1); at == nil {
			break
		}
		text = m.concat(m.concat(text, template[:at[0]]), field(pattern.FindStringSubmatch(template[at[0]:at[1]])))
		template = template[at[1]:]
	}
	return m.concat(text, template)
}

var (
	percentField = texts.LazyPattern(`%(?:\(([^)]*)\))?([-#0 +\d.*]*[a-zA-Z%])`)
	braceField   = texts.LazyPattern(`\{\{|\}\}|\{(\w*)([^{}]*)\}`)
)

func (m *Machine) percentFormat(template string, given Value) Value {
	rest := Args{Positional: []Value{given}}
	if list, isList := given.(*List); isList {
		rest.Positional = list.items()
	} else if IsUnknown(given) {
		rest.Positional = []Value{more{}}
	}
	next := 0
	return m.fill(template, percentField(), func(groups []string) (v Value) {
		switch key, conversion := groups[1], groups[2]; {
		case conversion == "%":
			return "%"
		case key != "":
			v = m.index(given, key)
		default:
			v = rest.Get(next, "")
			next++
		}
		if groups[2] != "s" && groups[2] != "d" {
			return Unknown
		}
		return v
	})
}

func (m *Machine) braceFormat(template string, a Args) Value {
	next := 0
	return m.fill(template, braceField(), func(groups []string) Value {
		if groups[0] == "{{" || groups[0] == "}}" {
			return groups[0][:1]
		}
		name := groups[1]
		position, err := strconv.Atoi(name)
		if name == "" {
			position = next
			next++
		} else if err != nil {
			position = -1
		}
		v := a.find(position, name)
		if v == nil || groups[2] != "" && groups[2] != "!s" && groups[2] != ":s" && groups[2] != ":d" {
			return Unknown
		}
		return without(v, absent{})
	})
}

func (m *Machine) joinTexts(separator string, list Value) Value {
	return m.Each(list, func(list Value) Value {
		text := Value("")
		for i, item := range Items(list) {
			if i > 0 {
				text = m.concat(text, separator)
			}
			if m.charge(1); !isSure(item) {
				item = Unknown
			}
			text = m.concat(text, item)
		}
		return text
	})
}

func (m *Machine) stringMethod(text, name string, a Args) Value {
	m.charge(len(text) / 64)
	switch name {
	case "format":
		return m.braceFormat(text, a)
	case "format_map":
		return m.braceFormat(text, Args{Keywords: m.entriesOf(a.Get(0, ""))})
	case "join":
		return m.joinTexts(text, a.Get(0, ""))
	case "lower", "casefold":
		return strings.ToLower(text)
	case "upper":
		return strings.ToUpper(text)
	case "encode", "decode":
		return text
	case "splitlines":
		return m.split(strings.TrimSuffix(text, "\n"), "\n", None)
	case "startswith", "endswith":
		return hasEnd(text, name == "startswith", a.Get(0, ""))
	}
	return m.Each(a.Get(0, "sep"), func(first Value) Value { return m.editText(text, name, first, a.Get(1, "maxsplit")) })
}

// editText has the methods that look for one string in another. An unknown part is taken not to hold it.
func (m *Machine) editText(text, method string, first, second Value) Value {
	part, known := knownText(first)
	if strings.HasSuffix(method, "strip") && first == None {
		part, known = " \t\n\r\f\v", true
	}
	switch {
	case method == "split" && first == None && second == None && texts.IsKnown(text):
		return m.textList(strings.Fields(text))
	case !known || part == "":
		return m.pathMethod(text, method, first)
	case method == "strip":
		return strings.Trim(text, part)
	case method == "lstrip":
		return strings.TrimLeft(text, part)
	case method == "rstrip":
		return strings.TrimRight(text, part)
	case method == "removeprefix":
		return strings.TrimPrefix(text, part)
	case method == "removesuffix":
		return strings.TrimSuffix(text, part)
	case method == "replace":
		return m.joinTexts(Text(second), m.textList(strings.SplitN(text, part, maxItems+2)))
	case method == "split":
		return m.split(text, part, second)
	case method == "partition" || method == "rpartition":
		return m.partition(text, part, method == "rpartition")
	case method == "rsplit" && second == 1 && strings.Contains(text, part):
		parts := Items(m.partition(text, part, true))
		return m.NewList(parts[0], parts[len(parts)-1])
	}
	return m.pathMethod(text, method, first)
}

// partition is unknown if a part that is not known lies on the way to the separator.
func (m *Machine) partition(text, separator string, fromEnd bool) Value {
	before, after, found := strings.Cut(text, separator)
	passed := before
	if at := strings.LastIndex(text, separator); fromEnd && found {
		before, after = text[:at], text[at+len(separator):]
		passed = after
	} else if fromEnd {
		before, after = "", text
	}
	if !texts.IsKnown(passed) {
		return Unknown
	}
	if !found {
		separator = ""
	}
	return m.NewList(before, separator, after)
}

var dollarField = texts.LazyPattern(`\$(?:\$|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})`)

// newTemplate is string.Template.
func (m *Machine) newTemplate(made Args) Value {
	return &Model{Method: func(_ string, a Args) Value {
		values := m.toDict(a)
		return m.Each(made.Get(0, "template"), func(template Value) Value {
			return m.fill(Text(template), dollarField(), func(groups []string) Value {
				if groups[0] == "$$" {
					return "$"
				}
				return m.callMethod(values, "get", groups[1]+groups[2], groups[0])
			})
		})
	}}
}

func (m *Machine) split(text, separator string, most Value) Value {
	n, isLimited := most.(int)
	if !isLimited || n < 0 || n > maxItems {
		n = maxItems + 1
	}
	var parts []Value
	for _, part := range strings.SplitN(text, separator, n+1) {
		if parts = append(parts, part); !texts.IsKnown(part) {
			parts = append(parts, more{})
		}
	}
	return m.NewList(parts...)
}

func (m *Machine) textList(list []string) *List {
	var values []Value
	for _, text := range list {
		values = append(values, text)
	}
	return m.NewList(values...)
}

// hasEnd is startswith or endswith, which may take a tuple.
func hasEnd(text string, atStart bool, given Value) Value {
	ends := []Value{given}
	if list, isList := given.(*List); isList {
		ends = list.items()
	}
	parts := strings.Split(text, texts.Unresolved)
	edge, has := parts[len(parts)-1], strings.HasSuffix
	if atStart {
		edge, has = parts[0], strings.HasPrefix
	}
	isUndecided := func(v Value) bool {
		end, known := knownText(v)
		return !known || len(parts) > 1 && has(end, edge)
	}
	found := slices.ContainsFunc(ends, func(v Value) bool {
		end, known := knownText(v)
		return known && has(edge, end)
	})
	return decide(found, found || !slices.ContainsFunc(ends, isUndecided))
}
