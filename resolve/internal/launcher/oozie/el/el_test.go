package el

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var scope = &Scope{
	Facts: map[string]string{"wf:user": "ada"},
	Property: func(name string) (string, bool) {
		value, found := map[string]string{"a": "x", "n": "10", "a.b": "dotted", "later": Unknown}[name]
		return value, found
	},
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"a$B $ {} #x":                                         "a$B $ {} #x",
		"/user/${wf:user()}/${ a }":                           "/user/ada/x",
		`\${a} ${'}'}`:                                        "${a} }",
		"${wf:conf('a.b')}${wf:conf('no')}":                   "dotted",
		"/out/${wf:id()}/${later}.jar":                        "/out/?/?.jar",
		"${concat(wf:id(), a)}":                               "?x",
		"${1 + n * -2}":                                       "-19",
		"${n / 4 gt 2 ? a:a += 'y'}":                          "x",
		"${n eq 10} ${n lt '9'} ${null le null} ${a ne null}": "true true true true",
		"${fs:exists(a) or true} ${fs:exists(a) and true}":    "true ?",
		"${fs:exists(a) ? nothing : a}":                       "?",
		"${false and nothing} ${not empty a}":                 "false true",
		"${hadoop:counters('a')[RECORDS][MAP_IN] lt 1.5e3}":   "?",
		"${a.length()} ${(x -> x)(1)} ${1 mod 0}":             "? ? ?",
	} {
		result := Evaluate(text, scope)
		if got := strings.ReplaceAll(result.Text, Unknown, "?"); got != want || result.Problems != nil {
			t.Errorf("%s: got %q and %v, want %q", text, got, result.Problems, want)
		}
	}
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]Problem{
		"${nothing}":       {UndefinedVariable, "nothing"},
		"${empty nothing}": {UndefinedVariable, "nothing"},
		"${in-dir}":        {UndefinedVariable, "in-dir"},
		"${m - n}":         {UndefinedVariable, "m"},
		"${a.b}":           {DottedName, "a.b"},
		"${wf:usr()}":      {UndefinedFunction, "wf:usr"},
		"${concat(a)}":     {WrongArguments, "concat"},
		"${a":              {},
		"${}":              {},
		"${hivevar:x}":     {},
		"${a${a}}":         {},
		`${'\.'}`:          {},
	} {
		if diff := cmp.Diff([]Problem{want}, Evaluate(text, scope).Problems); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}

func TestLimits(t *testing.T) {
	for name, text := range map[string]string{
		"nesting":   "${" + strings.Repeat("(", maxTokens) + "a" + strings.Repeat(")", maxTokens) + "}",
		"doubling":  "${" + strings.Repeat("replaceAll(", 40) + "a" + strings.Repeat(", 'x', 'xx')", 40) + "}",
		"appending": "${a" + strings.Repeat(" += '"+strings.Repeat("x", 400)+"'", 4000) + "}",
	} {
		if diff := cmp.Diff([]Problem{{Kind: TooLarge}}, Evaluate(text, scope).Problems); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestArithmeticIsGos(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y, z := rapid.Int32().Draw(t, "x"), rapid.Int32().Draw(t, "y"), rapid.Int32().Draw(t, "z")
		got := Evaluate(fmt.Sprintf("${%d - %d * %d} ${%d le %d}", x, y, z, x, y), scope).Text
		if want := fmt.Sprint(int64(x)-int64(y)*int64(z), x <= y); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func FuzzEvaluate(f *testing.F) {
	f.Add(`/a/${a ? replaceAll(a, '\\.', "$1") : -1.5e3 + n[0].b}`)
	f.Add("${" + strings.Repeat("(", 2*maxTokens))
	f.Fuzz(func(t *testing.T, text string) {
		if got := Evaluate(text, scope).Text; !strings.Contains(text, "${") && got != text {
			t.Errorf("%q became %q", text, got)
		}
	})
}
