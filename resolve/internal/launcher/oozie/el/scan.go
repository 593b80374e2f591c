package el

import (
	"slices"
	"strings"
)

type tokenKind int

const (
	symbol tokenKind = iota
	name
	number
	quoted
)

type token struct {
	kind tokenKind
	text string
	// spaced says that blanks came before it.
	spaced bool
	// sign says that it is written with <, > or &.
	sign bool
}

func (t token) is(text string) bool { return t.kind == symbol && t.text == text }

// wordOperators gives the symbol for an operator that is written as a word.
var wordOperators = map[string]string{
	"and": "&&", "or": "||", "not": "!", "eq": "==", "ne": "!=", "lt": "<", "gt": ">", "le": "<=", "ge": ">=",
	"div": "/", "mod": "%", "empty": "empty",
}

func isReserved(word string) bool {
	return wordOperators[word] != "" || slices.Contains([]string{"true", "false", "null", "instanceof"}, word)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isNameByte(b byte) bool {
	return isDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'z' || b == '_' || b == '$' || b >= 0x80
}

// scan reads tokens up to and including the closing brace, and says how much text they took.
func scan(text string) (tokens []token, length int) {
	for rest := text; ; {
		trimmed := strings.TrimLeft(rest, " \t\r\n")
		if trimmed == "" {
			return tokens, len(text)
		}
		t, size := next(trimmed)
		t.spaced = len(trimmed) < len(rest)
		t.sign = strings.ContainsAny(trimmed[:1], "<>&")
		tokens = append(tokens, t)
		rest = trimmed[size:]
		if t.is("}") {
			return tokens, len(text) - len(rest)
		}
	}
}

func next(text string) (t token, size int) {
	switch first := text[0]; {
	case first == '\'' || first == '"':
		return nextQuoted(text)
	case isDigit(first) || first == '.' && len(text) > 1 && isDigit(text[1]):
		size = len(text) - len(strings.TrimLeft(text, "0123456789."))
		if exponent := strings.TrimLeft(text[size:], "eE"); len(exponent) == len(text)-size-1 {
			if rest := strings.TrimLeft(exponent, "+-"); rest != "" && isDigit(rest[0]) {
				size = len(text) - len(strings.TrimLeft(rest, "0123456789"))
			}
		}
		return token{kind: number, text: text[:size]}, size
	case isNameByte(first):
		for size < len(text) && isNameByte(text[size]) {
			size++
		}
		if operator, found := wordOperators[text[:size]]; found {
			return token{text: operator}, size
		}
		return token{kind: name, text: text[:size]}, size
	}
	if pair := text[:min(2, len(text))]; slices.Contains([]string{"&&", "||", "==", "!=", "<=", ">=", "+=", "->"}, pair) {
		return token{text: pair}, 2
	}
	return token{text: text[:1]}, 1
}

func nextQuoted(text string) (t token, size int) {
	var value strings.Builder
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == text[0]:
			return token{kind: quoted, text: value.String()}, i + 1
		case text[i] != '\\':
		case i+1 < len(text) && strings.IndexByte(`\'"`, text[i+1]) >= 0:
			i++
		default:
			return token{text: `\`}, len(text)
		}
		value.WriteByte(text[i])
	}
	return token{text: text[:1]}, len(text)
}
