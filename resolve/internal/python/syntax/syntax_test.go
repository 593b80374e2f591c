package syntax

import (
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// valid holds the corners of the language. The conformance suite has CPython judge them too.
var valid = map[string]string{
	"f-strings":     `x = f"{a!r:>{width}} {{b}} {d["k"]} {f'{c}'} \N{DASH} {e=} {x != y} {(lambda: 1)()} {n:=5}" rf'\{a}\n' F""` + "\n",
	"long f-string": "x = f'''a\n{\n  b  # why\n}\n'c' ''' f'{a\n}'\n",
	"strings":       "x = 'a\\'' \"b\\\nc\" R'\\'' b'''\n''' u\"\" '''a''b'''\n",
	"numbers":       "x = 0x_fF + 0o17 + 0b1 + 1_000 + 1. + .5e-3 + 2J + 1..real + 1e5\n",
	"operators":     "a **= b // c >> d; e @= f; g[1:2, ::3, ...]; h = not -i ** ~j is not k not in l < m\n",
	"tabs":          "if a:\n\tif b:\n\t\tc\n\n\t# note\n\td\n\f\ne\n",
	"continued":     "x = 1 + \\\n      2\ny = [\n1,\n  # note\n2]\n",
	"no line end":   "if a:\n  b # note",
	"names":         "größe = 变量 = a·b = match = print = type = 1\nmatch(x)\ntype[x] = print\n",
	"CRLF":          "if a:\r\n    b = '''c\r\nd'''\r\n",
	"BOM":           "\uFEFFa = 'é'\n",
	"Latin-1":       "#!/usr/bin/python\n# -*- coding: latin-1 -*-\na = '\xe9'\n",
	"Windows":       "# coding=cp1252\na = '\x80'\n",
	"Shift JIS":     "# coding: shift_jis\na = '\x95\x5c'\n",
	"definitions":   "@a.b(c)\nasync def f[T](a, /, b: int = 1, *, c, **d) -> e:\n  async with a as b, c: await d\n  yield from e\nclass C[T](A, metaclass=M): x: int; y: int = 1\ntype A[T] = list[T]\n",
	"displays":      "a = {**b, 1: 2}, {*c}, [d async for d in e if f for g, *h in i], {k: v for k in l}, (), (1,), f(x for x in y), (z := 1)\n",
	"blocks":        "with (a as b, c,): pass\nwith (a).b as (c, d): pass\ntry: pass\nexcept* (A, B) as e: raise C from e\nelse: pass\nfinally: del a, b[0]\nwhile a: break\nelse: assert a, b\n",
	"imports":       "import a.b as c, d\nfrom . import (e as f, g,)\nfrom ...h import *\n",
	"patterns":      "match a, b:\n  case [1 | 2 as c, *_] | {'k': (d as e), **f} if g: pass\n  case A.B(x, y=-1 as z) as h: pass\n  case _: pass\n",
}

func TestValidSourceParses(t *testing.T) {
	for name, source := range valid {
		if _, err := Parse([]byte(source)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for source, want := range map[string]string{
		"a\nb = 'hunter2":                "line 2: a string is never closed",
		"a\nb = f'{c":                    "line 2: a string is never closed",
		"a = f'}'":                       "line 1: the braces",
		"a\nb(\nc":                       "line 2: a bracket is never closed",
		"a)":                             "line 1: a bracket closes",
		"if a:\n        b\n\tc":          "line 3: its indentation",
		"if a:\n    b\n  c":              "line 3: its indentation",
		"a\n  b":                         "line 2: it is not valid Python",
		"a =\u00a01":                     "line 1: it has a character",
		"a\nb = '\xe9'":                  "line 2: it is not UTF-8",
		"\xff\xfea\x00":                  "line 1: it is saved as UTF-16",
		"a\x00":                          "line 1: it holds a null byte",
		"# coding: other\n'\xe9'":        "line 1: it declares an encoding",
		strings.Repeat("(", 2000):        "line 1: it is nested too deeply",
		strings.Repeat("-", 2000) + "1":  "line 1: it is nested too deeply",
		strings.Repeat("f'{", 2000):      "line 1: it is nested too deeply",
		strings.Repeat("lambda:", 20000): "line 1: it is nested too deeply",
	} {
		if _, err := Parse([]byte(source)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", source, err, want)
		}
	}
}

// A string has its value however it is quoted, and a file its tree however it is saved.
func TestSpellingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		quoted := rapid.SampledFrom([]func(string) string{strconv.Quote, strconv.QuoteToASCII}).Draw(t, "quoting")(text)
		if rapid.Bool().Draw(t, "is an f-string") {
			quoted = "f" + strings.NewReplacer("{", "{{", "}", "}}").Replace(quoted)
		}
		clean := "if a:\n b(\n" + quoted + ")\n"
		saved := rapid.SampledFrom([]string{"", "\uFEFF"}).Draw(t, "mark") + strings.NewReplacer(
			"\n b", "\n"+rapid.SampledFrom([]string{"\t", "    ", " \t"}).Draw(t, "indentation")+"b").Replace(clean)
		saved = strings.ReplaceAll(saved, "\n", rapid.SampledFrom([]string{"\r\n", "\r", " # note\n"}).Draw(t, "line end"))
		want, _ := Parse([]byte(clean))
		got, err := Parse([]byte(saved))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q parses unlike %q: %v", saved, clean, err)
		}
		var value strings.Builder
		for _, part := range got[0].Node.(*If).Then[0].Node.(*Call).Arguments[0].(*Joined).Parts {
			value.WriteString(part.(*Constant).Value.(string))
		}
		if value.String() != text {
			t.Fatalf("%s has the value %q", quoted, value.String())
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, source := range valid {
		f.Add([]byte(source))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		_, err := Parse(source)
		if located, isOurs := errors.AsType[*Error](err); err != nil && (!isOurs || located.Line < 1 || located.Line > len(source)+1) {
			t.Errorf("the error names no line: %v", err)
		}
	})
}
