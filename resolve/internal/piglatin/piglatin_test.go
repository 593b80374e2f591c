package piglatin

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/internal/texts"
)

var (
	kindNames = strings.Fields(`other declare default set jar script function macro call import run exec relation store dump describe native shell quit computed`)
	roleNames = strings.Fields("eval load store partition order")
)

// summary spells a statement in a line, without its mentions. A question mark stands for an unresolved part.
func summary(text string) string {
	s := ParseUnsubstituted(text)
	if s.Kind == Other {
		s = Parse(strings.ReplaceAll(text, "??", texts.Unresolved))
	}
	words := []string{kindNames[s.Kind], s.Name, strings.TrimSpace(s.Value), strings.Join(s.Arguments, ","), strings.Join(s.Outputs, "+")}
	for _, c := range s.Calls {
		words = append(words, fmt.Sprint(roleNames[c.Role], ":", c.Name, "/", len(c.Arguments.List())))
	}
	return strings.ReplaceAll(strings.Join(texts.NonEmpty(words...), " "), texts.Unresolved, "?")
}

type example struct{ text, want string }

// statements have a space wherever blanks and comments may stand.
var statements = []example{
	{"a = LOAD 'f(x);' USING a.B ( ',' , '\\'' ) AS ( x : int , t ( y ) , b : bag { t : tuple ( z ) } )", "relation a load:a.B/2"},
	{"a = load 'in' using PigStorage as ( x )", "relation a load:PigStorage/0"},
	{"STORE ( LOAD 'in' USING L ( ) ) INTO 'out' USING S ( 'x' )", "store load:L/0 store:S/1"},
	{"b = FOREACH a GENERATE FLATTEN ( F ( $0 , g.H$I ( x ) ) ) AS t ( y ) , ( int ) x , t. ( p , q )", "relation b eval:F/0 eval:g.H$I/0"},
	{"b = FOREACH a { c = ORDER x BY y ; d = LIMIT c ( 1 ) ; GENERATE COUNT ( d ) ; }", "relation b eval:COUNT/0"},
	{"b = FILTER a BY NOT ( x IN ( 1 ) ) AND x MATCHES ( 'y' ) OR IsEmpty ( z )", "relation b eval:IsEmpty/0"},
	{"b = JOIN a BY ( x , y ) LEFT OUTER , c BY ( x , y ) USING 'replicated' PARTITION BY p.Q", "relation b partition:p.Q/0"},
	{"b = FOREACH a GENERATE INVOKE ( x ) concat ( y ) , INVOKE java.lang.Math.abs ( z )", "relation b"},
	{"b = FOREACH a GENERATE x AS b : { ( y ) } , ?? ( y )", "relation b eval:?/0"},
	{"SPLIT a INTO b IF ( F ( x ) ) , c OTHERWISE", "relation b+c eval:F/0"},
	{"x , y = m ( a , 'b c' , 1.5 )", "call m a,b c,1.5 x+y"},
	{"b = MAPREDUCE 'job.jar' STORE a INTO 'i' LOAD 'o' `a.Main i;o`", "native job.jar b"},
	{"DEFINE F a.B ( 'x' , 'y' )", "function F eval:a.B/2"},
	{"DEFINE program `cut -f1` SHIP ( 'x' )", "other"},
	{"b = FOREACH g GENERATE group , F ( a ) AS n : long", "relation b eval:F/0"},
	{"set = LIMIT a 1", "relation set"},
	{"?? x", "computed"},
}

var commands = []example{
	{"%declare day `date`", "declare day ?"},
	{"%DEFAULT out 'a b'", "default out a b"},
	{"REGISTER lib/*.jar", "jar lib/*.jar"},
	{"register 'a--b.jar'", "jar a--b.jar"},
	{"REGISTER 'f.py' USING jython AS f", "script f f.py"},
	{"SET job.name 'a;b'", "set job.name a;b"},
	{"IMPORT 'm.pig';", "import m.pig"},
	{"run -param a=b other.pig", "run other.pig -param,a=b"},
	{"exec", "exec"},
	{"fs -rm /a/*", "shell"},
	{"DUMP a", "dump"},
	{"DEFINE m(a, b) RETURNS c { $c = LIMIT $a $b; }", "macro m $c = LIMIT $a $b; a,b c"},
}

func TestParse(t *testing.T) {
	for _, test := range slices.Concat(statements, commands) {
		pieces := Split(test.text + "\n")
		if len(pieces) != 1 || pieces[0].Unclosed {
			t.Errorf("%s: cut into %+v", test.text, pieces)
		} else if got := summary(pieces[0].Text); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestAggregates(t *testing.T) {
	for text, want := range map[string]bool{
		"b = FOREACH g GENERATE FLATTEN(group) AS (x, y), group.x, F(a.n) AS n:long, G(a)": true,
		"b = FOREACH g GENERATE a, F(a)":                  false,
		"b = FOREACH g GENERATE F(G(a))":                  false,
		"b = FOREACH g { c = LIMIT a 1; GENERATE F(c); }": false,
		"g = GROUP a ALL":                                 true,
		"g = GROUP a BY x, b BY x":                        false,
		"g = GROUP a BY x USING 'collected'":              false,
	} {
		if s := Parse(text); (s.Aggregates || s.Groups) != want {
			t.Errorf("%s: got %+v", text, s)
		}
	}
}

// Blanks, comments and line ends change neither what statements name, nor the lines that they are counted on.
func TestLayoutChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	blanks := []string{" ", "\t", " \n", " \r\n", " /* f(x); '\n{ */ ", " -- it's; $x {\n"}
	for range 300 {
		var script strings.Builder
		var want, got []string
		for range 5 {
			script.WriteString(blanks[random.IntN(len(blanks))])
			test, line := statements[random.IntN(len(statements)-2)], strings.Count(script.String(), "\n")+1
			if random.IntN(3) == 0 {
				test = commands[random.IntN(len(commands))]
				script.WriteString(test.text + "\r\n")
			} else {
				for word := range strings.FieldsSeq(strings.NewReplacer("b c", "b\x00c", "Main i", "Main\x00i", "cut -", "cut\x00-").Replace(test.text)) {
					script.WriteString(strings.ReplaceAll(word, "\x00", " ") + blanks[random.IntN(len(blanks))])
				}
				script.WriteString(";")
			}
			want = append(want, fmt.Sprint(line, test.want))
		}
		for _, piece := range Split(script.String()) {
			got = append(got, fmt.Sprint(piece.Line, summary(piece.Text)))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%q\n got %q\nwant %q", script.String(), got, want)
		}
	}
}

func TestUnclosed(t *testing.T) {
	for _, script := range []string{"a = LOAD 'in;", "DUMP a; /* b", "b = FOREACH a { GENERATE x;"} {
		if pieces := Split(script); !pieces[len(pieces)-1].Unclosed {
			t.Errorf("%s: got %+v", script, pieces)
		}
	}
}

func TestParameters(t *testing.T) {
	values := map[string]string{"huge": strings.Repeat("x", maxSubstituted+1)}
	for _, a := range ParseAssignments("# a=no\r\na = 'x y' # why\r\nb=two # why\rc=`date`") {
		values[a.Name] = a.Value
	}
	got := Substitute(`$a|${b}0|$c|$d|$0|\$a|$huge`, func(name string) (string, bool) { value, found := values[name]; return value, found })
	if want := "x y|two0|?|?|$0|$a|?"; strings.ReplaceAll(got, texts.Unresolved, "?") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestDeepNesting(t *testing.T) {
	const depth = 50_000
	if got := Parse("b = FOREACH a GENERATE " + strings.Repeat("F(", depth) + strings.Repeat(")", depth)); len(got.Calls) != depth {
		t.Errorf("got %d calls", len(got.Calls))
	}
}

func FuzzScript(f *testing.F) {
	for _, test := range slices.Concat(statements, commands) {
		f.Add(test.text + "; $a")
	}
	f.Fuzz(func(t *testing.T, script string) {
		ParseAssignments(script)
		ParseStage(script)
		FindInCode(script, "\x01")
		line := 1
		for _, piece := range Split(script) {
			if piece.Line < line {
				t.Fatalf("line %d follows line %d", piece.Line, line)
			}
			line = piece.Line
			ParseUnsubstituted(piece.Text)
			if s := Parse(Substitute(piece.Text, func(name string) (string, bool) { return name, len(name) > 1 })); s.Kind == DefineFunction && len(s.Calls) != 1 {
				t.Fatalf("a definition has %d calls", len(s.Calls))
			}
		}
	})
}
