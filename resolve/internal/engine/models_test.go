package engine

import (
	"slices"
	"testing"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

// libraryUser is a launch that brings no models of its own. Its main method calls a library.
type libraryUser struct {
	library, main string
	// opaque says that the library is the platform's, so that its code is not followed.
	opaque bool
}

func (libraryUser) Remedies(*Draft) []Remedy { return nil }
func (libraryUser) Against() string          { return "" }

func (u libraryUser) Run(a *Analysis) error {
	java, err := jdk.Open(17)
	app := "public class app/Main\n\tpublic static main ([Ljava/lang/String;)V: " + u.main
	loader := &link.Loader{Entries: []link.Entry{
		{Source: linktest.Jar("library.jar", linktest.Assemble(u.library), nil), Platform: u.opaque},
		{Source: linktest.Jar("app.jar", linktest.Assemble(app), nil)},
	}}
	a.Check(&Process{Name: "main", Options: link.Options{Java: java}, Loader: loader, Roots: []Root{MainRoot("app.Main", nil)}})
	return err
}

func TestLibraryModelsServeOnlyOpaqueClasses(t *testing.T) {
	// Each library's code differs from its model, so the missing class shows which of them ran.
	const (
		signature = "(Ljava/lang/Object;)Ljava/lang/Object;"
		code      = signature + ": string gone.FromCode, areturn"
		forName   = ", checkcast java/lang/String, invokestatic java/lang/Class.forName (Ljava/lang/String;)Ljava/lang/Class;"
	)
	for name, launch := range map[string]libraryUser{
		"Guava": {
			library: "public class com/google/common/base/Preconditions\n\tpublic static checkNotNull " + code,
			main:    "string gone.FromModel, invokestatic com/google/common/base/Preconditions.checkNotNull " + signature + forName,
		},
		"Scala": {
			library: "public class scala/runtime/ScalaRunTime$\n\tpublic ensureAccessible " + code,
			main: "make scala/runtime/ScalaRunTime$, string gone.FromModel, " +
				"invokevirtual scala/runtime/ScalaRunTime$.ensureAccessible " + signature + forName,
		},
	} {
		for opaque, want := range map[bool]string{true: "gone.FromModel", false: "gone.FromCode"} {
			launch.opaque = opaque
			result, err := Run(t.Context(), launch, Options{})
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, d := range result.Drafts {
				got = append(got, d.Subject)
			}
			if !slices.Equal(got, []string{want}) {
				t.Errorf("%s, opaque %t: got %q, want %s", name, opaque, got, want)
			}
		}
	}
}
