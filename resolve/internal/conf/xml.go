package conf

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"jarscan/resolve/internal/strictxml"
	"jarscan/resolve/internal/texts"
)

// ErrMalformed is the cause of the error for a resource that Hadoop cannot load either.
var ErrMalformed = errors.New("Hadoop cannot load this file") //nolint:staticcheck // it starts with a name

// resource reads one XML file.
type resource struct {
	*loader
	name    string
	decoder *strictxml.Decoder
	// references is the most references to entities that the file can hold.
	references int
	// external says that the file declares an external entity, or one that refers to another.
	external bool
}

func (l *loader) parse(name string, data []byte) error {
	text, err := decode(name, string(data))
	if err != nil {
		return err
	}
	r := &resource{loader: l, name: name, decoder: strictxml.NewDecoder(text), references: strings.Count(text, "&")}
	return r.document()
}

func (r *resource) line() int {
	line, _ := r.decoder.InputPos()
	return line
}

func (r *resource) malformed(problem string) error { return malformed(r.name, r.line(), problem) }

func malformed(name string, line int, problem string) error {
	return fmt.Errorf("%s:%d: %w: %s", name, line, ErrMalformed, problem)
}

// token returns nil at the end of the file.
func (r *resource) token() (xml.Token, error) {
	token, err := r.decoder.Token()
	if err == nil || errors.Is(err, io.EOF) {
		return token, nil
	}
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !isSyntax:
		return nil, fmt.Errorf("%s: %w", r.name, err)
	case !strings.Contains(syntax.Msg, "entity"):
		return nil, r.malformed(syntax.Msg)
	case r.external:
		return nil, fmt.Errorf("%s:%d: jarscan does not fetch external entities or expand nested ones; use xi:include", r.name, r.line())
	default: // the decoder's message would quote the value, which may be a password
		return nil, r.malformed("an & that starts no entity; write &amp;")
	}
}

func (r *resource) document() error {
	for hasRoot := false; ; {
		token, err := r.token()
		switch token := token.(type) {
		case nil:
			if err == nil && !hasRoot {
				return r.malformed("it has no <configuration> element")
			}
			return err
		case xml.Directive:
			if err := r.declareEntities(string(token)); err != nil {
				return err
			}
		case xml.StartElement:
			hasRoot = true
			if err := r.element(token); err != nil {
				return err
			}
		}
	}
}

// declareEntities accepts only entities whose value is plain text. To stop a file that expands hugely,
// it counts every & in the file as a use of the longest entity, before any is expanded.
func (r *resource) declareEntities(doctype string) error {
	if len(doctype) > maxDoctype || r.decoder.Entity != nil {
		return fmt.Errorf("%s: jarscan reads one DOCTYPE of at most %d KiB", r.name, maxDoctype>>10)
	}
	r.decoder.Entity = map[string]string{}
	declaration := regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+(?:"([^"&<]*)"|'([^'&<]*)')`)
	matches := declaration.FindAllStringSubmatch(doctype, -1)
	longest := 0
	for _, match := range matches {
		r.decoder.Entity[match[1]] = match[2] + match[3]
		longest = max(longest, len(match[2]+match[3]))
	}
	r.external = len(matches) < strings.Count(doctype, "<!ENTITY")
	return r.countBytes(r.name, int64(longest)*int64(r.references))
}

// content reads to the end of the current element, handing each child element to visit, which
// must read it to its end. It returns the element's own text.
func (r *resource) content(visit func(xml.StartElement) error) (string, error) {
	if r.depth++; r.depth > maxDepth {
		return "", fmt.Errorf("%s:%d: elements and includes nest over %d deep", r.name, r.line(), maxDepth)
	}
	defer func() { r.depth-- }()
	var text []byte
	for {
		token, err := r.token()
		switch token := token.(type) {
		case nil, xml.EndElement:
			return string(text), err
		case xml.CharData:
			text = append(text, token...)
		case xml.StartElement:
			if err := visit(token); err != nil {
				return "", err
			}
		}
	}
}

func (r *resource) skip(xml.StartElement) error {
	_, err := r.content(r.skip)
	return err
}

func (r *resource) element(start xml.StartElement) error {
	switch start.Name.Local {
	case "property":
		return r.property(start)
	case "include":
		return r.include(start)
	default:
		_, err := r.content(r.element)
		return err
	}
}

func (r *resource) property(start xml.StartElement) error {
	p := Property{Origin: Origin{r.name, r.line()}}
	set := func(field, text string) {
		switch {
		case text == "":
		case field == "name":
			p.Key = texts.Trim(text)
		case field == "value":
			p.Value = text
		case field == "final":
			p.Final = text == "true"
		}
	}
	for _, attribute := range start.Attr {
		set(attribute.Name.Local, attribute.Value)
	}
	_, err := r.content(func(field xml.StartElement) error {
		if field.Name.Local == "property" {
			return r.property(field)
		}
		text, err := r.content(r.skip)
		set(field.Name.Local, text)
		return err
	})
	if p.Key != "" {
		r.properties = append(r.properties, p)
	}
	return err
}
