package document

import (
	"encoding/xml"
	"slices"

	"jarscan/resolve/internal/conf"
)

// Node is an XML element. Its methods take a nil Node for one that is empty.
type Node struct {
	// Name has no prefix; Space is the namespace that the prefix stood for.
	Name, Space string
	// Attrs leaves out namespace declarations.
	Attrs    []xml.Attr
	Children []*Node
	// Text is the element's own text, without comments and the blanks around it.
	Text string
	// CDATA says that some of the text was in a CDATA section.
	CDATA bool
	// Pieces counts the stretches of text that are not blank, and the comments.
	Pieces int
	// Padded says that blanks were taken off the text.
	Padded bool
	Origin conf.Origin
}

// Child returns the first child of that name, or nil.
func (n *Node) Child(name string) *Node {
	if n != nil {
		for _, child := range n.Children {
			if child.Name == name {
				return child
			}
		}
	}
	return nil
}

// All returns the children that have one of these names, in document order.
func (n *Node) All(names ...string) []*Node {
	if n == nil {
		return nil
	}
	var found []*Node
	for _, child := range n.Children {
		if slices.Contains(names, child.Name) {
			found = append(found, child)
		}
	}
	return found
}

// Value is the text of the first child of that name.
func (n *Node) Value(name string) string {
	if child := n.Child(name); child != nil {
		return child.Text
	}
	return ""
}

// Attr is the value of an attribute that has no namespace.
func (n *Node) Attr(name string) string {
	if n != nil {
		for _, attr := range n.Attrs {
			if attr.Name == (xml.Name{Local: name}) {
				return attr.Value
			}
		}
	}
	return ""
}

// Properties reads the <property> children, each with the line of its value.
func (n *Node) Properties() []conf.Property {
	var properties []conf.Property
	for _, child := range n.All("property") {
		p := conf.Property{Key: child.Value("name"), Origin: child.Origin}
		if value := child.Child("value"); value != nil {
			p.Value = value.Text
			p.Origin = value.Origin
		}
		properties = append(properties, p)
	}
	return properties
}
