package link_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

// numbered repeats a format, giving it each number below count and the next one.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestEndlessHierarchies(t *testing.T) {
	chain := numbered("class p/C%d extends p/C%d\n", 300)
	for want, text := range map[string]string{
		"ClassCircularityError": "class p/C0 extends p/C1\nclass p/C1 implements p/I\ninterface p/I implements p/J\ninterface p/J implements p/I",
		"StackOverflowError":    chain + "class p/C300 extends p/C0",
		"ok":                    numbered("class p/C%d extends p/C%d\n", 100) + "class p/C100",
	} {
		if _, failure := link.NewVM(link.Options{Java: java(t, 17)}).Load(linktest.Program(text).Loader(), "p/C0"); linktest.Outcome(failure) != want {
			t.Errorf("got %s, want %s", linktest.Outcome(failure), want)
		}
	}
}

// A JVM can load these, so they are gaps in a check and not predictions.
func TestHierarchyPastTheLimits(t *testing.T) {
	for want, text := range map[string]string{
		"more than 256 deep":        numbered("class p/C%d extends p/C%d\n", 300) + "class p/C300",
		"more than 1024 interfaces": numbered("interface p/I%[1]d\n", 1025) + "class p/C0 implements " + numbered("p/I%[1]d,", 1025),
	} {
		vm, loader := link.NewVM(link.Options{Java: java(t, 17)}), linktest.Program(text).Loader()
		var failure *link.Failure
		for i := 300; i >= 0; i-- {
			_, failure = vm.Load(loader, fmt.Sprint("p/C", i))
		}
		if failure == nil || !failure.Unread || !strings.Contains(failure.Detail, want) {
			t.Errorf("got %q, want %s", describe(failure), want)
		}
	}
}

func TestMethodPastTheLimits(t *testing.T) {
	const handlers = 9000
	for _, version := range []string{"5", "8"} {
		classes := linktest.Assemble("class p/A java " + version + "\nstatic m ()V catches java/lang/Error: " + strings.Repeat("null, pop, ", 3000))
		// Repeat the method's one handler, which follows its code, and covers nothing but the first instruction then.
		data := classes["p/A"]
		code := bytes.Index(data, []byte("\x01\x57\x01\x57"))
		table := code + int(binary.BigEndian.Uint32(data[code-4:]))
		handler := slices.Concat([]byte{0, 0, 0, 1}, data[table+6:table+10])
		binary.BigEndian.PutUint16(data[table:], handlers+1)
		binary.BigEndian.PutUint32(data[code-12:], binary.BigEndian.Uint32(data[code-12:])+8*handlers)
		classes["p/A"] = slices.Insert(data, table+2, bytes.Repeat(handler, handlers)...)

		loader := &link.Loader{Entries: []link.Entry{{Source: linktest.Jar("a.jar", classes, nil)}}}
		class, failure := link.NewVM(link.Options{Java: java(t, 17)}).Load(loader, "p/A")
		if failure == nil {
			failure = class.Link()
		}
		if failure == nil || !failure.Unread || !strings.Contains(failure.Detail, "verifying m()") {
			t.Errorf("a class of Java %s: got %q", version, describe(failure))
		}
	}
}

func TestCrowdedPackage(t *testing.T) {
	const jars = 200
	loader := &link.Loader{}
	for i := range jars {
		classes := linktest.Assemble(fmt.Sprintf("class p/C%d\nclass p/C%d", i, i+1))
		loader.Entries = append(loader.Entries, link.Entry{Source: linktest.Jar(fmt.Sprint(i), classes, nil)})
	}
	// Enough look-ups that the later ones go through the index of classes.
	for lookUp := range 3000 {
		i := 1 + lookUp%(jars-1)
		copies := loader.Copies(fmt.Sprint("p/C", i), 17)
		if len(copies) != 2 || copies[0].Entry != &loader.Entries[i-1] || copies[1].Entry != &loader.Entries[i] {
			t.Fatalf("p/C%d has the copies %v", i, copies)
		}
	}
}

func TestClassWithManyMethods(t *testing.T) {
	class := load(t, link.Options{Java: java(t, 17)}, "abstract class p/A\n"+numbered("abstract m%[1]d ()V\n", 1100), "p/A")
	if m := class.FindMethod("m1050", "()V"); m == nil || m.Name != "m1050" || class.FindMethod("m1050", "()I") != nil || class.FindMethod("notify", "()V") == nil {
		t.Errorf("m1050 is found as %v, or another method wrongly", m)
	}
}
