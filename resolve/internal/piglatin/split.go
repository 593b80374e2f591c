package piglatin

import (
	"slices"
	"strings"
	"unicode"
)

// A Piece is the text of one statement, with blanks for its comments and without its semicolon.
type Piece struct {
	Text string
	// Line counts from 1.
	Line int
	// Unclosed says that a quote, a comment or a block in it runs to the end of the script.
	Unclosed bool
}

// The commands of Pig's shell, which end with their lines too.
var (
	fileCommands = strings.Fields("fs sh cat cd cp copyfromlocal copytolocal ls mv mkdir pwd rm rmf kill")
	lineCommands = append(strings.Fields(`%declare %default register set run exec dump describe explain illustrate quit
		aliases clear help history \d \de \e \i \q`), fileCommands...)
)

// Split cuts a script into statements. One ends at a semicolon outside quotes and braces, or with the brace of a
// nested FOREACH or a macro.
func Split(script string) (pieces []Piece) {
	s := splitter{rest: script, line: 1}
	for s.skipBlanks(); s.rest != ""; s.skipBlanks() {
		line := s.line
		if text := strings.TrimSpace(s.statement()); text != "" {
			pieces = append(pieces, Piece{text, line, s.unclosed})
		}
	}
	if s.unclosed && (len(pieces) == 0 || !pieces[len(pieces)-1].Unclosed) {
		pieces = append(pieces, Piece{Line: s.line, Unclosed: true})
	}
	return pieces
}

type splitter struct {
	rest     string
	line     int
	unclosed bool
}

func (s *splitter) take(size int) string {
	taken := s.rest[:size]
	s.rest = s.rest[size:]
	s.line += strings.Count(taken, "\n")
	return taken
}

func (s *splitter) skipBlanks() {
	for {
		s.take(len(s.rest) - len(strings.TrimLeftFunc(s.rest, unicode.IsSpace)))
		if s.comment() == "" {
			return
		}
	}
}

// comment takes one, if it comes next.
func (s *splitter) comment() string {
	switch {
	case strings.HasPrefix(s.rest, "--"), strings.HasPrefix(s.rest, "#!"):
		return s.take(lengthUpTo(s.rest, "\r\n"))
	case strings.HasPrefix(s.rest, "/*"):
		if end := strings.Index(s.rest[2:], "*/"); end >= 0 {
			return s.take(end + 4)
		}
		s.unclosed = true
		return s.take(len(s.rest))
	}
	return ""
}

func lengthUpTo(text, stops string) int {
	if end := strings.IndexAny(text, stops); end >= 0 {
		return end
	}
	return len(text)
}

func (s *splitter) statement() string {
	first := s.rest[:lengthUpTo(s.rest, " \t\r\n;'=(")]
	isAssigned := strings.HasPrefix(strings.TrimLeft(s.rest[len(first):], " \t"), "=")
	endsWithLine := slices.Contains(lineCommands, strings.ToLower(first)) && !isAssigned
	var text strings.Builder
	braces, parentheses, isBlock := 0, 0, false
	for previous := byte(' '); s.rest != ""; {
		b := s.rest[0]
		// In a command, /* and -- may be parts of a path.
		if !endsWithLine || previous == ' ' || previous == '\t' || previous == '\'' {
			if comment := s.comment(); comment != "" {
				text.WriteString(" " + strings.Repeat("\n", strings.Count(comment, "\n")))
				continue
			}
		}
		size := 1
		switch {
		case b == '\'' || b == '`' || b == '"' && endsWithLine:
			var isClosed bool
			size, isClosed = quotedLength(s.rest)
			s.unclosed = s.unclosed || !isClosed
		case b == ';' && braces == 0, endsWithLine && (b == '\n' || b == '\r'):
			s.take(1)
			return text.String()
		case endsWithLine:
		case b == '(':
			parentheses++
		case b == ')':
			parentheses--
		case b == ';':
			isBlock = true
		case b == '{':
			braces++
		case b == '}' && braces > 0:
			if braces--; braces == 0 && isBlock && parentheses == 0 {
				return text.String() + s.take(1)
			}
		}
		previous = b
		text.WriteString(s.take(size))
	}
	s.unclosed = s.unclosed || braces > 0
	return text.String()
}

// quotedLength measures a text that starts with a quote, up to the one that closes it.
func quotedLength(text string) (size int, isClosed bool) {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1, true
		}
	}
	return len(text), false
}
