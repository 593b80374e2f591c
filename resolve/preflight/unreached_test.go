package preflight_test

import (
	"fmt"
	"strings"
	"testing"

	"jarscan/resolve/preflight"
)

func pom(dependencies string) map[string]string {
	return map[string]string{"META-INF/maven/org.x/lib/pom.xml": "<project><groupId>org.x</groupId><artifactId>lib</artifactId>" +
		"<version>1</version><dependencies>" + dependencies + "</dependencies></project>"}
}

func TestSecondPassGoesByEvidence(t *testing.T) {
	const (
		uses     = "unused: invokestatic org/codec/Codec.pack ()V"
		required = "<dependency><groupId>org.codec</groupId><artifactId>codec</artifactId></dependency>"
		optional = "<dependency><groupId>org.codec</groupId><artifactId>codec</artifactId><optional>true</optional></dependency>"
		broken   = "warning unreached org.codec.Codec"
	)
	main := program("org/x/Lib.run")
	lib := library("org/x/Lib", "run", uses)
	for name, test := range map[string]struct {
		app, lib, codec string
		files           map[string]string
		want, cause     string
	}{
		"in the user's own code":   {app: main + "\tpublic static " + strings.Replace(uses, ":", " ()V:", 1), lib: library("org/x/Lib", "run"), want: broken, cause: "your own code"},
		"another version":          {app: main, lib: lib, codec: library("org/codec/Codec", "other"), files: pom(optional), want: broken + ".pack()", cause: "another version of"},
		"a required dependency":    {app: main, lib: lib, files: pom(required), want: broken, cause: "requires codec"},
		"an optional dependency":   {app: main, lib: lib, files: pom(optional)},
		"a dependency that fits":   {app: main, lib: lib, codec: library("org/codec/Codec", "pack"), files: pom(required)},
		"a jar that says nothing":  {app: main, lib: lib, want: broken, cause: "nothing shows that lib.jar can do without"},
		"one that it probes for":   {app: main, lib: library("org/x/Lib", "run", uses, "probe: string org.codec.Codec, pop")},
		"a class that is not used": {app: main, lib: library("org/x/Lib", "run") + library("org/x/Other", uses), files: pom(required)},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t, map[string]string{
				"app.jar": jar(t, test.app, nil), "lib.jar": jar(t, test.lib, test.files), "codec.jar": jar(t, test.codec+library("org/filler/F"), nil),
			})
			report := check(t, "java -cp app.jar:lib.jar:codec.jar app.Main", preflight.Policy{})
			var got, cause string
			for _, f := range report.Findings {
				got += fmt.Sprint(f.Severity, " ", f.Certainty, " ", f.Subject)
				cause = f.Cause
			}
			if got != test.want || !strings.Contains(cause, test.cause) {
				t.Errorf("got %q because %q, want %q because of %q", got, cause, test.want, test.cause)
			}
		})
	}
}

func TestAPassSaysHowMuchWasFollowed(t *testing.T) {
	enter(t, map[string]string{
		"app.jar": jar(t, program("org/x/Lib.run")+"\tpublic static idle ()V:", nil),
		"lib.jar": jar(t, library("org/x/Lib", "run", "idle"), nil),
	})
	got := check(t, "java -cp app.jar:lib.jar app.Main", preflight.Policy{}).Followed
	if got.OwnMethods != 1 || got.AllOwnMethods <= got.OwnMethods || got.LibraryMethods != 1 || got.LinkedClasses != 2 {
		t.Errorf("got %+v", got)
	}
}
