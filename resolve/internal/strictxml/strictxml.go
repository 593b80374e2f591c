// Package strictxml is encoding/xml with the further rules of XML that Java's parsers enforce.
package strictxml

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"jarscan/resolve/internal/texts"
)

const xmlNamespace = "http://www.w3.org/XML/1998/namespace"

// declaration matches a whole XML declaration. Its groups are the version and the encoding, each with its quotes.
var declaration = texts.LazyPattern(`^<\?xml\s+version` + quoted(`1\.[01]`) + `(?:\s+encoding` + quoted(`[A-Za-z][\w.-]*`) + `)?` +
	`(?:\s+standalone` + quoted(`(?:yes|no)`) + `)?\s*\?>`)

func quoted(value string) string { return `\s*=\s*("` + value + `"|'` + value + `')` }

// DeclaredEncoding is the name that a document's declaration gives, or empty.
func DeclaredEncoding(text string) string {
	if match := declaration().FindStringSubmatch(text); match != nil {
		return strings.Trim(match[2], `"'`)
	}
	return ""
}

// Decoder reads a document that has been decoded to UTF-8, whatever it declares.
type Decoder struct {
	*xml.Decoder
	text       string
	depth      int
	rooted     bool
	namespaces map[string]bool
}

// NewDecoder starts at the beginning of text.
func NewDecoder(text string) *Decoder {
	// Go's decoder would refuse XML 1.1, and a declaration has no other use here.
	if found := declaration().FindString(text); found != "" {
		text = " " + strings.Repeat("\n", strings.Count(found, "\n")) + text[len(found):]
	}
	namespaces := map[string]bool{"": true, "xmlns": true, xmlNamespace: true}
	return &Decoder{Decoder: xml.NewDecoder(strings.NewReader(text)), text: text, namespaces: namespaces}
}

// Token is [xml.Decoder.Token]. A broken rule is an [*xml.SyntaxError].
func (d *Decoder) Token() (xml.Token, error) {
	start := d.InputOffset()
	if complaint := complaintAboutDeclaration(d.text[start:], start); complaint != "" {
		return nil, d.fail(complaint)
	}
	token, err := d.Decoder.Token()
	if err != nil {
		return nil, err
	}
	if complaint := d.check(token, d.text[start:d.InputOffset()]); complaint != "" {
		return nil, d.fail(complaint)
	}
	return token, nil
}

func (d *Decoder) fail(complaint string) error {
	line, _ := d.InputPos()
	return &xml.SyntaxError{Msg: complaint, Line: line}
}

// AtCDATA reports whether the next token is a CDATA section.
func (d *Decoder) AtCDATA() bool { return strings.HasPrefix(d.text[d.InputOffset():], "<![CDATA[") }

// complaintAboutDeclaration refuses what looks like one, since [NewDecoder] has taken off the one that is sound.
func complaintAboutDeclaration(rest string, offset int64) string {
	const opening = "<?xml"
	switch {
	case len(rest) <= len(opening) || !strings.EqualFold(rest[:len(opening)], opening) || !strings.ContainsRune(" \t\r\n?", rune(rest[len(opening)])):
		return ""
	case offset > 0:
		return "<?xml must be the very first thing in the file"
	}
	return `its declaration is not of the form <?xml version="1.0" encoding="UTF-8"?>`
}

func (d *Decoder) check(token xml.Token, written string) (complaint string) {
	switch token := token.(type) {
	case xml.StartElement:
		return d.checkStart(token, written)
	case xml.EndElement:
		d.depth--
	case xml.CharData:
		if d.depth == 0 && strings.Trim(written, " \t\r\n") != "" {
			return "there is text outside the root element"
		}
	case xml.Directive:
		if d.rooted || !bytes.HasPrefix(token, []byte("DOCTYPE")) {
			return "<! starts neither a comment nor, before the root element, a DOCTYPE"
		}
		return checkCharacters(written)
	default:
		return checkCharacters(written)
	}
	return ""
}

// checkCharacters does for a comment and the like what Go's decoder does for text alone.
func checkCharacters(text string) (complaint string) {
	for _, r := range text {
		if r < ' ' && !strings.ContainsRune("\t\r\n", r) || r == 0xFFFE || r == 0xFFFF {
			return fmt.Sprintf("illegal character code %U", r)
		}
	}
	return ""
}

func (d *Decoder) checkStart(start xml.StartElement, written string) (complaint string) {
	if d.depth == 0 && d.rooted {
		return "there is an element after the root element"
	}
	d.depth++
	d.rooted = true
	tag := "<" + start.Name.Local + ">"
	if !attributesStandApart(written) {
		return tag + " has no blank between two of its attributes"
	}
	names := []xml.Name{start.Name}
	seen := map[xml.Name]bool{}
	for _, attr := range start.Attr {
		if seen[attr.Name] {
			return tag + " has the attribute " + attr.Name.Local + " twice"
		}
		seen[attr.Name] = true
		names = append(names, attr.Name)
		if IsNamespace(attr) {
			d.namespaces[attr.Value] = true
		}
	}
	for _, name := range names {
		if !d.namespaces[name.Space] { // Go's decoder leaves such a prefix in the place of its namespace
			return tag + " uses the prefix " + name.Space + ", which no xmlns:" + name.Space + " declares"
		}
	}
	return ""
}

// IsNamespace reports whether an attribute declares one.
func IsNamespace(attr xml.Attr) bool {
	return attr.Name.Space == "xmlns" || attr.Name == xml.Name{Local: "xmlns"}
}

func attributesStandApart(tag string) bool {
	for at := strings.IndexAny(tag, `"'`); at >= 0; at = strings.IndexAny(tag, `"'`) {
		_, tag, _ = strings.Cut(tag[at+1:], tag[at:at+1])
		if tag != "" && !strings.ContainsAny(tag[:1], " \t\r\n/>") {
			return false
		}
	}
	return true
}
