package sqltext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarscan/resolve/internal/texts"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	// word is a keyword, a name or a number.
	word
	backticked
	literal
	symbol
)

type token struct {
	kind tokenKind
	// text has no quotes or escapes.
	text       string
	start, end int
}

// is compares a keyword or a symbol.
func (t token) is(text string) bool {
	return (t.kind == word || t.kind == symbol) && strings.EqualFold(t.text, text)
}

// isAny takes keywords with spaces between them.
func (t token) isAny(keywords string) bool {
	for keyword := range strings.FieldsSeq(keywords) {
		if t.is(keyword) {
			return true
		}
	}
	return false
}

func (t token) isName() bool { return t.kind == word || t.kind == backticked }

// A lexer cuts text into tokens, and leaves out white space and comments.
type lexer struct {
	text string
	at   int
	// unclosed is set once a quote or a comment has run to the end of the text.
	unclosed bool
	// noBrackets says that /* starts no comment, and noComments that -- does not either.
	noBrackets, noComments bool
}

const byteOrderMark = '\uFEFF'

func (l *lexer) next() token {
	l.skipBlanks()
	t := token{start: l.at}
	rest := l.text[l.at:]
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
	case first == '`':
		t.kind, t.text = backticked, l.quoted(false)
	case first == '\'' || first == '"':
		t.kind, t.text = literal, l.quoted(true)
	case texts.HasAnyPrefix(rest, `r'`, `r"`, `R'`, `R"`):
		l.at++
		t.kind, t.text = literal, l.quoted(false)
	case isWordPart(first):
		t.kind, t.text = word, rest[:len(rest)-len(strings.TrimLeftFunc(rest, isWordPart))]
		l.at += len(t.text)
	default:
		t.kind, t.text = symbol, rest[:size]
		l.at += size
	}
	t.end = l.at
	return t
}

func isWordPart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || string(r) == texts.Unresolved
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == byteOrderMark }

func (l *lexer) skipBlanks() {
	for {
		rest := strings.TrimLeftFunc(l.text[l.at:], isBlank)
		l.at = len(l.text) - len(rest)
		switch {
		case strings.HasPrefix(rest, "--") && !l.noComments:
			l.at += len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return r != '\n' && r != '\r' }))
		case strings.HasPrefix(rest, "/*") && !l.noBrackets:
			l.skipComment()
		default:
			return
		}
	}
}

// skipComment passes over a bracketed comment, which may hold others.
func (l *lexer) skipComment() {
	for depth := 0; l.at < len(l.text); {
		switch rest := l.text[l.at:]; {
		case strings.HasPrefix(rest, "/*"):
			depth++
			l.at += 2
		case strings.HasPrefix(rest, "*/"):
			l.at += 2
			if depth--; depth == 0 {
				return
			}
		default:
			l.at++
		}
	}
	l.unclosed = true
}

// quoted reads up to the closing quote. A backtick is doubled to stand for itself.
func (l *lexer) quoted(hasEscapes bool) string {
	quote := l.text[l.at]
	var value strings.Builder
	for l.at++; l.at < len(l.text); l.at++ {
		switch b := l.text[l.at]; {
		case b == '\\' && hasEscapes && l.at+1 < len(l.text):
			text, size := unescape(l.text[l.at+1:])
			value.WriteString(text)
			l.at += size
		case b != quote:
			value.WriteByte(b)
		case strings.HasPrefix(l.text[l.at:], "``"):
			value.WriteByte(b)
			l.at++
		default:
			l.at++
			return value.String()
		}
	}
	l.unclosed = true
	return value.String()
}

// unescape reads what follows a backslash.
func unescape(rest string) (text string, size int) {
	if i := strings.IndexByte("nrt", rest[0]); i >= 0 {
		return "\n\r\t"[i : i+1], 1
	}
	if rest[0] == 'u' && len(rest) >= 5 {
		if code, err := strconv.ParseUint(rest[1:5], 16, 16); err == nil {
			return string(rune(code)), 5
		}
	}
	return rest[:1], 1
}
