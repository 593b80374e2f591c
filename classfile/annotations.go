package classfile

// VisibleAnnotation is one that reflection shows (JVMS 4.7.16).
type VisibleAnnotation struct {
	// Type is an internal name.
	Type string
	// IsMarker says that it is written with no values, and Texts are the strings among any that it has.
	IsMarker bool
	Texts    []string
}

// Annotations lists those of the class itself.
func (c *Class) Annotations() []VisibleAnnotation { return c.annotations(c.attributes) }

// MemberAnnotations lists those of one of the class's members.
func (c *Class) MemberAnnotations(m *Member) []VisibleAnnotation { return c.annotations(m.attributes) }

func (c *Class) annotations(table uint32) (all []VisibleAnnotation) {
	body, _ := c.attribute(table, "RuntimeVisibleAnnotations")
	r := annotationReader{reader: body, pool: &c.Pool}
	for range r.count(4) {
		r.texts = nil
		name := ClassOf(c.Pool.utf8(int(r.u16())))
		if elements := r.readElements(0); name != "" {
			all = append(all, VisibleAnnotation{Type: name, IsMarker: elements == 0, Texts: r.texts})
		}
	}
	return all
}

// maxAnnotationDepth bounds the annotations and arrays that lie inside each other.
const maxAnnotationDepth = 32

type annotationReader struct {
	reader
	pool  *Pool
	texts []string
}

func (r *annotationReader) readElements(depth int) (count int) {
	count = r.count(5)
	for range count {
		r.u16() // its name
		r.readValue(depth)
	}
	return count
}

func (r *annotationReader) readValue(depth int) {
	if depth > maxAnnotationDepth {
		r.at = len(r.data)
	}
	switch r.u8() {
	case 's':
		r.texts = append(r.texts, r.pool.utf8(int(r.u16())))
	case 'e':
		r.u32()
	case '@':
		r.u16()
		r.readElements(depth + 1)
	case '[':
		for range r.count(3) {
			r.readValue(depth + 1)
		}
	default:
		r.u16()
	}
}
