package classfile

import (
	"encoding/binary"
	"slices"
	"unicode/utf16"
)

// Facts writes a class file that declares what this one does, and has no code: the header, the
// members that keep accepts with their flags, descriptors and exceptions, and the class's generic
// signature, nest, permitted subclasses and nesting. A module-info class is returned whole.
func (c *Class) Facts(keep func(*Member) bool) []byte {
	if c.Flags.Has(Module) {
		return c.Pool.data
	}
	p := &poolWriter{indexes: map[constant]int{}}
	body := appendU16(nil, int(c.Flags), p.class(c.Name), p.class(c.Super))
	body = append(body, p.classes(c.Interfaces)...)
	body = c.appendMemberFacts(body, p, c.Fields, keep)
	body = c.appendMemberFacts(body, p, c.Methods, keep)
	body = appendTable(body, c.attributeFacts(p))

	head := binary.BigEndian.AppendUint32(nil, magic)
	head = appendU16(head, int(c.Minor), int(c.Major), len(p.indexes)+1)
	return slices.Concat(head, p.data, body)
}

func (c *Class) appendMemberFacts(out []byte, p *poolWriter, members []Member, keep func(*Member) bool) []byte {
	var rows [][]byte
	for i := range members {
		m := &members[i]
		if !keep(m) {
			continue
		}
		row := appendU16(nil, int(m.Flags), p.utf8(m.Name), p.utf8(m.Descriptor))
		var attributes [][]byte
		if throws := c.Throws(m); len(throws) > 0 {
			attributes = append(attributes, p.attribute("Exceptions", p.classes(throws)))
		}
		rows = append(rows, appendTable(row, attributes))
	}
	return appendTable(out, rows)
}

func (c *Class) attributeFacts(p *poolWriter) [][]byte {
	var attributes [][]byte
	if signature := c.Signature(); signature != "" {
		attributes = append(attributes, p.attribute("Signature", appendU16(nil, p.utf8(signature))))
	}
	if host := c.NestHost(); host != "" {
		attributes = append(attributes, p.attribute("NestHost", appendU16(nil, p.class(host))))
	}
	for _, name := range []string{"NestMembers", "PermittedSubclasses"} {
		if classes := c.classList(c.attributes, name); classes != nil {
			attributes = append(attributes, p.attribute(name, p.classes(classes)))
		}
	}
	var nested [][]byte
	for _, row := range c.InnerClasses() {
		if row.Name == c.Name || row.Outer == c.Name {
			nested = append(nested,
				appendU16(nil, p.class(row.Name), p.class(row.Outer), p.utf8(row.SimpleName), int(row.Flags)))
		}
	}
	if nested != nil {
		attributes = append(attributes, p.attribute("InnerClasses", appendTable(nil, nested)))
	}
	return attributes
}

// poolWriter builds a constant pool. The index of an empty text is zero, which means "none".
type poolWriter struct {
	data    []byte
	indexes map[constant]int
}

type constant struct {
	tag  Tag
	text string
}

func (p *poolWriter) utf8(text string) int {
	return p.intern(constant{TagUTF8, text}, func() []byte {
		encoded := encodeModifiedUTF8(text)
		return append(appendU16(nil, len(encoded)), encoded...)
	})
}

func (p *poolWriter) class(name string) int {
	return p.intern(constant{TagClass, name}, func() []byte { return appendU16(nil, p.utf8(name)) })
}

func (p *poolWriter) intern(c constant, encode func() []byte) int {
	if _, found := p.indexes[c]; !found && c.text != "" {
		operands := encode()
		p.data = append(append(p.data, byte(c.tag)), operands...)
		p.indexes[c] = len(p.indexes) + 1
	}
	return p.indexes[c]
}

func (p *poolWriter) classes(names []string) []byte {
	list := appendU16(nil, len(names))
	for _, name := range names {
		list = appendU16(list, p.class(name))
	}
	return list
}

func (p *poolWriter) attribute(name string, body []byte) []byte {
	return encodeAttribute(p.utf8(name), body)
}

func encodeAttribute(name int, body []byte) []byte {
	return append(binary.BigEndian.AppendUint32(appendU16(nil, name), uint32(len(body))), body...)
}

func appendTable(out []byte, rows [][]byte) []byte {
	out = appendU16(out, len(rows))
	for _, row := range rows {
		out = append(out, row...)
	}
	return out
}

func appendU16(out []byte, values ...int) []byte {
	for _, v := range values {
		out = binary.BigEndian.AppendUint16(out, uint16(v))
	}
	return out
}

func encodeModifiedUTF8(text string) []byte {
	out := make([]byte, 0, len(text))
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit != 0 && unit < 0x80:
			out = append(out, byte(unit))
		case unit < 0x800:
			out = append(out, 0xC0|byte(unit>>6), 0x80|byte(unit&0x3F))
		default:
			out = append(out, 0xE0|byte(unit>>12), 0x80|byte(unit>>6&0x3F), 0x80|byte(unit&0x3F))
		}
	}
	return out
}
