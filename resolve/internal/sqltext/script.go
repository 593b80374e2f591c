package sqltext

import (
	"strings"

	"jarscan/resolve/internal/texts"
)

// A Piece is the text of one statement of a script, from its first word to its last.
type Piece struct {
	Text string
	// Line counts from 1.
	Line int
	// Unclosed says that a quote or a comment in it runs to the end of the script.
	Unclosed bool
}

// Split cuts a script at the semicolons outside quotes and comments. One after a backslash is kept as text.
func Split(script string) []Piece { return split(script, false) }

// SplitForHive is [Split] for Hive's shell. To that, /* may be a part of a path, and -- an option of a program.
func SplitForHive(script string) []Piece { return split(script, true) }

func split(script string, forHive bool) (pieces []Piece) {
	l := lexer{text: script, noBrackets: forHive}
	line, counted := 1, 0
	for l.at < len(script) {
		l.noComments = false
		first := l.next()
		l.noComments = forHive && first.is("!")
		last := token{end: first.start}
		for t := first; t.kind != endOfText && (!t.is(";") || last.is(`\`) && last.end == t.start); t = l.next() {
			last = t
		}
		if last.kind == endOfText && !l.unclosed {
			continue
		}
		line += countLines(script[counted:first.start])
		counted = first.start
		pieces = append(pieces, Piece{strings.ReplaceAll(script[first.start:last.end], `\;`, ";"), line, l.unclosed})
	}
	return pieces
}

func countLines(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// The limits on substitution. The depth is Hive's.
const (
	maxVariableDepth = 40
	maxSubstitutions = 1 << 16
	maxSubstituted   = 16 << 20
)

var variable = texts.LazyPattern(`\$\{(?:(\w+):)?([^\s}$]+)\}`)

// Substitute replaces each ${name} and ${space:name}, in quotes and comments too, and then those in its value.
// One that has no value, or lies beyond the limits, becomes unresolved.
func Substitute(text string, lookUp func(space, name string) (value string, found bool)) string {
	count, size := 0, 0
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		if !strings.Contains(text, "${") {
			return text
		}
		return variable().ReplaceAllStringFunc(text, func(reference string) string {
			if count++; depth == maxVariableDepth || count > maxSubstitutions {
				return texts.Unresolved
			}
			parts := variable().FindStringSubmatch(reference)
			value, found := lookUp(parts[1], parts[2])
			if size += len(value); !found || size > maxSubstituted {
				return texts.Unresolved
			}
			return expand(value, depth+1)
		})
	}
	return expand(text, 0)
}

// Mentions says where a statement has a text, apart from its comments.
func Mentions(statement, text string) (inCode, inQuotes bool) {
	var code strings.Builder
	l := lexer{text: statement}
	end := 0
	for t := l.next(); t.kind != endOfText; end, t = t.end, l.next() {
		isQuoted := t.kind == literal || t.kind == backticked
		if isQuoted || t.start > end {
			code.WriteByte(' ')
		}
		if written := statement[t.start:t.end]; isQuoted {
			inQuotes = inQuotes || strings.Contains(written, text)
		} else {
			code.WriteString(written)
		}
	}
	return strings.Contains(code.String(), text), inQuotes
}
