// Package linktest makes small Java programs with no compiler, for tests of linking.
//
// [Assemble] turns text into class files, [Generate] writes such text at random, and
// [Program.Run] predicts a program's outcome with package link alone.
package linktest

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jarscan/classfile"
)

var flagWords = map[string]classfile.Flags{
	"public": classfile.Public, "private": classfile.Private, "protected": classfile.Protected,
	"static": classfile.Static, "final": classfile.Final, "abstract": classfile.Abstract,
}

var mnemonics = map[string]classfile.Opcode{
	"null": classfile.AconstNull, "zero": classfile.Iconst, "load": classfile.Aload, "dup": classfile.Dup, "pop": classfile.Pop,
	"new": classfile.New, "checkcast": classfile.Checkcast, "anewarray": classfile.Anewarray, "areturn": classfile.Areturn, "athrow": classfile.Athrow,
	"getstatic": classfile.Getstatic, "putstatic": classfile.Putstatic, "getfield": classfile.Getfield, "putfield": classfile.Putfield,
	"invokevirtual": classfile.Invokevirtual, "invokespecial": classfile.Invokespecial,
	"invokestatic": classfile.Invokestatic, "invokeinterface": classfile.Invokeinterface,
}

// Assemble turns text into class files, by internal name. It panics on text that it cannot read.
//
//	public class p/B extends p/A implements p/I,p/J java 11
//		public f I
//		public m ()V: make p/A, invokevirtual p/A.m ()V
//		static n (Lp/B;)Lp/A; catches p/E: load 0, areturn
//
// A header may also have "permits", "host" and "nest", and "java 21p" asks for preview features.
// Classes are of Java 8, and get a public constructor unless they declare one. Code
// ends with an implied return. "make" stands for new, dup and a call of the constructor.
// A call that ends in "itf" names an interface. "string" pushes the word after it. The only jump is
// "returnif", which pops a boolean; it has no stack map frame, so it needs a class of Java 5.
func Assemble(text string) map[string][]byte {
	var classes []*class
	for line := range strings.Lines(text) {
		head, code, _ := strings.Cut(line, ":")
		flags, words := cutFlags(strings.Fields(head))
		switch {
		case len(words) == 0:
		case words[0] == "class" || words[0] == "interface":
			classes = append(classes, newClass(flags, words))
		default:
			classes[len(classes)-1].addMember(flags, words, code)
		}
	}
	files := map[string][]byte{}
	for _, c := range classes {
		files[c.name] = c.bytes()
	}
	return files
}

func cutFlags(words []string) (flags classfile.Flags, rest []string) {
	for len(words) > 0 && flagWords[words[0]] != 0 {
		flags, words = flags|flagWords[words[0]], words[1:]
	}
	return flags, words
}

type class struct {
	name            string
	flags           classfile.Flags
	clauses         map[string]string
	constants       [][]byte
	fields, methods [][]byte
	hasConstructor  bool
}

func newClass(flags classfile.Flags, words []string) *class {
	const accSuper = 0x20
	c := &class{name: words[1], flags: flags | accSuper, clauses: map[string]string{"extends": "java/lang/Object", "java": "8"}}
	if words[0] == "interface" {
		c.flags, c.hasConstructor = flags|classfile.Interface|classfile.Abstract, true
	}
	for clause := range slices.Chunk(words[2:], 2) {
		c.clauses[clause[0]] = clause[1]
	}
	return c
}

func u16(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

func table(rows [][]byte) []byte { return append(u16(len(rows)), slices.Concat(rows...)...) }

func sized(data []byte) []byte { return append(u16(len(data)>>16, len(data)), data...) }

func (c *class) constant(tag classfile.Tag, body []byte) int {
	constant := append([]byte{byte(tag)}, body...)
	if i := slices.IndexFunc(c.constants, func(known []byte) bool { return slices.Equal(known, constant) }); i >= 0 {
		return i + 1
	}
	c.constants = append(c.constants, constant)
	return len(c.constants)
}

func (c *class) text(s string) int { return c.constant(classfile.TagUTF8, append(u16(len(s)), s...)) }

func (c *class) class(name string) int { return c.constant(classfile.TagClass, u16(c.text(name))) }

func (c *class) classList(names string) []byte {
	var rows [][]byte
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' }) {
		rows = append(rows, u16(c.class(name)))
	}
	return table(rows)
}

func (c *class) attribute(name string, body []byte) []byte {
	return append(u16(c.text(name)), sized(body)...)
}

func (c *class) addMember(flags classfile.Flags, words []string, code string) {
	name, descriptor := words[0], words[1]
	header := u16(int(flags), c.text(name), c.text(descriptor))
	if descriptor[0] != '(' {
		c.fields = append(c.fields, append(header, table(nil)...))
		return
	}
	if name == "<init>" {
		c.hasConstructor, code = true, "load 0, invokespecial "+c.clauses["extends"]+".<init> ()V, "+code
	}
	var attributes [][]byte
	if !flags.Has(classfile.Abstract) {
		attributes = append(attributes, c.attribute("Code", c.body(code, words[2:])))
	}
	c.methods = append(c.methods, append(header, table(attributes)...))
}

// body encodes a Code attribute. A clause adds a handler that covers all: with "catches" it
// rethrows, and with "survives" it returns.
func (c *class) body(text string, clause []string) []byte {
	const roomy, sameLocalsOneItem, objectItem = 8, 247, 7
	var code []byte
	for instruction := range strings.SplitSeq(text, ",") {
		if words := strings.Fields(instruction); len(words) > 0 {
			code = append(code, c.instruction(words)...)
		}
	}
	if last := strings.TrimSpace(text); !strings.HasSuffix(last, "areturn") && !strings.HasSuffix(last, "athrow") {
		code = append(code, byte(classfile.Return))
	}
	var handlers, attributes [][]byte
	if len(clause) > 0 {
		caught, end := c.class(clause[1]), len(code)
		frame := slices.Concat([]byte{sameLocalsOneItem}, u16(end), []byte{objectItem}, u16(caught))
		ending := map[string]classfile.Opcode{"catches": classfile.Athrow, "survives": classfile.Return}[clause[0]]
		code, handlers = append(code, byte(ending)), [][]byte{u16(0, end, end, caught)}
		attributes = [][]byte{c.attribute("StackMapTable", table([][]byte{frame}))}
	}
	return slices.Concat(u16(roomy, roomy), sized(code), table(handlers), table(attributes))
}

func (c *class) instruction(words []string) []byte {
	if words[0] == "make" {
		return slices.Concat(c.instruction([]string{"new", words[1]}), c.instruction([]string{"dup"}),
			c.instruction([]string{"invokespecial", words[1] + ".<init>", "()V"}))
	}
	if words[0] == "string" {
		const ldcWide = 0x13
		return append([]byte{ldcWide}, u16(c.constant(classfile.TagString, u16(c.text(words[1]))))...)
	}
	if words[0] == "returnif" {
		const ifZero = 0x99
		return []byte{ifZero, 0, 4, byte(classfile.Return)}
	}
	op, known := mnemonics[words[0]]
	code := []byte{byte(op)}
	switch {
	case !known:
		panic(fmt.Sprintf("linktest: unknown instruction %q", words))
	case op == classfile.Iconst:
		return append(code, 0, 0)
	case op == classfile.Aload:
		return append(code, words[1][0]-'0')
	case len(words) == 1:
		return code
	case len(words) == 2:
		return append(code, u16(c.class(words[1]))...)
	}
	code = append(code, u16(c.reference(op, words[1:]))...)
	if op == classfile.Invokeinterface {
		parameters, _ := classfile.SplitMethod(words[2], nil)
		code = append(code, byte(len(parameters)+1), 0)
	}
	return code
}

func (c *class) reference(op classfile.Opcode, words []string) int {
	tag := classfile.TagMethodref
	if op <= classfile.Putfield {
		tag = classfile.TagFieldref
	} else if op == classfile.Invokeinterface || len(words) > 2 {
		tag = classfile.TagInterfaceMethodref
	}
	holder, name, _ := strings.Cut(words[0], ".")
	return c.constant(tag, u16(c.class(holder), c.constant(classfile.TagNameAndType, u16(c.text(name), c.text(words[1])))))
}

func (c *class) bytes() []byte {
	if !c.hasConstructor {
		c.addMember(classfile.Public, []string{"<init>", "()V"}, "")
	}
	var attributes [][]byte
	if host := c.clauses["host"]; host != "" {
		attributes = append(attributes, c.attribute("NestHost", u16(c.class(host))))
	}
	for _, list := range [][2]string{{"nest", "NestMembers"}, {"permits", "PermittedSubclasses"}} {
		if names := c.clauses[list[0]]; names != "" {
			attributes = append(attributes, c.attribute(list[1], c.classList(names)))
		}
	}
	rest := slices.Concat(u16(int(c.flags), c.class(c.name), c.class(c.clauses["extends"])),
		c.classList(c.clauses["implements"]), table(c.fields), table(c.methods), table(attributes))
	return slices.Concat(u16(0xCAFE, 0xBABE), c.version(), u16(len(c.constants)+1), slices.Concat(c.constants...), rest)
}

func (c *class) version() []byte {
	number, preview := strings.CutSuffix(c.clauses["java"], "p")
	release, err := strconv.Atoi(number)
	if err != nil {
		panic(err)
	}
	if preview {
		return u16(0xFFFF, release+44)
	}
	return u16(0, release+44)
}
