package classfile

import "slices"

// Stripped writes this class without what cannot affect linking: annotations, the names of
// variables and parameters, and attributes that the JVM does not know. Code and line numbers stay,
// and every constant keeps its index. A module-info class is returned whole.
func (c *Class) Stripped() []byte {
	data := c.Pool.data
	if c.Flags.Has(Module) {
		return data
	}
	s := stripper{class: c, used: make([]bool, 1<<16)}
	r := reader{data: data, at: 8}
	readPool(&r, nil)
	body := slices.Clone(r.bytes(8 + 2*len(c.Interfaces)))
	body = s.members(body, &r, 2) // fields
	body = s.members(body, &r, 2) // methods
	body = s.attributes(body, &r, false)
	if s.damaged {
		return data
	}
	return append(s.appendPool(slices.Clone(data[:10])), body...)
}

// stripper copies the parts of a class that stay, and notes which texts they use.
type stripper struct {
	class   *Class
	used    []bool // by index into the pool
	damaged bool
}

func (s *stripper) use(index uint16) int {
	s.used[index] = true
	return int(index)
}

// members copies a table of fields, methods or record components; only the last have no flags.
func (s *stripper) members(out []byte, r *reader, flagsSize int) []byte {
	n := r.count(6)
	out = appendU16(out, n)
	for range n {
		out = append(out, r.bytes(flagsSize)...)
		out = appendU16(out, s.use(r.u16()), s.use(r.u16()))
		out = s.attributes(out, r, flagsSize == 0)
	}
	return out
}

// attributes copies an attribute table. One that is nested in an attribute nests no others.
func (s *stripper) attributes(out []byte, r *reader, nested bool) []byte {
	var kept [][]byte
	for range r.count(6) {
		name := r.u16()
		content := r.bytes(int(r.u32()))
		if body, keep := s.attribute(s.class.Pool.utf8(int(name)), content, nested); keep {
			kept = append(kept, encodeAttribute(s.use(name), body))
		}
	}
	s.damaged = s.damaged || r.err != nil
	return appendTable(out, kept)
}

func (s *stripper) attribute(name string, content []byte, nested bool) (body []byte, keep bool) {
	r := reader{data: content}
	switch name {
	case "Code":
		if nested {
			return nil, false
		}
		r.bytes(4)
		r.bytes(int(r.u32()))
		r.bytes(8 * r.count(8))
		return s.attributes(slices.Clone(content[:r.at]), &r, true), true
	case "Record":
		if nested {
			return nil, false
		}
		return s.members(nil, &r, 0), true
	case "Signature", "SourceFile":
		s.use(r.u16())
	case "InnerClasses":
		for range r.count(8) {
			r.bytes(4)
			s.use(r.u16())
			r.u16()
		}
	case "ConstantValue", "Exceptions", "LineNumberTable", "StackMapTable", "BootstrapMethods",
		"EnclosingMethod", "NestHost", "NestMembers", "PermittedSubclasses":
	default:
		return nil, false
	}
	return content, true
}

// appendPool copies the constants, with each unused text emptied.
func (s *stripper) appendPool(out []byte) []byte {
	p := &s.class.Pool
	for i := range p.Len() {
		switch p.Tag(i) {
		case TagNameAndType:
			s.used[p.operand(i, 0)], s.used[p.operand(i, 2)] = true, true
		case TagClass, TagString, TagMethodType, TagModule, TagPackage:
			s.used[p.operand(i, 0)] = true
		}
	}
	for i := range p.Len() {
		tag := p.Tag(i)
		size := int(constantSize[tag])
		if tag == TagUTF8 {
			if !s.used[i] {
				out = append(out, byte(TagUTF8), 0, 0)
				continue
			}
			size += p.operand(i, 0)
		}
		out = append(out, p.data[p.offsets[i]:][:size]...)
	}
	return out
}
