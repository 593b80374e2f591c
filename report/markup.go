package report

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// markup is content and attributes for an element. A page is built as a tree, which the library
// escapes as it writes, so no text can become a tag. html/template would do the same, but it calls
// methods by name, and the linker must then keep megabytes of methods that nothing uses.
type markup []piece

// A piece is either a node or an attribute.
type piece struct {
	node      *html.Node
	attribute html.Attribute
}

// tag is an element. Its name may be followed by classes, as in "div.loader.gap".
func tag(selector string, content ...markup) markup {
	name, classes, hasClasses := strings.Cut(selector, ".")
	element := &html.Node{Type: html.ElementNode, Data: name}
	when(hasClasses, attr("class", strings.ReplaceAll(classes, ".", " "))).addTo(element)
	group(content...).addTo(element)
	return markup{{node: element}}
}

func (m markup) addTo(parent *html.Node) {
	for _, p := range m {
		if p.node != nil {
			parent.AppendChild(p.node)
		} else {
			parent.Attr = append(parent.Attr, p.attribute)
		}
	}
}

func attr(name, value string) markup {
	return markup{{attribute: html.Attribute{Key: name, Val: Safe(value)}}}
}

// words is text on one line, with what is invisible spelled out.
func words(parts ...string) markup { return verbatim(Safe(strings.Join(parts, ""))) }

// verbatim is text that keeps its control characters.
func verbatim(text string) markup { return markup{{node: &html.Node{Type: html.TextNode, Data: text}}} }

func group(content ...markup) markup { return slices.Concat(content...) }

func when(condition bool, content ...markup) markup {
	if !condition {
		return nil
	}
	return group(content...)
}

func each[T any](items []T, show func(T) markup) markup {
	var all markup
	for _, item := range items {
		all = append(all, show(item)...)
	}
	return all
}
