package sqltext

import (
	"strings"

	"jarscan/resolve/internal/texts"
)

// A cursor is a place in a statement. A copy of one looks ahead.
type cursor struct {
	lexer
	// head is the token that is next to be taken.
	head token
}

func newCursor(text string) cursor {
	c := cursor{lexer: lexer{text: text}}
	c.take()
	return c
}

func (c *cursor) take() token {
	taken := c.head
	c.head = c.next()
	return taken
}

func (c *cursor) isAtEnd() bool { return c.head.kind == endOfText }

// second is the token after the head.
func (c *cursor) second() token {
	ahead := c.lexer
	return ahead.next()
}

// accept takes some keywords or symbols, if they all come next.
func (c *cursor) accept(phrase string) bool {
	ahead := *c
	for keyword := range strings.FieldsSeq(phrase) {
		if !ahead.head.is(keyword) {
			return false
		}
		ahead.take()
	}
	*c = ahead
	return true
}

// acceptAny takes one of some keywords.
func (c *cursor) acceptAny(keywords string) bool {
	found := c.head.isAny(keywords)
	if found {
		c.take()
	}
	return found
}

// rest takes the remaining text as it is written, without the semicolons that end it.
func (c *cursor) rest() string {
	text := strings.TrimRightFunc(c.text[c.head.start:], func(r rune) bool { return r == ';' || isBlank(r) })
	c.at = len(c.text)
	c.take()
	return text
}

// dotted takes a name with dots. It is empty if none comes next.
func (c *cursor) dotted() (name Name) {
	for c.head.isName() {
		name = append(name, c.take().text)
		if !c.head.is(".") || !c.second().isName() {
			break
		}
		c.take()
	}
	return name
}

// name is [cursor.dotted] for the places where IDENTIFIER('a.b') may stand.
func (c *cursor) name() Name {
	if !c.accept("IDENTIFIER (") {
		return c.dotted()
	}
	inner := newCursor(c.value())
	c.skipToClose()
	return inner.dotted()
}

// isAtString also holds for a computed part, which may bring its own quotes.
func (c *cursor) isAtString() bool {
	return c.head.kind == literal || c.head.kind == word && c.head.text == texts.Unresolved
}

// string takes strings that stand side by side, which SQL joins. It is empty if none comes next.
func (c *cursor) string() string {
	if c.isAtString() && c.head.kind == word {
		return c.take().text
	}
	var joined strings.Builder
	for c.head.kind == literal {
		joined.WriteString(c.take().text)
	}
	return joined.String()
}

// value takes an expression up to a comma or a closing parenthesis. It is unresolved unless it is a constant.
func (c *cursor) value() string {
	value := c.string()
	if value == "" && c.head.kind == word && (c.head.isAny("TRUE FALSE") || isNumber(c.head)) {
		value = c.dotted().String()
	}
	if !c.isAtEnd() && !c.head.isAny(", )") {
		value += texts.Unresolved
	}
	for !c.isAtEnd() && !c.head.isAny(", )") {
		c.skip()
	}
	return value
}

func isNumber(t token) bool { return t.kind == word && strings.Trim(t.text, "0123456789") == "" }

// skip takes a token, or all that is in parentheses.
func (c *cursor) skip() {
	if c.take().is("(") {
		c.skipToClose()
	}
}

// skipToClose takes the rest of what is in parentheses.
func (c *cursor) skipToClose() {
	for depth := 1; depth > 0 && !c.isAtEnd(); {
		if t := c.take(); t.is("(") {
			depth++
		} else if t.is(")") {
			depth--
		}
	}
}
