package sqltext

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"jarscan/resolve/internal/texts"
)

var (
	kindNames = []string{"command", "query", "view", "cache", "function", "drop-function", "add", "delete", "add-file", "shell", "set", "source", "exit", "computed", "reload"}
	useNames  = []string{"read", "write", "create", "fill", "find", "drop", "namespace", "use"}
)

// summary spells a statement in a line. A question mark stands for an unresolved part.
func summary(s Statement) string {
	words := []string{kindNames[s.Kind], s.Name.String(), s.Class, s.Script, strings.Join(append(s.Jars, s.Files...), ",")}
	if s.Kind == Set {
		words = append(words, s.Key+"="+s.Value)
	}
	for _, t := range s.Tables {
		words = append(words, useNames[t.Use]+":"+strings.Join(t.Name, "|"), t.Format, t.Location, t.StoredAs, t.SerDe, t.InputFormat, t.OutputFormat, t.Handler)
		if t.Overwrite {
			words = append(words, "overwrite")
		}
		for _, o := range append(t.Options, t.Properties...) {
			words = append(words, o.Key+"="+o.Value)
		}
	}
	for _, c := range s.Calls {
		words = append(words, c.Name.String()+"("+strings.Join(c.Arguments, ",")+")")
	}
	return strings.ReplaceAll(strings.Join(texts.NonEmpty(words...), " "), texts.Unresolved, "?")
}

var statements = []struct{ text, want string }{
	{"", "command"},
	{"SELECT a.x, b.y FROM lake.db.a a , b AS b LEFT JOIN `my-db`.`c``d` c ON a.x = c.x WHERE a.y = 1", "query read:lake|db|a read:b read:my-db|c`d"},
	{"SELECT 'FROM(a)' , \"FROM(b)\" , `from` , x.from , r'\\' FROM c", "query read:c"},
	{"SELECT extract ( year FROM a.d ) , x IS DISTINCT FROM a.y FROM a", "query read:a extract()"},
	{"SELECT * FROM ( SELECT * FROM a ) x , ( b JOIN c ) ORDER BY x.a , x.b", "query read:a read:b read:c"},
	{"SELECT ( SELECT 1 FROM a ) , x.y FROM b UNION ALL SELECT p , q.r FROM c", "query read:a read:b read:c"},
	{"SELECT * FROM a LATERAL VIEW lib.pairs ( a.m ) t AS k , v", "query read:a lib.pairs()"},
	{"SELECT * FROM VALUES ( 1 , 2 ) , ( x , 4 )", "query"},
	{"SELECT * FROM range ( 3 ) , LATERAL ( SELECT * FROM a )", "query read:a range()"},
	{"SELECT * FROM parquet.`s3a://b/k` , IDENTIFIER ( 'lake.t' )", "query read:parquet|s3a://b/k read:lake|t"},
	{"SELECT reflect ( 'a.B' , 'go' , x , 'y' ) , f ( 'a' || b )", "query reflect(a.B,go) f(a?)"},
	{"SELECT update , delete , table FROM a", "query read:a"},
	{"SELECT from , a.b.c , join AS j , a.b.d FROM a |> EXTEND x , a.b.e", "query read:a"},
	{"TABLE a", "query read:a"},
	{"WITH a AS ( SELECT * FROM a ) , b ( x ) AS ( SELECT * FROM A ) SELECT * FROM b , db.b , c", "query read:a read:db|b read:c"},
	{"SELECT * FROM ( WITH a AS ( SELECT 1 ) SELECT * FROM a ) JOIN a", "query read:a"},
	{"WITH RECURSIVE a AS ( SELECT * FROM a ) SELECT * FROM a", "query"},
	{"WITH a AS ( SELECT * FROM b ) INSERT INTO TABLE c SELECT * FROM a", "command read:b write:c"},
	{"INSERT INTO a VALUES ( 1 ) , ( 2 )", "command write:a"},
	{"INSERT OVERWRITE a TABLE b", "command write:a overwrite read:b"},
	{"FROM a INSERT INTO b SELECT x , y.z INSERT OVERWRITE TABLE c SELECT x", "command read:a write:b write:c overwrite"},
	{"INSERT OVERWRITE DIRECTORY 'gs://b' USING avro OPTIONS ( a 1 ) SELECT * FROM a", "command write: avro gs://b overwrite a=1 read:a"},
	{"MERGE INTO lake.a t USING lake.b s ON t.x = s.x WHEN MATCHED THEN UPDATE SET t.y = 1 , t.z = 2 WHEN MATCHED THEN DELETE", "command write:lake|a read:lake|b"},
	{"UPDATE a SET x = 1 , a.y = ( SELECT y FROM b )", "command write:a read:b"},
	{"DELETE FROM a WHERE x = 1", "command write:a"},
	{"CREATE TABLE IF NOT EXISTS a ( location string , x decimal ( 9 , 2 ) ) USING org.x.y OPTIONS ( path 's3a://b' , 'a.b' = \"c\" 'd' , e.f true , g h ( 1 , 2 ) ) " +
		"LOCATION '/l' TBLPROPERTIES ( 'k' = 'it\\'s' ) ;", "command create:a org.x.y /l path=s3a://b a.b=cd e.f=true g=? k=it's"},
	{"CREATE OR REPLACE TABLE a USING delta PARTITIONED BY ( x ) AS SELECT * FROM b JOIN c USING ( x )", "command fill:a delta overwrite read:b read:c"},
	{"CREATE EXTERNAL TABLE a ( x int ) ROW FORMAT SERDE 'a.S' WITH SERDEPROPERTIES ( 'a' = 'b' ) STORED AS INPUTFORMAT 'a.I' OUTPUTFORMAT 'a.O'", "command create:a a.S a.I a.O"},
	{"CREATE TABLE a ROW FORMAT DELIMITED NULL DEFINED AS 'x' STORED AS orc", "command create:a orc"},
	{"CREATE TABLE a STORED BY 'a.H'", "command create:a a.H"},
	{"CREATE GLOBAL TEMP VIEW v USING jdbc OPTIONS ( url 'jdbc:h2:x' )", "view v read: jdbc url=jdbc:h2:x"},
	{"CREATE VIEW db.v ( x ) AS SELECT f ( x ) FROM a", "view db.v read:a f()"},
	{"CACHE TABLE v AS SELECT * FROM a", "cache v read:a"},
	{"ALTER VIEW v AS FROM a MAP a.x , a.y.z USING 'cat'", "view v read:a"},
	{"CACHE TABLE a", "command read:a"},
	{"CREATE TEMPORARY FUNCTION f AS 'a.F' USING JAR 'a.jar' , FILE 'b' , JAR 'c.jar'", "function f a.F a.jar,c.jar"},
	{"CREATE FUNCTION f ( x int ) RETURNS int RETURN x", "command"},
	{"DROP TEMPORARY FUNCTION IF EXISTS f", "drop-function f"},
	{"CREATE DATABASE IF NOT EXISTS lake.db LOCATION 'gs://b'", "command namespace:lake|db gs://b"},
	{"DROP TABLE IF EXISTS lake.a", "command drop:lake|a"},
	{"ALTER TABLE a SET SERDE 'a.S'", "command find:a a.S"},
	{"ALTER TABLE a ADD PARTITION ( x = 1 ) LOCATION 'gs://b'", "command find:a gs://b"},
	{"DESCRIBE TABLE EXTENDED lake.a", "command find:lake|a"},
	{"DESC history", "command find:history"},
	{"SHOW TABLES IN lake.db", "command namespace:lake|db"},
	{"SHOW DATABASES", "command namespace:"},
	{"USE lake.db", "command use:lake|db"},
	{"SET CATALOG 'lake'", "command use:lake"},
	{"CALL lake.system.expire ( table => 'a' )", "command namespace:lake|system"},
	{"LOAD DATA INPATH 'gs://b' OVERWRITE INTO TABLE a", "command find:a gs://b"},
	{"MSCK REPAIR TABLE a", "command find:a"},
	{"EXPLAIN SELECT * FROM a", "command"},
	{"EXECUTE IMMEDIATE 'TABLE\\ta'", "query read:a"},
	{"EXECUTE IMMEDIATE text", "computed"},
	{"? FROM a", "computed"},
	{"CREATE TABLE ?.t_? USING ? LOCATION 's3a://?' AS ?", "command fill:?|t_? ? s3a://?"},
	{"CREATE FUNCTION f AS ?", "function f ?"},
}

// These are read as they are written, so their white space matters.
var rawStatements = []struct{ text, want string }{
	{"DELETE JARS a.jar b.jar", "delete a.jar,b.jar"},
	{"ADD FILES a.py b.py", "add-file a.py,b.py"},
	{"dfs -get a.jar", "shell"},
	{"set catalog.x = 'a=b' ;", "set catalog.x='a=b'"},
	{"/* why */ SET `a b`=`c`", "set a b=c"},
	{"SET -v", "command"},
	{"source ../a b.sql;", "source ../a b.sql"},
	{"Quit", "exit"},
	{"add jar /a/b-1.jar 'c d.jar' \"ivy://a:b:1\";", "add /a/b-1.jar,c d.jar,ivy://a:b:1"},
}

func parseMarked(text string) Statement {
	return Parse(strings.ReplaceAll(text, "?", texts.Unresolved))
}

func TestParse(t *testing.T) {
	for _, test := range append(rawStatements, statements...) {
		if got := summary(parseMarked(test.text)); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

// Comments, line ends and the case of keywords change nothing, and a script gives back its statements and their lines.
func TestLayoutChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	gaps := []string{" ", "\t", "\n", "\r\n", " -- it's; FROM x\n", " /* a; /* ' */ FROM x */ "}
	for range 200 {
		script := "\uFEFF"
		var lines []int
		var wants []string
		for range 5 {
			test := statements[1+random.IntN(len(statements)-1)]
			lines, wants = append(lines, 1+strings.Count(script, "\n")), append(wants, test.want)
			for word := range strings.FieldsSeq(test.text) {
				if len(word) > 1 && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" && random.IntN(2) == 0 {
					word = strings.ToLower(word)
				}
				script += word + gaps[random.IntN(len(gaps))]
			}
			script += ";" + gaps[random.IntN(len(gaps))]
		}
		var gotLines []int
		var got []string
		for _, piece := range Split(script) {
			gotLines, got = append(gotLines, piece.Line), append(got, summary(parseMarked(piece.Text)))
		}
		if !reflect.DeepEqual(got, wants) || !reflect.DeepEqual(gotLines, lines) {
			t.Fatalf("%q\n got %q at %v\nwant %q at %v", script, got, gotLines, wants, lines)
		}
	}
}

func TestSplit(t *testing.T) {
	got := Split("a ';' -- b;\n;;\rSET x=1\\;2;\nc 'd;\ne;")
	want := []Piece{{"a ';'", 1, false}, {"SET x=1;2", 3, false}, {"c 'd;\ne;", 4, true}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSplitForHive(t *testing.T) {
	var got []string
	for _, piece := range SplitForHive("dfs -rm /a/*;\n-- one;\n!ls --all;\nSELECT 1 -- two;\n;") {
		got = append(got, piece.Text)
	}
	if want := "dfs -rm /a/*|!ls --all|SELECT 1"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestMentions(t *testing.T) {
	for text, want := range map[string][2]bool{
		"a_${x}": {true, false}, "'${x}'": {false, true}, "1 -- ${x}\n": {false, false}, "$ {x}": {false, false}, "${x} = `${x}`": {true, true},
	} {
		if inCode, inQuotes := Mentions(text, "${x}"); [2]bool{inCode, inQuotes} != want {
			t.Errorf("%s: got %v and %v, want %v", text, inCode, inQuotes, want)
		}
	}
}

func TestSubstitute(t *testing.T) {
	values := map[string]string{":a": "1", "env:B": "${a}2", ":loop": "${loop}", ":bomb": "${bomb}${bomb}"}
	lookUp := func(space, name string) (string, bool) {
		value, found := values[space+":"+name]
		return value, found
	}
	if got, want := Substitute("'${a}' ${env:B} ${c} ${loop} $a ${", lookUp), fmt.Sprintf("'1' 12 %s %[1]s $a ${", texts.Unresolved); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Substitute("${bomb}", lookUp); texts.IsKnown(got) || len(got) > maxSubstituted {
		t.Errorf("a variable that doubles itself gave %d bytes", len(got))
	}
}

func TestParseCommandLine(t *testing.T) {
	tests := map[string]string{
		"-f|a.sql|-S|-i|b|-i|c|--database=d|-f|z":            "{ false a.sql [b c] d [] []}",
		"-hiveconf|a=b=c|--hivevar|k|v|-dx=1|--define|y|-e|": "{ true  []  [{a b=c}] [{k v} {x 1} {y true}]}",
		"-e|-- why\nSELECT 1|stray":                          "{-- why\nSELECT 1 true  []  [] []}",
		"--e=\"SELECT 1\"":                                   "{SELECT 1 true  []  [] []}",
		"--bogus":                                            "it has no option --bogus",
		"-f|-S":                                              "its option -f has no value",
		"-e|x|-f|y":                                          "it takes -e or -f, and not both",
	}
	for words, want := range tests {
		line, err := ParseCommandLine(strings.Split(words, "|"))
		got := fmt.Sprint(line)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", words, got, want)
		}
	}
}

func TestDeepNesting(t *testing.T) {
	const depth = 100_000
	text := strings.Repeat("SELECT * FROM (", depth) + "a" + strings.Repeat(")", depth)
	if got := summary(Parse(text)); got != "query read:a" {
		t.Errorf("got %s", got)
	}
}

func FuzzScript(f *testing.F) {
	for _, test := range append(rawStatements, statements...) {
		f.Add(test.text + "; ${a}")
	}
	f.Fuzz(func(t *testing.T, script string) {
		_, _ = ParseCommandLine(strings.Fields(script))
		for _, piece := range SplitForHive(script) {
			Mentions(piece.Text, "${a}")
		}
		line := 1
		for _, piece := range Split(script) {
			if piece.Line < line {
				t.Fatalf("line %d follows line %d", piece.Line, line)
			}
			line = piece.Line
			Parse(Substitute(piece.Text, func(_, name string) (string, bool) { return name, true }))
		}
	})
}
