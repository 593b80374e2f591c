package snapshot

import "jarscan/classfile"

// This walk of a class file (JVMS 4.1) defines part of the format: changing a column, a base or a
// guess makes a new format version. Its guesses follow the order in which compilers number constants.

// classState is what the walk remembers in order to guess.
type classState struct {
	// The indexes of the names of the attributes that are taken apart.
	codeName, linesName int
	// The highest index seen so far in constants, in members and in instructions.
	topConstant, topMember, topOperand int
	// The last of each.
	lastOperands    [classfile.TagPackage + 1][2]int
	lastAttributes  [3]int
	lastInstruction int
	lastLine        int
}

func (c *coder) class() {
	c.bytes(structureColumn, 8) // magic number and version
	c.constants()
	c.bytes(structureColumn, 2) // flags
	this := c.count(structureColumn, 2)
	c.number(structureColumn, 2, this) // superclass
	c.repeat(structureColumn, func(int) { c.number(structureColumn, 2, this) })
	c.repeat(structureColumn, c.member) // fields
	c.repeat(structureColumn, c.member) // methods
	c.attributes(false)
}

func (c *coder) constants() {
	for i, count := 1, c.count(structureColumn, 2); i < count && !c.failed; i++ {
		switch tag := classfile.Tag(c.byte(tagColumn)); tag {
		case classfile.TagUTF8:
			switch string(c.bytes(textColumn, c.count(textColumn, 2))) {
			case "Code":
				c.codeName = i
			case "LineNumberTable":
				c.linesName = i
			}
		case classfile.TagInteger, classfile.TagFloat:
			c.bytes(otherColumn, 4)
		case classfile.TagLong, classfile.TagDouble:
			c.bytes(otherColumn, 8)
			i++
		case classfile.TagMethodHandle:
			c.byte(tagColumn)
			c.reference(i, &c.lastOperands[tag][0])
		case classfile.TagFieldref, classfile.TagMethodref, classfile.TagInterfaceMethodref,
			classfile.TagNameAndType, classfile.TagDynamic, classfile.TagInvokeDynamic:
			c.reference(i, &c.lastOperands[tag][0])
			c.reference(i, &c.lastOperands[tag][1])
		case classfile.TagClass, classfile.TagString, classfile.TagMethodType, classfile.TagModule, classfile.TagPackage:
			c.reference(i, &c.lastOperands[tag][0])
		default:
			c.failed = true
		}
	}
}

// reference moves the index of a constant that constant i uses: javac puts a new one after all
// others, and ASM just before i.
func (c *coder) reference(i int, last *int) {
	*last = c.number(constantColumn, 2, *last, max(c.topConstant, i)+1, i-1, i-2)
	c.topConstant = max(c.topConstant, *last)
}

func (c *coder) member(int) {
	c.count(structureColumn, 2) // flags
	for range 2 {               // name and descriptor
		c.topMember = max(c.topMember, c.number(operandColumn, 2, c.topMember))
	}
	c.attributes(false)
}

func (c *coder) attributes(inCode bool) {
	c.repeat(structureColumn, func(int) {
		recent := &c.lastAttributes
		name := c.number(structureColumn, 2, c.topMember, c.codeName, c.linesName, recent[0], recent[1], recent[2])
		switch {
		case name == c.codeName && !inCode:
			c.measured(c.code)
		case name == c.linesName:
			c.measured(c.lines)
		default:
			if name != recent[0] && name != recent[1] && name != recent[2] {
				*recent = [3]int{name, recent[0], recent[1]}
			}
			c.bytes(otherColumn, c.count(otherColumn, 4))
		}
	})
}

func (c *coder) code() {
	c.count(opcodeColumn, 2) // stack
	c.count(opcodeColumn, 2) // locals
	for left := c.count(opcodeColumn, 4); left > 0 && !c.failed; {
		left -= c.instruction(left)
	}
	c.repeat(structureColumn, func(int) { c.bytes(otherColumn, 8) }) // handlers
	c.attributes(true)
}

// instruction moves one instruction and returns its size. It takes the operands of rare ones for
// instructions, which costs a little room and nothing else.
func (c *coder) instruction(left int) int {
	const ldcWide = 19
	switch op := classfile.Opcode(c.byte(opcodeColumn)); {
	case left >= 2 && op == classfile.Ldc:
		return 1 + c.constantOperand(1)
	case left < 3:
		return 1
	case op >= classfile.Getstatic && op <= classfile.New, op == ldcWide, op == classfile.Ldc2,
		op == classfile.Anewarray, op == classfile.Checkcast, op == classfile.Instanceof:
		return 1 + c.constantOperand(2)
	case op >= classfile.Ifeq && op <= classfile.Jsr:
		return 1 + len(c.bytes(opcodeColumn, 2))
	case op >= classfile.Iload && op <= classfile.Aload:
		return 1 + len(c.bytes(opcodeColumn, 1))
	default:
		return 1
	}
}

func (c *coder) constantOperand(size int) int {
	index := c.number(operandColumn, size, c.topOperand, c.lastInstruction)
	c.lastInstruction = index
	c.topOperand = max(c.topOperand, index)
	return size
}

func (c *coder) lines() {
	offset := 0
	c.repeat(lineColumn, func(int) {
		offset = c.number(lineColumn, 2, offset)
		c.lastLine = c.number(lineColumn, 2, c.lastLine)
	})
}
