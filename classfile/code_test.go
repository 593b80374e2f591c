package classfile_test

import (
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/classfile"
)

func body(t *testing.T, name, descriptor string) *classfile.Code {
	t.Helper()
	class := parse(t, "demo/Code")
	code, err := class.Code(class.Method(name, descriptor))
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func TestSwitches(t *testing.T) {
	const otherwise = 99
	for method, want := range map[string]map[int32]int32{
		"dense":  {-1: 10, 0: 200, 1: 3000, otherwise: -1},
		"sparse": {7: 1, 70000: 2, otherwise: 0},
	} {
		code := body(t, method, "(I)I")
		branch := code.Instructions[1]
		returned := map[int32]int32{otherwise: code.Instructions[branch.A].A}
		for _, arm := range code.Switches[branch.B] {
			returned[arm.Value] = code.Instructions[arm.Target].A
		}
		if diff := cmp.Diff(want, returned); diff != "" {
			t.Errorf("%s (-want +got):\n%s", method, diff)
		}
	}
}

func TestShortAndWideFormsAreFolded(t *testing.T) {
	want := []classfile.Instruction{{Op: classfile.Iinc, B: 1000}, {Op: classfile.Iload, Offset: 6}, {Op: classfile.Ireturn, Offset: 7}}
	if diff := cmp.Diff(want, body(t, "wide", "(I)I").Instructions); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestHandlersAndLines(t *testing.T) {
	code := body(t, "guarded", "(Ljava/lang/String;)I")
	want := []classfile.Handler{{Start: 0, End: 2, Target: 3, Catches: "java/lang/NumberFormatException"}}
	if !slices.Equal(code.Handlers, want) || code.Line(1) != 12 || code.Line(4) != 14 {
		t.Errorf("handlers %+v, lines %d and %d", code.Handlers, code.Line(1), code.Line(4))
	}
	if body(t, "bodiless", "(Ljava/net/URI;)V") != nil {
		t.Error("an abstract method has code")
	}
}

// classAround makes a class of Java 1.1 whose one method has these instructions.
func classAround(t *testing.T, instructions []byte) *classfile.Class {
	t.Helper()
	data := []byte("\xCA\xFE\xBA\xBE\x00\x03\x00\x2D" +
		"\x00\x04\x01\x00\x01A\x07\x00\x01\x01\x00\x04Code" + // the pool
		"\x00\x01\x00\x02\x00\x00\x00\x00\x00\x00" + // flags, names, no interfaces or fields
		"\x00\x01\x00\x09\x00\x01\x00\x01\x00\x01\x00\x03") // a method, up to its attribute's name
	data = binary.BigEndian.AppendUint32(data, uint32(len(instructions)+12))
	data = binary.BigEndian.AppendUint32(append(data, 0, 9, 0, 9), uint32(len(instructions)))
	class, err := classfile.Parse(slices.Concat(data, instructions, make([]byte, 6)))
	if err != nil {
		t.Fatal(err)
	}
	return class
}

func TestMalformedCode(t *testing.T) {
	for complaint, instructions := range map[string]string{
		"code has an impossible length": "",
		"code runs past its end":        "\x00",
		"unknown instruction":           "\xFE\xB1",
		"target is not an instruction":  "\xA7\x00\x01",
		"instruction has no wide form":  "\xC4\x00\x00\x00\xB1",
		"switch has an impossible size": "\xAB\x00\x00\x00\x00\x00\x00\x00\x7F\xFF\xFF\xFF",
		classfile.Truncated:             "\x11\x00",
	} {
		class := classAround(t, []byte(instructions))
		_, err := class.Code(&class.Methods[0])
		if format, ok := errors.AsType[*classfile.FormatError](err); !ok || format.Complaint != complaint {
			t.Errorf("%q: got %v, want %s", instructions, err, complaint)
		}
	}
}

func FuzzCode(f *testing.F) {
	f.Add([]byte("\xA8\x00\x04\xB1\x4B\xA9\x00")) // jsr and ret
	f.Add([]byte("\xAA\x00\x00\x00\x00\x00\x00\x14\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x14\xB1"))
	f.Add([]byte("\xC4\x84\x00\x01\x03\xE8\xC8\xFF\xFF\xFF\xFA"))
	f.Fuzz(func(t *testing.T, instructions []byte) { checkBodies(t, classAround(t, instructions)) })
}

// checkBodies tests what Class.Code promises of each body that it accepts.
func checkBodies(t *testing.T, class *classfile.Class) {
	for i := range class.Methods {
		code, _ := class.Code(&class.Methods[i])
		if code == nil {
			continue
		}
		last := len(code.Instructions) - 1
		if code.Instructions[last].Op.FallsThrough() || code.Line(last) < 0 {
			t.Fatalf("the code ends with %+v", code.Instructions[last])
		}
		for _, target := range targets(code) {
			if target < 0 || int(target) > last {
				t.Fatalf("target %d in code that ends at %d", target, last)
			}
		}
	}
}

func targets(code *classfile.Code) (all []int32) {
	for _, in := range code.Instructions {
		if in.Op.Jumps() || in.Op == classfile.Switch {
			all = append(all, in.A)
		}
	}
	for _, arm := range slices.Concat(code.Switches...) {
		all = append(all, arm.Target)
	}
	for _, handler := range code.Handlers {
		all = append(all, handler.Start, handler.Target)
	}
	return all
}
