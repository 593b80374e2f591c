package classfile

import "strings"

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
		r.readValue(depth, strings.ToLower(r.pool.utf8(int(r.u16()))))
	}
}

func (r *annotationReader) readValue(depth int, element string) {
	if depth > maxAnnotationDepth {
		r.at = len(r.data)
	}
	switch r.u8() {
	case 's':
		isName := element == "value" || element == "aliases" || strings.Contains(element, "name") || strings.Contains(element, "package")
		if text := r.pool.utf8(int(r.u16())); isName {
			r.current.Names = append(r.current.Names, text)
		}
	case 'c':
		if class := ClassOf(r.pool.utf8(int(r.u16()))); class != "" {
			r.current.Classes = append(r.current.Classes, class)
		}
	case 'Z':
		if r.pool.Number(int(r.u16())) != 0 {
			r.current.On = append(r.current.On, element)
		} else {
			r.current.Off = append(r.current.Off, element)
		}
	case 'e':
		r.u32()
	case '@':
		r.u16()
		r.readElements(depth + 1)
	case '[':
		for range r.count(3) {
			r.readValue(depth+1, element)
		}
	default:
		r.u16()
	}
}
