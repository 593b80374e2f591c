package classfile

import (
	"slices"
	"sort"
)

// Code is a decoded method body. Positions in it are indexes into Instructions.
type Code struct {
	MaxStack, MaxLocals int
	Instructions        []Instruction
	Switches            [][]Case // indexed by a Switch instruction's B
	Handlers            []Handler

	class      *Class
	attributes uint32
}

// Instruction is one decoded instruction.
type Instruction struct {
	Op     Opcode
	Offset uint16 // in the method's bytes
	// A is the constant's value, the local variable, the index into the pool, the type of a
	// primitive array, or the jump's target; for a Switch, the default target.
	A int32
	// B is the increment of Iinc, the dimensions of Multianewarray, or a Switch's table.
	B int32
}

// Case is one arm of a switch.
type Case struct{ Value, Target int32 }

// Handler is one row of the exception table. It covers instructions from Start up to, not
// including, End.
type Handler struct {
	Start, End, Target int32
	Catches            string // empty for finally
}

// HasCode reports whether a method has a body.
func (c *Class) HasCode(method *Member) bool {
	_, found := c.attribute(method.attributes, "Code")
	return found
}

// Code decodes a method's body, anew on each call. It is nil for a method that has none.
// Every target in the result is an instruction, and the last one does not fall through.
func (c *Class) Code(method *Member) (*Code, error) { return c.CodeInto(method, &Code{}) }

// CodeInto is [Class.Code] for a pass over many methods: it reuses the memory of code, and returns it.
func (c *Class) CodeInto(method *Member, code *Code) (*Code, error) {
	r, found := c.attribute(method.attributes, "Code")
	if !found {
		return nil, nil
	}
	*code = Code{class: c, MaxStack: int(r.u16()), MaxLocals: int(r.u16()), Instructions: code.Instructions[:0]}
	length := int(r.u32())
	r.bytes(length)
	if length == 0 || length > 0xFFFF {
		r.fail("code has an impossible length", length)
	}
	if r.err != nil {
		return nil, r.err
	}
	body := reader{data: r.data[:r.at], at: r.at - length}
	code.decode(&body)
	if body.err != nil {
		return nil, body.err
	}
	code.readHandlers(&r, length)
	code.attributes = r.skipAttributes()
	if r.err != nil {
		return nil, r.err
	}
	return code, nil
}

func (code *Code) decode(r *reader) {
	start := r.at
	code.Instructions = slices.Grow(code.Instructions, (len(r.data)-start)/2+2)
	for r.at < len(r.data) {
		code.Instructions = append(code.Instructions, code.readInstruction(r, start))
	}
	if code.Instructions[len(code.Instructions)-1].Op.FallsThrough() {
		r.fail("code runs past its end", nil)
	}
	for i := range code.Instructions {
		if in := &code.Instructions[i]; in.Op.Jumps() || in.Op == Switch {
			in.A = code.target(r, int(in.A))
		}
	}
	for _, cases := range code.Switches {
		for i := range cases {
			cases[i].Target = code.target(r, int(cases[i].Target))
		}
	}
}

// readInstruction leaves targets as byte offsets, since later instructions have no index yet.
func (code *Code) readInstruction(r *reader, start int) Instruction {
	offset := int32(r.at - start)
	op := Opcode(r.data[r.at])
	r.at++
	var a, b int32
	switch {
	case op >= opIload0 && op <= opAload3:
		op, a = Iload+(op-opIload0)/4, int32(op-opIload0)%4
	case op >= Getstatic && op <= Invokestatic, op == New, op == Anewarray, op == Checkcast,
		op == Instanceof, op == Ldc2:
		a = int32(r.u16())
	case op >= opIstore0 && op <= opAstore3:
		op, a = Istore+(op-opIstore0)/4, int32(op-opIstore0)%4
	case op.usesLocal(), op == Ldc, op == Newarray:
		a = int32(r.u8())
	case op.Jumps():
		a = offset + int32(int16(r.u16()))
	case op >= opIconstM1 && op <= Iconst:
		op, a = readConstant(r, op)
	case op == Invokeinterface, op == Invokedynamic:
		a = int32(r.u32() >> 16)
	case op == opLdcW:
		op = Ldc
		a = int32(r.u16())
	case op == Iinc:
		a, b = int32(r.u8()), int32(int8(r.u8()))
	case op == Multianewarray:
		a, b = int32(r.u16()), int32(r.u8())
	case op == opGotoW, op == opJsrW:
		op = Goto + (op - opGotoW)
		a = offset + int32(r.u32())
	case op == opTableswitch, op == Switch:
		r.bytes(int(3 - offset%4))
		a = offset + int32(r.u32())
		b = int32(len(code.Switches))
		op, code.Switches = Switch, append(code.Switches, readCases(r, op, offset))
	case op == opWide:
		op, a, b = readWide(r)
	case op > opJsrW:
		r.fail("unknown instruction", op)
	}
	return Instruction{Op: op, Offset: uint16(offset), A: a, B: b}
}

func (op Opcode) usesLocal() bool {
	return op >= Iload && op <= Aload || op >= Istore && op <= Astore || op == Ret
}

func readConstant(r *reader, op Opcode) (folded Opcode, value int32) {
	switch {
	case op <= opIconst5:
		return Iconst, int32(op-opIconstM1) - 1
	case op <= opLconst1:
		return Lconst, int32(op - Lconst)
	case op <= opFconst2:
		return Fconst, int32(op - Fconst)
	case op <= opDconst1:
		return Dconst, int32(op - Dconst)
	case op == opBipush:
		return Iconst, int32(int8(r.u8()))
	default:
		return Iconst, int32(int16(r.u16()))
	}
}

func readWide(r *reader) (op Opcode, local, increment int32) {
	op = Opcode(r.u8())
	local = int32(r.u16())
	if op == Iinc {
		return op, local, int32(int16(r.u16()))
	}
	if !op.usesLocal() {
		r.fail("instruction has no wide form", op)
	}
	return op, local, 0
}

func readCases(r *reader, op Opcode, offset int32) []Case {
	first := int64(int32(r.u32()))
	count := first
	if op == opTableswitch {
		count = int64(int32(r.u32())) - first + 1
	}
	if count < 0 || count*4 > int64(len(r.data)-r.at) {
		r.fail("switch has an impossible size", count)
		return nil
	}
	cases := make([]Case, count)
	for i := range cases {
		value := int32(first) + int32(i)
		if op == Switch {
			value = int32(r.u32())
		}
		cases[i] = Case{Value: value, Target: offset + int32(r.u32())}
	}
	return cases
}

func (code *Code) readHandlers(r *reader, length int) {
	code.Handlers = make([]Handler, r.count(8))
	for i := range code.Handlers {
		h := Handler{Start: code.target(r, int(r.u16())), End: int32(len(code.Instructions))}
		if end := int(r.u16()); end != length {
			h.End = code.target(r, end)
		}
		h.Target = code.target(r, int(r.u16()))
		h.Catches = code.class.Pool.ClassName(int(r.u16()))
		code.Handlers[i] = h
	}
}

// target is the index of the instruction at a byte offset.
func (code *Code) target(r *reader, offset int) int32 {
	all := code.Instructions
	i := sort.Search(len(all), func(i int) bool { return int(all[i].Offset) >= offset })
	if i == len(all) || int(all[i].Offset) != offset {
		r.fail("target is not an instruction", offset)
		return 0
	}
	return int32(i)
}

// Line is the source line of an instruction, or zero if the compiler recorded none.
func (code *Code) Line(instruction int) int {
	r, _ := code.class.attribute(code.attributes, "LineNumberTable")
	nearest := -1
	line := 0
	for range r.count(4) {
		start, number := int(r.u16()), int(r.u16())
		if start > nearest && start <= int(code.Instructions[instruction].Offset) {
			nearest, line = start, number
		}
	}
	return line
}
