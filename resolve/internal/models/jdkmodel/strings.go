package jdkmodel

import (
	"strings"
	"unicode/utf16"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/texts"
)

const (
	stringClass = "java/lang/String"
	stringType  = "Ljava/lang/String;"
	objectType  = "Ljava/lang/Object;"
	// sequences are the classes that share the methods which only read characters.
	sequences   = stringClass + " " + builders
	badPosition = "java/lang/StringIndexOutOfBoundsException"
)

// StringMethod is the model of the String method that is being called, for a model that refines it.
func StringMethod(c *interp.Call) interp.Value { return shared()[stringClass+"."+c.Method.Name](c) }

// Strings makes a String[].
func Strings(c *interp.Call, texts []string) interp.Value {
	elements := make([]value, len(texts))
	for i, text := range texts {
		elements[i] = c.String(text)
	}
	return c.Array(c.VM().JDK("["+stringType), elements...)
}

// textCall is a call on a known string or builder, with known arguments.
type textCall struct {
	*call
	text    string
	words   []string // the arguments that are strings or chars
	numbers []int    // the others, but for a Locale
}

// contentOf is the string in a builder, or else the value itself.
func contentOf(c *call, v value) value {
	if _, isBuilder := interp.NativeOf[builder](v); isBuilder {
		return c.Load(v.Object(), 0)
	}
	return v
}

func newTextCall(c *call, content value) (s textCall, known bool) {
	s.call = c
	s.text, known = content.Text()
	for i := 1; known && i < len(c.Args); i++ {
		word, isWord := c.Args[i].Text()
		n, isNumber := intOf(c.Args[i])
		switch {
		case isWord:
			s.words = append(s.words, word)
		case isNumber && (c.ArgType(i) == "C" || i == 1 && strings.HasSuffix(c.Method.Name, "ndexOf")):
			s.words = append(s.words, string(rune(n)))
			known = !utf16.IsSurrogate(rune(n))
		case isNumber:
			s.numbers = append(s.numbers, n)
		default:
			known = c.ArgType(i) == "Ljava/util/Locale;"
		}
	}
	return s, known && len(s.text) <= maxText
}

// onText makes the model of a method that reads a string, and takes so many strings or chars.
func onText(words int, model func(s textCall) value) interp.Model {
	return func(c *call) value {
		content := contentOf(c, c.Arg(0))
		if len(content.Objects()) > 1 && !content.IsOpen() {
			return onEachText(c, content, words, model)
		}
		if s, known := newTextCall(c, content); known && len(s.words) == words {
			return model(s).NotNull().UncertainLike(content)
		}
		mayRaise(c)
		return interp.NonNull
	}
}

// onEachText is [onText] for a string that may be one of several. None of them raises an exception.
func onEachText(c *call, content value, words int, model func(s textCall) value) value {
	var results []value
	for _, o := range content.Objects() {
		s, known := newTextCall(c, o.Value())
		if !known || len(s.words) != words || len(s.numbers) > 0 {
			mayRaise(c)
			return interp.NonNull
		}
		results = append(results, model(s))
	}
	return c.AnyOf(results).NotNull().UncertainLike(content)
}

// numberOr is the i-th number among the arguments, for a method that may be called without it.
func (s textCall) numberOr(i, otherwise int) int {
	if i < len(s.numbers) {
		return s.numbers[i]
	}
	return otherwise
}

// cut splits the text around a range of chars. A range that lies outside it raises an exception.
func (s textCall) cut(from, to int) (before, inside, after string, ok bool) {
	if from < 0 || from > to || to > charCount(s.text) {
		raise(s.call, badPosition)
		return "", "", "", false
	}
	start, startsWhole := offsetOf(s.text, from)
	end, endsWhole := offsetOf(s.text, to)
	return s.text[:start], s.text[start:end], s.text[end:], startsWhole && endsWhole
}

func addStrings(t table) {
	t.add(stringClass, "*", modelkit.Returns(interp.NonNull))
	t.add(stringClass, "getChars transform", (*call).Proceed)
	t.add(stringClass, "<init>", newString)
	t.add(stringClass, "toString", firstArgument)
	t.add(stringClass, "intern", func(c *call) value { return interned(c, c.Arg(0)) })
	t.add(stringClass, "concat", func(c *call) value { return c.Concat(c.Arg(0), c.Arg(1)) })
	addStringParts(t)
	addStringTests(t)
	addStringChanges(t)
	addCharacters(t)
	addBuilders(t)
	addFormats(t)
}

func newString(c *call) value {
	content := c.String("")
	if len(c.Args) > 1 {
		content = contentOf(c, c.Arg(1))
	}
	switch {
	case c.ArgType(1) == "[C":
		content = formatArgument(c, 1)
	case c.ArgType(1) == "[B" && c.ArgType(2) != "I":
		content = decoded(c, c.Arg(1))
	}
	if text, known := content.Text(); known && !isUncertain(content) && c.Arg(0).Object() != nil {
		c.Arg(0).Object().Native = text
	}
	return interp.Unknown
}

// interned is the machine's one object for a known string, or else the value itself.
func interned(c *call, v value) value {
	if text, known := v.Text(); known && !v.MayBeNull() {
		return c.String(text).UncertainLike(v)
	}
	return v
}

func addStringParts(t table) {
	t.add(sequences, "length", onText(0, func(s textCall) value { return number(charCount(s.text)) }))
	t.add(stringClass, "hashCode", onText(0, func(s textCall) value { return number(int(hashOf(s.text))) }))
	t.add(sequences, "charAt codePointAt", onText(0, func(s textCall) value {
		if _, char, _, ok := s.cut(s.numberOr(0, 0), s.numberOr(0, 0)+1); ok {
			return number(int([]rune(char)[0]))
		}
		return interp.Unknown
	}))
	t.add(sequences, "substring subSequence", onText(0, func(s textCall) value {
		if _, part, _, ok := s.cut(s.numberOr(0, 0), s.numberOr(1, charCount(s.text))); ok {
			return newText(s.call, part)
		}
		return interp.Unknown
	}))
	t.add(stringClass, "toCharArray", onText(0, func(s textCall) value {
		var chars []value
		for _, char := range charsOf(s.text) {
			chars = append(chars, number(int(char)))
		}
		return s.Array(s.VM().JDK("[C"), chars...)
	}))
	t.add(stringClass, "getBytes", onText(0, func(s textCall) value {
		return knownIf(isASCII(s.text) && len(s.Args) == 1, bytesOf(s.call, fileHolding(s.text)))
	}))
	t.add(stringClass, "lines", onText(0, func(s textCall) value {
		return streamOver(s.call, NewList(s.call, newTexts(s.call, linesOf(s.text))...))
	}))
	t.add(sequences, "indexOf", onText(1, func(s textCall) value {
		start, ok := offsetOf(s.text, min(max(s.numberOr(0, 0), 0), charCount(s.text)))
		switch at := strings.Index(s.text[start:], s.words[0]); {
		case !ok || len(s.numbers) > 1:
			return interp.Unknown
		case at < 0:
			return number(-1)
		default:
			return indexAt(s.text, start+at)
		}
	}))
	t.add(sequences, "lastIndexOf", onText(1, func(s textCall) value {
		from := s.numberOr(0, len(s.text))
		if from < 0 {
			return number(-1)
		}
		start, _ := offsetOf(s.text, from)
		return indexAt(s.text, strings.LastIndex(s.text[:min(start+len(s.words[0]), len(s.text))], s.words[0]))
	}))
}

func addStringTests(t table) {
	t.add(stringClass, "equals", func(c *call) value { return equal(c, c.Arg(0), c.Arg(1)) })
	t.add(sequences, "isEmpty", onText(0, func(s textCall) value { return interp.Bool(s.text == "") }))
	t.add(stringClass, "isBlank", onText(0, func(s textCall) value { return interp.Bool(strings.TrimFunc(s.text, isWhitespace) == "") }))
	testing := func(test func(text, word string) bool) interp.Model {
		return onText(1, func(s textCall) value { return interp.Bool(test(s.text, s.words[0])) })
	}
	t.add(stringClass, "endsWith", testing(strings.HasSuffix))
	t.add(stringClass, "contains", testing(strings.Contains))
	t.add(stringClass, "contentEquals", testing(func(text, word string) bool { return text == word }))
	equalFold := testing(strings.EqualFold)
	t.add(stringClass, "equalsIgnoreCase", func(c *call) value {
		if c.Arg(1).IsNull() {
			return interp.Bool(false)
		}
		return equalFold(c)
	})
	t.add(stringClass, "startsWith", onText(1, func(s textCall) value {
		start, inside := offsetOf(s.text, s.numberOr(0, 0))
		return interp.Bool(inside && strings.HasPrefix(s.text[start:], s.words[0]))
	}))
	t.add(stringClass, "regionMatches", onText(1, regionMatches))
	t.add(stringClass, "compareTo", onText(1, func(s textCall) value { return number(compareTexts(s.text, s.words[0])) }))
	t.add(stringClass, "compareToIgnoreCase", onText(1, func(s textCall) value {
		return number(compareTexts(strings.ToLower(s.text), strings.ToLower(s.words[0])))
	}))
}

func regionMatches(s textCall) value {
	text := s.text
	other := s.words[0]
	last := len(s.numbers) - 1
	if !isASCII(text+other) || last < 2 {
		return interp.Unknown
	}
	if ignoresCase := last == 3 && s.numbers[0] != 0; ignoresCase {
		text, other = strings.ToLower(text), strings.ToLower(other)
	}
	from, otherFrom, n := s.numbers[last-2], s.numbers[last-1], s.numbers[last]
	fits := from >= 0 && otherFrom >= 0 && from+n <= len(text) && otherFrom+n <= len(other)
	return interp.Bool(fits && (n <= 0 || text[from:from+n] == other[otherFrom:otherFrom+n]))
}

func addStringChanges(t table) {
	for method, change := range map[string]func(string) string{
		"trim":          texts.Trim,
		"strip":         func(text string) string { return strings.TrimFunc(text, isWhitespace) },
		"stripLeading":  func(text string) string { return strings.TrimLeftFunc(text, isWhitespace) },
		"stripTrailing": func(text string) string { return strings.TrimRightFunc(text, isWhitespace) },
	} {
		t.add(stringClass, method, onText(0, func(s textCall) value { return newText(s.call, change(s.text)) }))
	}
	for method, change := range map[string]func(string) string{"toLowerCase": strings.ToLower, "toUpperCase": strings.ToUpper} {
		t.add(stringClass, method, onText(0, func(s textCall) value {
			if !isASCII(s.text) {
				return interp.Unknown // Java makes two letters of some
			}
			return s.String(change(s.text))
		}))
	}
	t.add(stringClass, "replace", onText(2, func(s textCall) value {
		if strings.Count(s.text, s.words[0])*len(s.words[1]) > maxText {
			return interp.Unknown
		}
		return newText(s.call, strings.ReplaceAll(s.text, s.words[0], s.words[1]))
	}))
	t.add(stringClass, "repeat", onText(0, func(s textCall) value {
		if n := s.numberOr(0, 0); n >= 0 && n*len(s.text) <= maxText {
			return newText(s.call, strings.Repeat(s.text, n))
		}
		return interp.Unknown
	}))
}
