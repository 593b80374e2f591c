package classfile

import (
	"encoding/binary"
	"slices"
)

// Facts writes a class file that declares what this one does, and has no code: the header, the
// members that keep accepts with their flags, descriptors and exceptions, and the class's generic
// signature, nest, permitted subclasses and outer class. A module-info class is returned whole.
func (c *Class) Facts(keep func(*Member) bool) []byte { return c.facts(keep, c.Signature()) }

// ErasedFacts is [Class.Facts] without the generic signature, which linking does not read.
func (c *Class) ErasedFacts(keep func(*Member) bool) []byte { return c.facts(keep, "") }

func (c *Class) facts(keep func(*Member) bool, signature string) []byte {
	if c.Flags.Has(Module) {
		return c.Pool.data
	}
	p := &poolWriter{indexes: map[constant]int{}}
	body := appendU16(nil, int(c.Flags), p.class(c.Name), p.class(c.Super))
	body = append(body, p.classes(c.Interfaces)...)
	body = c.appendMemberFacts(body, p, c.Fields, keep)
	body = c.appendMemberFacts(body, p, c.Methods, keep)
	body = appendTable(body, c.attributeFacts(p, signature))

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

func (c *Class) attributeFacts(p *poolWriter, signature string) [][]byte {
	var attributes [][]byte
	if signature != "" {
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
	for _, row := range c.InnerClasses() {
		if row.Name == c.Name {
			own := appendU16(nil, p.class(row.Name), p.class(row.Outer), p.utf8(row.SimpleName), int(row.Flags))
			return append(attributes, p.attribute("InnerClasses", appendTable(nil, [][]byte{own})))
		}
	}
	return attributes
}
