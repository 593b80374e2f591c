// Package document reads the files of an Oozie application, and remembers the line of everything
// in them: [ParseXML] for workflows, coordinators and bundles, [ParseProperties] for job.properties.
//
// Both read as Oozie does: as UTF-8, whatever a file declares. No entity is ever expanded or
// fetched, and no error quotes a value.
package document

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/strictxml"
	"jarscan/resolve/internal/texts"
)

// maxDepth is how deep elements may nest. Oozie's own schemas need about ten levels.
const maxDepth = 200

const noDoctype = "Oozie allows no DOCTYPE, and so no entities"

// SyntaxError is a flaw for which Oozie refuses a file.
type SyntaxError struct {
	Origin    conf.Origin
	Complaint string
}

func (e *SyntaxError) Error() string { return e.Origin.String() + ": " + e.Complaint }

// ParseXML reads a definition, and returns its root. An error is a [*SyntaxError].
func ParseXML(file, text string) (*Node, error) {
	if err := checkText(file, text); err != nil {
		return nil, err
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	p := &parser{file: file, decoder: strictxml.NewDecoder(text)}
	var top Node
	if err := p.content(&top, 0); err != nil {
		return nil, err
	}
	if len(top.Children) == 0 {
		return nil, p.fail("it holds no XML element")
	}
	return top.Children[0], nil
}

type parser struct {
	file    string
	decoder *strictxml.Decoder
}

func (p *parser) here() conf.Origin {
	line, _ := p.decoder.InputPos()
	return conf.Origin{File: p.file, Line: line}
}

func (p *parser) fail(complaint string) error { return &SyntaxError{p.here(), complaint} }

// content reads up to the end of an element, or at depth 0, of the file.
func (p *parser) content(n *Node, depth int) error {
	var text []byte
	for {
		origin := p.here()
		isCDATA := p.decoder.AtCDATA()
		token, err := p.decoder.Token()
		switch token := token.(type) {
		case nil, xml.EndElement:
			n.Text = texts.Trim(string(text))
			n.Padded = len(n.Text) < len(text)
			return p.explain(err)
		case xml.CharData:
			text = append(text, token...)
			n.Pieces += min(len(texts.Trim(string(token))), 1)
			n.CDATA = n.CDATA || isCDATA
		case xml.Comment:
			n.Pieces++
		case xml.Directive:
			return &SyntaxError{origin, noDoctype}
		case xml.StartElement:
			if err := p.element(n, token, origin, depth+1); err != nil {
				return err
			}
		}
	}
}

func (p *parser) element(parent *Node, start xml.StartElement, origin conf.Origin, depth int) error {
	if depth > maxDepth {
		return p.fail(fmt.Sprintf("elements nest over %d deep", maxDepth))
	}
	n := &Node{Name: start.Name.Local, Space: start.Name.Space, Origin: origin}
	n.Attrs = slices.DeleteFunc(start.Attr, strictxml.IsNamespace)
	parent.Children = append(parent.Children, n)
	return p.content(n, depth)
}

func (p *parser) explain(err error) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return nil
	case !isSyntax:
		return p.fail(err.Error())
	case strings.Contains(syntax.Msg, "entity"): // the decoder would quote the value, which may be a password
		return p.fail("an & starts no entity; write &amp;")
	}
	return p.fail(syntax.Msg)
}
