package classfile_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"jarscan/classfile"
)

// FuzzParse covers the whole class file: it decodes every part that Parse leaves for later.
func FuzzParse(f *testing.F) {
	for _, name := range []string{"demo/Code", "demo/Shape", "demo/Shape$Circle", "module-info"} {
		f.Add(fixture(f, name))
	}
	for _, data := range compiledClasses(f) {
		f.Add(data)
	}
	// What javac does not write: subroutines, an empty switch and a wide jump.
	f.Add(classAround("\xA8\x00\x04\xB1\x4B\xA9\x00"))
	f.Add(classAround("\xAA\x00\x00\x00\x00\x00\x00\x14\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x14\xB1"))
	f.Add(classAround("\xC4\x84\x00\x01\x03\xE8\xC8\xFF\xFF\xFF\xFA"))
	f.Fuzz(func(t *testing.T, data []byte) {
		class, err := classfile.Parse(data)
		if err != nil {
			return
		}
		if header, err := classfile.ParseHeader(data); err != nil || header.Name != class.Name {
			t.Fatalf("the header of %q: %v", class.Name, err)
		}
		readAttributes(t, class)
		checkBodies(t, class)
		class.Facts(everyMember)
		if _, err := classfile.Parse(class.Stripped()); err != nil {
			t.Errorf("the stripped class: %v", err)
		}
	})
}

// readAttributes calls the accessors, which must bear any damage.
func readAttributes(t *testing.T, class *classfile.Class) {
	_ = []any{class.References(), class.InnerClasses(), class.Bootstraps(), class.Module(),
		class.NestHost(), class.NestMembers(), class.PermittedSubclasses(), class.SourceFile(), class.Annotations(),
		maps.Collect(class.AnnotationElements(nil))}
	checkSignature(t, class.Signature())
	for _, member := range slices.Concat(class.Fields, class.Methods, class.RecordComponents()) {
		_ = []any{class.MemberSignature(&member), class.ConstantValue(&member), class.Throws(&member), class.MemberAnnotations(&member)}
		checkDescriptor(t, member.Descriptor)
	}
	for i := range class.Pool.Len() + 1 {
		_ = []any{class.Pool.Ref(i), class.Pool.Number(i), class.Pool.Text(i)}
		class.Pool.MethodHandle(i)
		class.Pool.Dynamic(i)
	}
}

// checkBodies tests what Class.Code promises of each body that it accepts, and holds the quick
// scan for uses against it.
func checkBodies(t *testing.T, class *classfile.Class) {
	uses := map[*classfile.Member][]classfile.Use{}
	class.EachUse(func(method *classfile.Member, use classfile.Use) { uses[method] = append(uses[method], use) })
	eachBody(class, func(method *classfile.Member, code *classfile.Code) {
		last := len(code.Instructions) - 1
		if code.Instructions[last].Op.FallsThrough() || code.Line(last) < 0 {
			t.Fatalf("the code ends with %+v", code.Instructions[last])
		}
		for _, target := range targets(method, code) {
			if target < 0 || int(target) > last {
				t.Fatalf("target %d in code that ends at %d", target, last)
			}
		}
		for _, in := range code.Instructions {
			want := classfile.Use{Op: in.Op, Index: uint16(in.A), Offset: in.Offset}
			if in.Op >= classfile.Getstatic && in.Op <= classfile.New && !slices.Contains(uses[method], want) {
				t.Errorf("%s: the scan missed %+v", method.Name, want)
			}
		}
	})
}

// targets lists the instructions that jumps, handlers and stack map frames point to.
func targets(method *classfile.Member, code *classfile.Code) (all []int32) {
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
	if stackMap := new(classfile.StackMap); stackMap.Decode(method, code) == nil {
		for _, frame := range stackMap.Frames {
			all = append(all, frame.Instruction)
		}
	}
	return all
}

// FuzzTypes covers descriptors and generic signatures.
func FuzzTypes(f *testing.F) {
	f.Add("(I[[La/B$C;J)Z")
	for text := range signatures {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkDescriptor(t, text)
		checkSignature(t, text)
	})
}

func checkDescriptor(t *testing.T, descriptor string) {
	_ = []any{classfile.TypeName(descriptor), classfile.ParameterList(descriptor), slices.Collect(classfile.ClassesIn(descriptor))}
	parameters, result := classfile.SplitMethod(descriptor, nil)
	if joined := "(" + strings.Join(parameters, "") + ")" + result; result != "" && joined != descriptor {
		t.Errorf("%q splits into %q", descriptor, joined)
	}
}

func checkSignature(t *testing.T, text string) {
	signature, _ := classfile.ParseClassSignature(text)
	for _, supertype := range signature.Supertypes {
		if supertype.Class == "" || supertype.String() == "" {
			t.Errorf("%q has the supertype %#v", text, supertype)
		}
	}
}
