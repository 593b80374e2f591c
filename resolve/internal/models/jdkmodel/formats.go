package jdkmodel

import (
	"strings"
	"unicode/utf16"

	"jarscan/resolve/internal/interp"
)

const printers = "java/io/PrintStream java/io/PrintWriter"

func addFormats(t table) {
	t.add(stringClass, "valueOf copyValueOf", func(c *call) value { return formatArgument(c, 0) })
	t.add(stringClass, "format formatted", format)
	t.add(stringClass, "join", func(c *call) value {
		elements, exact := elementsOf(c, c.Arg(1))
		return join(c, c.Arg(0), elements, exact)
	})
	t.add("java/util/Objects", "toString", func(c *call) value {
		if len(c.Args) == 1 {
			return formatArgument(c, 0)
		}
		return orElse(c, ifPresent(c, c.Arg(0), func(v value) value { return c.Format(v, objectType) }), func() value { return c.Arg(1) })
	})
	t.add(printers, "print println", func(c *call) value { return formatArgument(c, 1) })
	t.add(printers, "printf format", func(c *call) value { format(c); return c.Arg(0) })
}

// formatArgument is String.valueOf for an argument, or for the range of it that the next two give.
func formatArgument(c *call, i int) value {
	switch {
	case i >= len(c.Args):
		return interp.NonNull
	case c.ArgType(i) == "[C":
		return formatChars(c, i)
	case i == len(c.Args)-1:
		return c.Format(c.Args[i], c.ArgType(i))
	}
	text, known := c.Arg(i).Text()
	from, fromKnown := intOf(c.Arg(i + 1))
	if to, toKnown := intOf(c.Arg(i + 2)); known && fromKnown && toKnown {
		if _, part, _, ok := (textCall{call: c, text: text}).cut(from, to); ok {
			return newText(c, part)
		}
	}
	return interp.NonNull
}

// formatChars is the string in an argument that is a char[]. An offset and a count may follow it.
func formatChars(c *call, i int) value {
	array := c.Arg(i)
	if from, known := intOf(c.Arg(i + 1)); known && from >= 0 {
		array = copyArray(c, array, c.Arg(i+1), c.Arg(i+2))
	} else if i+1 < len(c.Args) {
		return interp.NonNull
	}
	elements, known := c.Elements(array)
	chars := make([]uint16, len(elements))
	for i, element := range elements {
		char, isChar := element.Number()
		chars[i] = uint16(char)
		known = known && isChar && !isUncertain(element)
	}
	if !known {
		return interp.NonNull
	}
	return newText(c, string(utf16.Decode(chars)))
}

// format is String.format. It works out %s, %d, %n and %%, and calls toString wherever it may be called.
func format(c *call) value {
	pattern, known := c.Arg(len(c.Args) - 2).Text()
	args, _ := c.Elements(c.Args[len(c.Args)-1])
	spelt := make([]value, len(args))
	for i, arg := range args {
		spelt[i] = interp.NonNull
		if !known || strings.ContainsAny(pattern, "sS") {
			spelt[i] = c.Format(arg, objectType)
		}
	}
	if !known {
		return interp.NonNull
	}
	result := c.String("")
	next := 0
	for {
		literal, rest, found := strings.Cut(pattern, "%")
		result = c.Concat(result, c.String(literal))
		if !found {
			return result
		}
		verb, at, rest := cutVerb(rest, &next)
		pattern = rest
		switch {
		case verb == 'n':
			result = c.Concat(result, c.String("\n"))
		case verb == '%':
			result = c.Concat(result, c.String("%"))
		case verb == 's' && at < len(args):
			result = c.Concat(result, spelt[at])
		case verb == 'd' && at < len(args):
			result = c.Concat(result, c.Format(args[at], "J"))
		default:
			return interp.NonNull
		}
	}
}

// cutVerb reads what follows a percent sign, and says which argument it takes: the one that it
// names, as "2$s" does, or else the next.
func cutVerb(text string, next *int) (verb byte, argument int, rest string) {
	if len(text) >= len("2$s") && text[0] >= '1' && text[0] <= '9' && text[1] == '$' {
		return text[2], int(text[0] - '1'), text[3:]
	}
	if text == "" {
		return 0, 0, ""
	}
	argument = *next
	if text[0] != 'n' && text[0] != '%' {
		*next++
	}
	return text[0], argument, text[1:]
}

func join(c *call, separator value, elements []value, exact bool) value {
	if !exact {
		return interp.NonNull
	}
	result := c.String("")
	for i, element := range elements {
		if i > 0 {
			result = c.Concat(result, separator)
		}
		result = c.Concat(result, element)
	}
	return result
}
