package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarscan/resolve/internal/texts"
)

// A tokenKind has the name that CPython's tokenize gives it.
type tokenKind string

const (
	nameToken     tokenKind = "NAME"
	numberToken   tokenKind = "NUMBER"
	stringToken   tokenKind = "STRING"
	operatorToken tokenKind = "OP"
	newlineToken  tokenKind = "NEWLINE"
	indentToken   tokenKind = "INDENT"
	dedentToken   tokenKind = "DEDENT"
	formatStart   tokenKind = "FSTRING_START"
	formatMiddle  tokenKind = "FSTRING_MIDDLE"
	formatEnd     tokenKind = "FSTRING_END"
	endToken      tokenKind = "ENDMARKER"
)

type token struct {
	kind tokenKind
	text string
	line int
}

type lexer struct {
	// rest is what has not been read.
	rest    string
	line    int
	tokens  []token
	indents []indentation
	// brackets counts those that are open, with the fields of f-strings.
	brackets int
}

// An indentation is measured with tabs of 8 columns and of 1. Python wants both to order lines alike.
type indentation struct{ wide, narrow int }

// tokenize leaves out comments, and the line ends that end no statement.
func tokenize(text string) []token {
	l := &lexer{rest: text, line: 1, indents: []indentation{{}}}
	for l.rest != "" {
		l.logicalLine()
	}
	for range l.indents[1:] {
		l.emit(dedentToken, 0)
	}
	l.emit(endToken, 0)
	return l.tokens
}

func (l *lexer) skip(length int) {
	l.line += strings.Count(l.rest[:length], "\n")
	l.rest = l.rest[length:]
}

func (l *lexer) emit(kind tokenKind, length int) {
	l.tokens = append(l.tokens, token{kind, l.rest[:length], l.line})
	l.skip(length)
}

func (l *lexer) at(prefix string) bool { return strings.HasPrefix(l.rest, prefix) }

func (l *lexer) logicalLine() {
	margin := l.rest[:len(l.rest)-len(strings.TrimLeft(l.rest, " \t\f"))]
	l.skipBlanks()
	if l.rest != "" && !l.at("\n") {
		l.indent(margin)
		start := l.line
		for ; l.rest != "" && !l.at("\n"); l.skipBlanks() {
			l.token()
		}
		if l.brackets > 0 {
			fail(start, "a bracket is never closed")
		}
		l.emit(newlineToken, 0)
	}
	l.skip(min(1, len(l.rest)))
}

func (l *lexer) skipBlanks() {
	for {
		switch l.rest = strings.TrimLeft(l.rest, " \t\f"); {
		case l.at("#"):
			comment, _, _ := strings.Cut(l.rest, "\n")
			l.skip(len(comment))
		case l.at("\\\n"):
			l.skip(2)
		case l.at("\n") && l.brackets > 0:
			l.skip(1)
		default:
			return
		}
	}
}

func (l *lexer) indent(margin string) {
	var here indentation
	for _, blank := range margin[strings.LastIndexByte(margin, '\f')+1:] {
		here.wide++
		here.narrow++
		if blank == '\t' {
			here.wide = (here.wide + 7) / 8 * 8
		}
	}
	last := l.indents[len(l.indents)-1]
	if here.wide > last.wide && here.narrow > last.narrow {
		l.indents = append(l.indents, here)
		l.emit(indentToken, 0)
		return
	}
	level := slices.Index(l.indents, here)
	if level < 0 {
		fail(l.line, "its indentation matches no outer block, or mixes tabs and spaces, which Python 3 refuses too")
	}
	for range l.indents[level+1:] {
		l.emit(dedentToken, 0)
	}
	l.indents = l.indents[:level+1]
}

var (
	// operators has the longer ones first.
	operators = strings.Fields(`**= //= >>= <<= ... ** // >> << <= >= == != <> -> := += -= *= /= %= &= |= ^= @=
		+ - * / % & | ^ ~ < > ( ) [ ] { } , : ; . = @ !`)
	stringPrefixes = strings.Fields("r u b f t br rb fr rf tr rt ur")
	number         = texts.LazyPattern(`^(?i:0x[\da-f_]+l?|0[ob][\d_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[-+]?\d[\d_]*)?[jl]?)`)
)

func (l *lexer) token() {
	word := l.rest[:len(l.rest)-len(strings.TrimLeftFunc(l.rest, isNamePart))]
	switch {
	case startsWithDigit(strings.TrimPrefix(l.rest, ".")):
		l.emit(numberToken, len(number().FindString(l.rest)))
	case texts.HasAnyPrefix(l.rest[len(word):], `"`, `'`) && (word == "" || slices.Contains(stringPrefixes, strings.ToLower(word))):
		l.quoted(word)
	case word != "":
		l.emit(nameToken, len(word))
	default:
		l.operator()
	}
}

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

func isNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && (r == '·' || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nl, unicode.Pc))
}

func (l *lexer) operator() {
	i := slices.IndexFunc(operators, l.at)
	if i < 0 {
		fail(l.line, "it has a character that Python allows only in strings and comments, such as a no-break space or a curly quote")
	}
	switch operators[i] {
	case "(", "[", "{":
		l.brackets++
	case ")", "]", "}":
		l.brackets--
	}
	if l.brackets < 0 {
		fail(l.line, "a bracket closes that was never opened")
	} else if l.brackets > maxDepth {
		fail(l.line, tooDeep)
	}
	l.emit(operatorToken, len(operators[i]))
}

const (
	tooDeep        = "it is nested too deeply"
	unclosedString = "a string is never closed"
)

// quoteOf gives the one or three quotes that a text starts with.
func quoteOf(text string) string {
	if triple := strings.Repeat(text[:1], 3); strings.HasPrefix(text, triple) {
		return triple
	}
	return text[:1]
}

func (l *lexer) quoted(prefix string) {
	quote := quoteOf(l.rest[len(prefix):])
	end := len(prefix) + len(quote)
	if strings.ContainsAny(prefix, "fFtT") {
		l.emit(formatStart, end)
		l.formatText(quote, strings.ContainsAny(prefix, "rR"), false)
		l.emit(formatEnd, len(quote))
		return
	}
	for ; end >= len(l.rest) || !strings.HasPrefix(l.rest[end:], quote); end++ {
		if end >= len(l.rest) || l.rest[end] == '\n' && len(quote) == 1 {
			fail(l.line, unclosedString)
		}
		if l.rest[end] == '\\' {
			end++
		}
	}
	l.emit(stringToken, end+len(quote))
}

// formatText reads an f-string up to its closing quote, or a field's specification up to its closing brace (PEP 701).
func (l *lexer) formatText(quote string, isRaw, inField bool) {
	for end := 0; ; {
		switch ahead := l.rest[end:]; {
		case ahead == "", ahead[0] == '\n' && len(quote) == 1 && !inField:
			fail(l.line, unclosedString)
		case !inField && texts.HasAnyPrefix(ahead, "{{", "}}"):
			l.emit(formatMiddle, end+1)
			l.skip(1)
			end = 0
		case strings.HasPrefix(ahead, quote), ahead[0] == '{', ahead[0] == '}':
			if end > 0 {
				l.emit(formatMiddle, end)
				end = 0
			}
			if !l.at("{") {
				if l.at("}") != inField {
					fail(l.line, "the braces of an f-string do not match")
				}
				return
			}
			l.field(quote, isRaw)
		case !isRaw && strings.HasPrefix(ahead, `\N{`):
			_, after, _ := strings.Cut(ahead, "}")
			end = len(l.rest) - len(after)
		case ahead[0] == '\\' && len(ahead) > 1 && ahead[1] != '{' && ahead[1] != '}':
			end += 2
		default:
			end++
		}
	}
}

func (l *lexer) field(quote string, isRaw bool) {
	l.operator()
	level := l.brackets
	for l.brackets >= level {
		switch l.skipBlanks(); {
		case l.rest == "":
			fail(l.line, unclosedString)
		case l.at(":") && l.brackets == level:
			l.emit(operatorToken, 1)
			l.formatText(quote, isRaw, true)
		default:
			l.token()
		}
	}
}
