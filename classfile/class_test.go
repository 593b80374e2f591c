package classfile_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/classfile"
)

// fixture reads a class of testdata/cases/fixture-features.txtar.
func fixture(t testing.TB, name string) []byte {
	t.Helper()
	return classIn(t, "fixture-features/features.jar", name)
}

func classIn(t testing.TB, builtJar, name string) []byte {
	t.Helper()
	jar, err := zip.OpenReader("../testdata/built/" + builtJar)
	if err != nil {
		t.Fatal(err)
	}
	defer jar.Close()
	data, err := fs.ReadFile(jar, name+".class")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func parse(t *testing.T, name string) *classfile.Class {
	t.Helper()
	class, err := classfile.Parse(fixture(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return class
}

func TestAttributes(t *testing.T) {
	code, shape, circle := parse(t, "demo/Code"), parse(t, "demo/Shape"), parse(t, "demo/Shape$Circle")
	for name, test := range map[string]struct{ got, want any }{
		"header":         {[]string{code.Name, code.Super, code.Interfaces[0]}, []string{"demo/Code", "java/lang/Object", "java/lang/Comparable"}},
		"release":        {code.Release(), 25},
		"source file":    {circle.SourceFile(), "Shape.java"},
		"modified UTF-8": {code.Pool.Text(code.ConstantValue(code.Field("TEXT", "Ljava/lang/String;"))), "nul\x00 é 😀"},
		"long":           {code.Pool.Number(code.ConstantValue(code.Field("BIG", "J"))), int64(-1 << 40)},
		"throws":         {code.Throws(code.Method("bodiless", "(Ljava/net/URI;)V")), []string{"java/io/IOException"}},
		"nest host":      {circle.NestHost(), "demo/Shape"},
		"nest members":   {slices.Sorted(slices.Values(shape.NestMembers())), []string{"demo/Shape$Circle", "demo/Shape$Dot"}},
		"sealed":         {shape.PermittedSubclasses(), []string{"demo/Shape$Circle", "demo/Shape$Dot"}},
		"not sealed":     {code.PermittedSubclasses(), []string(nil)},
		"record":         {circle.RecordComponents()[1].Name, "label"},
		"module":         {parse(t, "module-info").Module().Requires[1], classfile.Requirement{Module: "java.sql", Static: true}},
	} {
		if diff := cmp.Diff(test.want, test.got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestDynamicConstant(t *testing.T) {
	shape := parse(t, "demo/Shape")
	label := shape.Bootstraps()[0].Arguments[0]
	bootstrap, _, descriptor := shape.Pool.Dynamic(label)
	_, member := shape.Pool.MethodHandle(shape.Bootstraps()[bootstrap].Handle)
	if shape.Pool.Tag(label) != classfile.TagDynamic || descriptor != "Ljava/lang/Enum$EnumDesc;" ||
		shape.Pool.Ref(member).Class != "java/lang/invoke/ConstantBootstraps" {
		t.Errorf("the first label is a %s made by %+v", descriptor, shape.Pool.Ref(member))
	}
}

func TestReferences(t *testing.T) {
	references := parse(t, "demo/Code").References()
	for name, want := range map[string]bool{
		"java/util/UUID": true, "java/net/URI": true, "java/io/IOException": true, "java/lang/invoke/CallSite": true,
		"demo/Code": false, "": false,
	} {
		if slices.Contains(references, name) != want {
			t.Errorf("%q in %v: want %v", name, references, want)
		}
	}
}

func TestNewerVersionIsTried(t *testing.T) {
	data := fixture(t, "demo/Code")
	data[7] = 44 + 40
	if class, err := classfile.Parse(data); err != nil || class.Release() != 40 {
		t.Errorf("a class of Java 40: %v", err)
	}
}

func TestEveryPrefixIsRefused(t *testing.T) {
	data := fixture(t, "demo/Code")
	for length := range data {
		_, err := classfile.Parse(data[:length])
		if format, ok := errors.AsType[*classfile.FormatError](err); !ok || length >= 4 && format.Complaint != classfile.Truncated {
			t.Fatalf("the first %d bytes: %v", length, err)
		}
		if header, err := classfile.ParseHeader(data[:length]); err == nil && !slices.Equal(header.Interfaces, []string{"java/lang/Comparable"}) {
			t.Fatalf("the first %d bytes give the header %+v", length, header)
		}
	}
	if _, err := classfile.Parse(append(data, 0)); err == nil {
		t.Error("a byte after the end is accepted")
	}
}

// Old compilers wrote some characters in more bytes than they need, which the JVM accepts.
func TestOverlongCharacters(t *testing.T) {
	for encoded, want := range map[string]string{"\xC0\xA4": "$", "\xC1\x81": "A", "\xE0\x99\xA0": "\u0660"} {
		name := "\x00" + string(rune(len(encoded))) + encoded
		class, err := classfile.Parse(bytes.Replace(classAround("\xB1"), []byte("\x00\x01A"), []byte(name), 1))
		if err != nil || class.Name != want {
			t.Errorf("%q is not read as %q: %v", encoded, want, err)
		}
	}
}
