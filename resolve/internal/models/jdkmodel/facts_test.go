package jdkmodel_test

import (
	"strings"
	"testing"

	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

func newMachine(t *testing.T, loader *link.Loader, settings jdkmodel.Settings) *interp.Machine {
	t.Helper()
	java, err := jdk.Open(17)
	if err != nil {
		t.Fatal(err)
	}
	return interp.New(interp.Config{
		VM: link.NewVM(link.Options{Java: java}), Loader: loader,
		Own: func(*link.Class) bool { return true }, Models: jdkmodel.Models(settings),
	})
}

// TestFacts runs the programs of the jvm-jdk-facts case, whose every check holds on a real JVM.
func TestFacts(t *testing.T) {
	var opener jarscan.Opener
	defer opener.Close()
	jar, err := opener.Open("../../../../testdata/built/jvm-jdk-facts/app.jar")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range jar.ClassNames(17) {
		if name != "app/Check" && !strings.Contains(name, "$") {
			t.Run(name, func(t *testing.T) { checkFacts(t, jar, name) })
		}
	}
}

func checkFacts(t *testing.T, jar *jarscan.Source, name string) {
	checks := 0
	check := func(holds func(interp.Value) bool, complaint string) interp.Model {
		return func(c *interp.Call) interp.Value {
			if checks++; !holds(c.Arg(0)) && !c.IsSpeculative() {
				t.Errorf("line %d %s", c.Caller().Line(), complaint)
			}
			return interp.Unknown
		}
	}
	m := newMachine(t, &link.Loader{Entries: []link.Entry{{Source: jar}}}, jdkmodel.Settings{Getenv: func(string) string { return "" }})
	m.Models = append(m.Models, interp.Models{
		"app/Check.known":   check(func(v interp.Value) bool { return v == interp.Bool(true) }, "is not worked out as true"),
		"app/Check.allowed": check(func(v interp.Value) bool { return v.Uncertain() != interp.Bool(false).Uncertain() }, "is worked out as false"),
	})
	class, _ := m.VM.Load(m.Loader, name)
	m.Run(nil, func(c *interp.Call) {
		if c.Invoke(class.FindMethod("main", "([Ljava/lang/String;)V"), jdkmodel.Strings(c, nil)); c.Stopped() || checks == 0 {
			t.Errorf("the program stops after %d checks", checks)
		}
	})
}
