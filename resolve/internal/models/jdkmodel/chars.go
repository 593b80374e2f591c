package jdkmodel

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"jarscan/resolve/internal/interp"
)

// maxText is the longest string, in bytes, that the models work on or make.
const maxText = 1 << 14

// newText is a known string, unless it is too long or has lost a character in decoding.
func newText(c *call, text string) value {
	if len(text) > maxText || strings.ContainsRune(text, utf8.RuneError) {
		return interp.NonNull
	}
	return c.String(text)
}

func newTexts(c *call, texts []string) []value {
	values := make([]value, len(texts))
	for i, text := range texts {
		values[i] = newText(c, text)
	}
	return values
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// charsOf is a string as Java holds it.
func charsOf(text string) []uint16 { return utf16.Encode([]rune(text)) }

func charCount(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// offsetOf turns Java's index into Go's. There is none outside the string, or inside a surrogate pair.
func offsetOf(text string, index int) (offset int, ok bool) {
	for offset, r := range text {
		if index <= 0 {
			return offset, index == 0
		}
		index -= utf16.RuneLen(r)
	}
	return len(text), index == 0
}

// indexAt turns Go's index into Java's, and keeps -1 as it is.
func indexAt(text string, offset int) value {
	if offset < 0 {
		return number(-1)
	}
	return number(charCount(text[:offset]))
}

func hashOf(text string) (hash int32) {
	for _, char := range charsOf(text) {
		hash = 31*hash + int32(char)
	}
	return hash
}

// compareTexts is String.compareTo.
func compareTexts(a, b string) int {
	x, y := charsOf(a), charsOf(b)
	for i := range min(len(x), len(y)) {
		if x[i] != y[i] {
			return int(x[i]) - int(y[i])
		}
	}
	return len(x) - len(y)
}

// isWhitespace is Character.isWhitespace, which leaves out the spaces that do not break.
func isWhitespace(r rune) bool {
	return r >= '\t' && r <= '\r' || r >= 0x1c && r <= 0x1f ||
		unicode.Is(unicode.Z, r) && !slices.Contains([]rune{0xa0, 0x2007, 0x202f}, r)
}

// cutLine splits off the first line. As in Java, it ends at \n, \r or \r\n.
func cutLine(text string) (line, rest string) {
	end := strings.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, ""
	case strings.HasPrefix(text[end:], "\r\n"):
		return text[:end], text[end+2:]
	default:
		return text[:end], text[end+1:]
	}
}

func linesOf(text string) (lines []string) {
	for text != "" {
		var line string
		line, text = cutLine(text)
		lines = append(lines, line)
	}
	return lines
}

// addCharacters covers ASCII alone: the rest of Unicode differs between Java releases.
func addCharacters(t table) {
	onASCII := func(method string, model func(rune) value) {
		t.add("java/lang/Character", method, func(c *call) value {
			if char, known := intOf(c.Arg(0)); known && char >= 0 && char <= unicode.MaxASCII {
				return model(rune(char))
			}
			return interp.Unknown
		})
	}
	startsName := func(r rune) bool { return unicode.IsLetter(r) || r == '_' || r == '$' }
	for method, test := range map[string]func(rune) bool{
		"isWhitespace": isWhitespace, "isDigit": unicode.IsDigit, "isLetter isAlphabetic": unicode.IsLetter,
		"isUpperCase": unicode.IsUpper, "isLowerCase": unicode.IsLower, "isJavaIdentifierStart": startsName,
		"isLetterOrDigit": func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) },
		"isJavaIdentifierPart": func(r rune) bool {
			return startsName(r) || unicode.IsDigit(r) || unicode.IsControl(r) && !isWhitespace(r)
		},
	} {
		onASCII(method, func(r rune) value { return interp.Bool(test(r)) })
	}
	onASCII("toUpperCase", func(r rune) value { return number(int(unicode.ToUpper(r))) })
	onASCII("toLowerCase", func(r rune) value { return number(int(unicode.ToLower(r))) })
}
