package syntax

import (
	"strconv"
	"strings"

	"jarscan/resolve/internal/texts"
)

func (p *parser) adjacentStrings() *Joined {
	var parts []Expr
	for {
		switch t := p.next(); t.kind {
		case stringToken:
			prefix := t.text[:strings.IndexAny(t.text, `"'`)]
			quote := quoteOf(t.text[len(prefix):])
			parts = append(parts, literal(prefix, p.take().text[len(prefix)+len(quote):len(t.text)-len(quote)]))
		case formatStart:
			parts = append(parts, p.formatParts(p.take().text)...)
			p.expectKind(formatEnd)
		default:
			return &Joined{parts}
		}
	}
}

// formatParts reads the texts and fields of an f-string, or of a field's specification.
func (p *parser) formatParts(prefix string) (parts []Expr) {
	defer p.nest()()
	for {
		switch {
		case p.next().kind == formatMiddle:
			parts = append(parts, literal(prefix, p.take().text))
		case p.accept("{"):
			parts = append(parts, p.field(prefix))
		default:
			return parts
		}
	}
}

// field is opaque unless it gives its value's plain text.
func (p *parser) field(prefix string) Expr {
	value := p.expressions()
	isPlain := !p.accept("=")
	if p.accept("!") && p.expectKind(nameToken) != "s" {
		isPlain = false
	}
	parts := []Expr{value}
	if p.accept(":") {
		parts = append(parts, p.formatParts(prefix)...)
	}
	p.expect("}")
	if isPlain && len(parts) == 1 {
		return value
	}
	return &Opaque{parts}
}

// literal works out the escapes in a string's text.
func literal(prefix, text string) *Constant {
	if strings.ContainsAny(prefix, "rR") {
		return &Constant{text}
	}
	var value strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		value.WriteString(before)
		if !found {
			return &Constant{value.String()}
		}
		var escaped string
		escaped, text = unescape(after)
		value.WriteString(escaped)
	}
}

// unescape reads what follows a backslash.
func unescape(text string) (value, rest string) {
	octal := text[:min(3, len(text))]
	octal = octal[:len(octal)-len(strings.TrimLeft(octal, "01234567"))]
	switch {
	case octal != "":
		code, _ := strconv.ParseInt(octal, 8, 32)
		return string(rune(code)), text[len(octal):]
	case strings.HasPrefix(text, "\n"):
		return "", text[1:]
	case texts.HasAnyPrefix(text, `"`, `'`):
		return text[:1], text[1:]
	case strings.HasPrefix(text, "N{"): // a character by its name
		_, rest, _ = strings.Cut(text, "}")
		return texts.Unresolved, rest
	}
	const longest = len("U0010FFFF")
	escape := text[:min(longest, len(text))]
	r, _, tail, err := strconv.UnquoteChar(`\`+escape, 0)
	if err != nil {
		return `\`, text
	}
	return string(r), text[len(escape)-len(tail):]
}
