package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

// rivals is a program that uses so many libraries, each in a wildcard with an older copy that
// lacks a method. lostMethod says whether the program calls that method.
type rivals struct {
	libraries  int
	lostMethod bool
}

func (rivals) Remedies(*Draft) []Remedy { return nil }
func (rivals) Against() string          { return "" }

func (r rivals) Run(a *Analysis) error {
	java, err := jdk.Open(17)
	loader := &link.Loader{}
	add := func(jar, classes string) {
		loader.Entries = append(loader.Entries, link.Entry{Source: linktest.Jar(jar, linktest.Assemble(classes), nil), Wildcard: "*"})
	}
	var calls []string
	for i := range r.libraries {
		older := fmt.Sprintf("public class lib%d/A\n\tpublic static kept ()V:\n", i)
		add(fmt.Sprintf("new%d.jar", i), older+"\tpublic static lost ()V:\n")
		add(fmt.Sprintf("old%d.jar", i), older)
		calls = append(calls, fmt.Sprintf("invokestatic lib%d/A.kept ()V", i))
	}
	if r.lostMethod {
		calls = append(calls, "invokestatic lib0/A.lost ()V")
	}
	add("app.jar", "public class app/Main\n\tpublic static main ([Ljava/lang/String;)V: "+strings.Join(calls, ", "))
	a.Check(&Process{Name: "main", Options: link.Options{Java: java}, Loader: loader, Roots: []Root{MainRoot("app.Main", nil)}})
	return err
}

func TestOtherOrders(t *testing.T) {
	for launch, want := range map[rivals][]string{
		{libraries: maxOrders}:           nil,
		{libraries: 2, lostMethod: true}: {"warning missing-method"},
		{libraries: maxOrders + 1}:       {"warning exhausted-budget, incomplete"},
	} {
		result, err := Run(t.Context(), launch, Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range result.Drafts {
			got = append(got, string(f.Severity())+" "+f.Rule+map[bool]string{true: ", incomplete"}[f.Incomplete])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v: got %q, want %q", launch, got, want)
		}
	}
}
