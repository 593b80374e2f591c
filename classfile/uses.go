package classfile

import (
	"encoding/binary"
)

// Use is a constant that code makes the JVM resolve.
type Use struct {
	// Op is the instruction. A catch type counts as [Athrow], and a method handle as the
	// instruction that it behaves as.
	Op    Opcode
	Index uint16
	// Offset is the instruction's place in the method's bytes; for a catch type, the handler's.
	Offset uint16
}

// EachUse visits the classes, members and call sites that each method's code refers to. It is much
// cheaper than [Class.Code] and checks nothing: it leaves a method at the first damage.
func (c *Class) EachUse(visit func(method *Member, use Use)) {
	s := useScanner{class: c, visit: visit}
	for i := range c.Methods {
		s.method = &c.Methods[i]
		if r, found := c.attribute(s.method.attributes, "Code"); found {
			r.u32() // max_stack and max_locals
			s.scanCode(r.bytes(int(r.u32())))
			s.scanHandlers(&r)
		}
	}
}

type useScanner struct {
	class      *Class
	method     *Member
	bootstraps []Bootstrap
	visit      func(*Member, Use)
}

// instructionSizes has a digit for each opcode: its size, or 0 where the operands decide.
const instructionSizes = "11111111111111112323322222111111" + "11111111111111111111112222211111" +
	"11111111111111111111111111111111" + "11111111111111111111111111111111" +
	"11113111111111111111111113333333" + "33333333320011111133333335532311" + "3311043355"

func (s *useScanner) scanCode(code []byte) {
	for at := 0; at < len(code) && int(code[at]) < len(instructionSizes); {
		op := Opcode(code[at])
		size := int(instructionSizes[code[at]] - '0')
		if size == 0 {
			r := reader{data: code, at: at}
			new(Code).readInstruction(&r, 0)
			size = r.at - at
		}
		switch {
		case size == 1 || at+size > len(code):
		case op == Ldc:
			s.loadConstant(int(code[at+1]), at)
		case op == opLdcW:
			s.loadConstant(int(binary.BigEndian.Uint16(code[at+1:])), at)
		case op == Invokedynamic:
			s.linkCallSite(int(binary.BigEndian.Uint16(code[at+1:])), at)
		case op >= Getstatic && op <= New, op == Anewarray, op == Checkcast, op == Instanceof, op == Multianewarray:
			s.use(op, int(binary.BigEndian.Uint16(code[at+1:])), at)
		}
		at += size
	}
}

func (s *useScanner) use(op Opcode, index, offset int) {
	s.visit(s.method, Use{Op: op, Index: uint16(index), Offset: uint16(offset)})
}

func (s *useScanner) loadConstant(index, offset int) {
	pool := &s.class.Pool
	if pool.Tag(index) == TagClass {
		s.use(Ldc, index, offset)
	} else if op, member := pool.MethodHandle(index); op == New {
		s.use(Invokespecial, member, offset)
	} else if op != Nop {
		s.use(op, member, offset)
	}
}

func (s *useScanner) linkCallSite(index, offset int) {
	if s.bootstraps == nil {
		s.bootstraps = s.class.Bootstraps()
	}
	s.use(Invokedynamic, index, offset)
	if number, _, _ := s.class.Pool.Dynamic(index); number < len(s.bootstraps) {
		s.loadConstant(s.bootstraps[number].Handle, offset)
		for _, argument := range s.bootstraps[number].Arguments {
			s.loadConstant(argument, offset)
		}
	}
}

func (s *useScanner) scanHandlers(r *reader) {
	for range r.count(8) {
		r.u32() // the range that it covers
		if target, catches := int(r.u16()), int(r.u16()); catches != 0 {
			s.use(Athrow, catches, target)
		}
	}
}
