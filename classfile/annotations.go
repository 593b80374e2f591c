package classfile

import (
	"iter"
	"strconv"
	"strings"
)

// VisibleAnnotation is one that reflection shows (JVMS 4.7.16).
type VisibleAnnotation struct {
	// Type is an internal name.
	Type string
	// Names are the strings that it is given as its value, or for an element such as name, aliases or basePackages.
	Names []string
	// Classes are the internal names of the class literals among its values.
	Classes []string
	// On and Off are the elements that it sets to true and to false, in lower case.
	On, Off []string
}

// Annotations lists those of the class itself.
func (c *Class) Annotations() []VisibleAnnotation { return c.annotations(c.attributes) }

// MemberAnnotations lists those of one of the class's members.
func (c *Class) MemberAnnotations(m *Member) []VisibleAnnotation { return c.annotations(m.attributes) }

// AnnotationElements gives the type of each annotation on a member, or on the class if m is nil, with the elements
// that it sets. An element has the text of each string, int, boolean, class name or enum constant in it.
func (c *Class) AnnotationElements(m *Member) iter.Seq2[string, map[string][]string] {
	table := c.attributes
	if m != nil {
		table = m.attributes
	}
	return func(yield func(string, map[string][]string) bool) {
		c.readAnnotations(table, true, func(r *annotationReader) bool { return yield(r.current.Type, r.elements) })
	}
}

func (c *Class) annotations(table uint32) (all []VisibleAnnotation) {
	c.readAnnotations(table, false, func(r *annotationReader) bool {
		all = append(all, r.current)
		return true
	})
	return all
}

func (c *Class) readAnnotations(table uint32, withElements bool, visit func(*annotationReader) bool) {
	body, _ := c.attribute(table, "RuntimeVisibleAnnotations")
	r := annotationReader{reader: body, pool: &c.Pool}
	for range r.count(4) {
		r.current = VisibleAnnotation{Type: ClassOf(c.Pool.utf8(int(r.u16())))}
		if withElements {
			r.elements = map[string][]string{}
		}
		if r.readElements(0); r.current.Type != "" && !visit(&r) {
			return
		}
	}
}

// maxAnnotationDepth bounds the annotations and arrays that lie inside each other.
const maxAnnotationDepth = 32

type annotationReader struct {
	reader
	pool     *Pool
	current  VisibleAnnotation
	elements map[string][]string // nil unless they are wanted
}

func (r *annotationReader) keep(element, text string) {
	if r.elements != nil {
		r.elements[element] = append(r.elements[element], text)
	}
}

func (r *annotationReader) readElements(depth int) {
	for range r.count(5) {
		r.readValue(depth, r.pool.utf8(int(r.u16())))
	}
}

func (r *annotationReader) readValue(depth int, name string) {
	element := strings.ToLower(name)
	if depth > maxAnnotationDepth {
		r.at = len(r.data)
	}
	switch r.u8() {
	case 's':
		isName := element == "value" || element == "aliases" || strings.Contains(element, "name") || strings.Contains(element, "package")
		text := r.pool.utf8(int(r.u16()))
		if r.keep(name, text); isName {
			r.current.Names = append(r.current.Names, text)
		}
	case 'c':
		class := ClassOf(r.pool.utf8(int(r.u16())))
		if r.keep(name, class); class != "" {
			r.current.Classes = append(r.current.Classes, class)
		}
	case 'Z':
		isOn := r.pool.Number(int(r.u16())) != 0
		if r.keep(name, strconv.FormatBool(isOn)); isOn {
			r.current.On = append(r.current.On, element)
		} else {
			r.current.Off = append(r.current.Off, element)
		}
	case 'I':
		r.keep(name, strconv.FormatInt(r.pool.Number(int(r.u16())), 10))
	case 'e':
		r.u16()
		r.keep(name, r.pool.utf8(int(r.u16())))
	case '@':
		r.u16()
		r.readElements(depth + 1)
	case '[':
		for range r.count(3) {
			r.readValue(depth+1, name)
		}
	default:
		r.u16()
	}
}
