package interp_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

// The launches in testdata/cases test what the machine makes of compiled Java against real JVMs.
// These tests cover what no compiler writes, and the machine's own API.

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func newMachine(t testing.TB, classes map[string][]byte) *interp.Machine {
	t.Helper()
	java, err := jdk.Open(17)
	if err != nil {
		t.Fatal(err)
	}
	return interp.New(interp.Config{
		VM:     link.NewVM(link.Options{Java: java, NoVerify: true}),
		Loader: &link.Loader{Entries: []link.Entry{{Source: linktest.Jar("app.jar", classes, nil)}}},
		Own:    func(c *link.Class) bool { return strings.HasPrefix(c.Name, "app/") },
		Models: jdkmodel.Models(jdkmodel.Settings{}),
	})
}

// runAll calls each method of a class with unknown arguments.
func runAll(m *interp.Machine, name string) []*interp.ReachedFailure {
	class, _ := m.VM.Load(m.Loader, name)
	for i := 0; class != nil && i < len(class.Methods); i++ {
		m.Run(nil, func(c *interp.Call) { c.Invoke(&class.Methods[i]) })
	}
	return m.Finish()
}

func TestDeepChainsReachTheirEnd(t *testing.T) {
	const depth = 20_000
	for name, link := range map[string]string{
		"calls":        "public class %s/C%d\n\tpublic static go ()V: invokestatic %s/C%d.go ()V\n",
		"initialisers": "public class %s/C%d\n\tstatic <clinit> ()V: invokestatic %s/C%d.go ()V\n\tpublic static go ()V:\n",
	} {
		for _, pkg := range []string{"app", "lib"} {
			t.Run(name+" in "+pkg, func(t *testing.T) {
				var text strings.Builder
				for i := range depth {
					fmt.Fprintf(&text, link, pkg, i, pkg, i+1)
				}
				failures := runAll(newMachine(t, linktest.Assemble(text.String())), pkg+"/C0")
				if want := fmt.Sprintf("%s.C%d", pkg, depth); len(failures) != 1 || failures[0].Subject != want {
					t.Errorf("got %d faults, want one about %s", len(failures), want)
				}
			})
		}
	}
}

func TestRecursionEnds(t *testing.T) {
	failures := runAll(newMachine(t, linktest.Assemble(`
public class app/Main
	static a ()V: invokestatic app/Main.b ()V, invokestatic app/Main.b ()V, invokestatic opt/Gone.go ()V
	static b ()V: invokestatic app/Main.a ()V, invokestatic app/Main.a ()V
`)), "app/Main")
	if len(failures) != 1 || failures[0].Subject != "opt.Gone" || !failures[0].Own {
		t.Errorf("got %v, want the user's own reference to opt.Gone", failures)
	}
}

func TestRunningOutOfSteps(t *testing.T) {
	m := newMachine(t, linktest.Assemble("public class app/Main\n\tstatic go ()V:"))
	m.Steps = math.MaxInt32
	if runAll(m, "app/Main"); !m.Exhausted {
		t.Error("the machine does not say that it stopped")
	}
}

// Whatever branches the writes lie on, a slot must allow for each value that a real run could leave in it.
func TestSlotsAllowForEveryPath(t *testing.T) {
	m := newMachine(t, nil)
	rapid.Check(t, func(t *rapid.T) {
		m.Run(nil, func(c *interp.Call) {
			o := c.NewObject(c.VM().JDK("java/lang/Object"), nil)
			c.Store(o, 0, c.String("start"))
			var steps func(possible map[string]bool, depth int) map[string]bool
			steps = func(possible map[string]bool, depth int) map[string]bool {
				for range rapid.IntRange(0, 3).Draw(t, "steps") {
					if depth < 3 && rapid.Bool().Draw(t, "branch") {
						c.Maybe(0.5, func() { maps.Copy(possible, steps(maps.Clone(possible), depth+1)) })
					} else {
						text := rapid.SampledFrom([]string{"a", "b", "c", "d"}).Draw(t, "text")
						c.Store(o, 0, c.String(text))
						possible = map[string]bool{text: true}
					}
					got := c.Load(o, 0)
					for text := range possible {
						if !slices.Contains(got.Objects(), c.String(text).Object()) {
							t.Fatalf("the slot leaves out %q", text)
						}
					}
				}
				return possible
			}
			steps(map[string]bool{"start": true}, 0)
		})
	})
}

func TestListThatHoldsItself(t *testing.T) {
	m := newMachine(t, nil)
	m.Run(nil, func(c *interp.Call) {
		list := jdkmodel.NewList(c)
		for range 50 {
			c.CallMethod(list, "add", "(Ljava/lang/Object;)Z", list)
		}
		if text := c.Format(list, "Ljava/lang/Object;"); text.MayBeNull() {
			t.Error("toString may be null")
		}
	})
	if m.Steps > 1000 {
		t.Errorf("took %d steps", m.Steps)
	}
}

// FuzzRun runs damaged copies of compiled classes, unverified. Nothing may panic or hang.
func FuzzRun(f *testing.F) {
	var opener jarscan.Opener
	defer opener.Close()
	for _, fixture := range []string{"jvm-callbacks", "jvm-control-flow", "jvm-idioms", "jvm-reflection", "jvm-options"} {
		jar, err := opener.Open("../../../testdata/built/" + fixture + "/app.jar")
		if err != nil {
			f.Fatal(err)
		}
		for _, name := range jar.ClassNames(17) {
			data, _ := jar.Read(name + ".class")
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		class, err := classfile.Parse(data)
		if err != nil {
			return
		}
		for _, reached := range runAll(newMachine(t, map[string][]byte{class.Name: data}), class.Name) {
			if reached.Kind == "" || reached.Trace == nil {
				t.Errorf("fault %+v lacks a kind or a trace", reached)
			}
		}
	})
}
