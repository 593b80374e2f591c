package hadoop_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve"
	"jarscan/resolve/link/linktest"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// jarOf writes job.jar, with the classes of a text for [linktest.Assemble] and other files by path.
func jarOf(t *testing.T, classes string, files map[string]string) request.Options {
	t.Helper()
	dir, jar := t.TempDir(), &bytes.Buffer{}
	w := zip.NewWriter(jar)
	for name, content := range linktest.Assemble(classes) {
		stored, _ := w.Create(name + ".class")
		_, _ = stored.Write(content)
	}
	for name, content := range files {
		stored, _ := w.Create(name)
		_, _ = stored.Write([]byte(content))
	}
	if err := errors.Join(w.Close(), os.WriteFile(filepath.Join(dir, "job.jar"), jar.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
	return request.Options{Target: "job.jar", Dir: dir, Environ: []string{}}
}

// outcome spells the verdict, and the subjects of the findings that led to it.
func outcome(t *testing.T, options request.Options) string {
	t.Helper()
	report, err := preflight.Check(options, preflight.Policy{})
	if err != nil {
		t.Fatal(err)
	}
	words := []string{fmt.Sprint(report.Verdict)}
	for _, f := range report.Findings {
		if f.Severity == resolve.Error || f.Incomplete {
			words = append(words, f.Subject)
		}
	}
	return strings.Join(words, " ")
}

func TestJarWithNoMain(t *testing.T) {
	const named = "public interface app/Named\npublic abstract name ()V\npublic show ()V: load 0, invokeinterface app/Named.name ()V"
	const shape = "public abstract class app/Shape\npublic abstract area ()V\npublic show ()V: load 0, invokevirtual app/Shape.area ()V"
	const failure = `public abstract class app/Failure extends java/lang/RuntimeException
		public abstract code ()V
		public toString ()Ljava/lang/String;: load 0, invokevirtual app/Failure.code ()V, null, areturn
		public class app/User
		public static make ()Lapp/Failure;: null, areturn
		public static use ()V: invokestatic app/User.make ()Lapp/Failure;, athrow`
	for name, tt := range map[string]struct{ classes, want string }{
		"a default method calls an abstract one":  {named, "pass"},
		"an abstract class calls an abstract one": {shape, "pass"},
		"an abstract exception is thrown":         {failure, "pass"},
		"a default method needs an absent class":  {named + ", make gone/Util", "fail gone.Util"},
		"a subclass lacks the method":             {shape + "\npublic class app/Dot extends app/Shape\npublic draw ()V: load 0, invokevirtual app/Dot.show ()V", "fail app.Dot.area()"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outcome(t, jarOf(t, tt.classes, nil)); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}
