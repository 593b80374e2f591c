package classfile

import "strings"

// VisibleAnnotation is one that reflection shows (JVMS 4.7.16).
type VisibleAnnotation struct {
	// Type is an internal name.
	Type string
	// Names are the strings that it is given as its value, or for an element such as name or aliases.
	Names []string
	// Classes are the internal names of the class literals among its values.
	Classes []string
}

// Annotations lists those of the class itself.
func (c *Class) Annotations() []VisibleAnnotation { return c.annotations(c.attributes) }

// MemberAnnotations lists those of one of the class's members.
func (c *Class) MemberAnnotations(m *Member) []VisibleAnnotation { return c.annotations(m.attributes) }

func (c *Class) annotations(table uint32) (all []VisibleAnnotation) {
	body, _ := c.attribute(table, "RuntimeVisibleAnnotations")
	r := annotationReader{reader: body, pool: &c.Pool}
	for range r.count(4) {
		r.current = VisibleAnnotation{Type: ClassOf(c.Pool.utf8(int(r.u16())))}
		if r.readElements(0); r.current.Type != "" {
			all = append(all, r.current)
		}
	}
	return all
}

// maxAnnotationDepth bounds the annotations and arrays that lie inside each other.
const maxAnnotationDepth = 32

type annotationReader struct {
	reader
	pool    *Pool
	current VisibleAnnotation
}

func (r *annotationReader) readElements(depth int) {
	for range r.count(5) {
		element := strings.ToLower(r.pool.utf8(int(r.u16())))
		r.readValue(depth, element == "value" || element == "aliases" || strings.Contains(element, "name"))
	}
}

func (r *annotationReader) readValue(depth int, isName bool) {
	if depth > maxAnnotationDepth {
		r.at = len(r.data)
	}
	switch r.u8() {
	case 's':
		if text := r.pool.utf8(int(r.u16())); isName {
			r.current.Names = append(r.current.Names, text)
		}
	case 'c':
		if class := ClassOf(r.pool.utf8(int(r.u16()))); class != "" {
			r.current.Classes = append(r.current.Classes, class)
		}
	case 'e':
		r.u32()
	case '@':
		r.u16()
		r.readElements(depth + 1)
	case '[':
		for range r.count(3) {
			r.readValue(depth+1, isName)
		}
	default:
		r.u16()
	}
}
