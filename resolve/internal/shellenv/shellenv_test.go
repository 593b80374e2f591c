package shellenv_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"jarscan/resolve/internal/shellenv"
)

const sourced = `echo "$CP" | while read -r line; do CP=/lost; done
while read -r line; do CP=$line; done <<END
$(dirname "${BASH_SOURCE[0]}")/${CP//\//-}
END`

// evaluate runs a script in a folder, shown as $D, that holds lib/a.jar, lib/b.jar, lib/list, lib/own.sh and more.sh.
func evaluate(t *testing.T, script string) (result *shellenv.Result, dir string) {
	dir = t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "lib"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"env.sh": script, "more.sh": "CP=$CP:/more", "lib/own.sh": sourced, "lib/a.jar": "", "lib/b.jar": "", "lib/list": "/a\n/b\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return shellenv.Evaluate(filepath.Join(dir, "env.sh"), shellenv.Options{
		Getenv: func(name string) string { return map[string]string{"CP": "/caller", "D": dir, "TMPDIR": dir}[name] },
		Program: func(args []string, getenv func(string) string) (string, bool) {
			return "/hadoop/*" + getenv("MORE"), strings.Join(args, " ") == "hadoop classpath"
		},
	}), dir
}

var scripts = []struct{ script, value, doubt string }{
	{"", "/caller", ""},
	{`export CP="/a/*:${CP}"`, "/a/*:/caller", ""},
	{"unset CP", "", ""},
	{`for f in $D/lib/*.jar; do if [ "$CP" ]; then export CP=$CP:$f; else export CP=$f; fi; done`, "/caller:$D/lib/a.jar:$D/lib/b.jar", ""},
	{`[ -d $D/absent ] && CP=/absent`, "/caller", ""},
	{`. $D/more.sh; . $D/absent.sh; CP+=:/last`, "/caller:/more:/last", ""},
	{`add() { CP=$CP:$1; }; add /x; eval 'add /y'`, "/caller:/x:/y", ""},
	{`CP=$(cd "$(dirname "${BASH_SOURCE[0]}")/lib" && pwd)`, "$D/lib", ""},
	{`CP=$(hadoop classpath)`, "/hadoop/*", ""},
	{`export MORE=:/a; CP=$(hadoop classpath):$(MORE=:/b hadoop classpath)`, "/hadoop/*:/a:/hadoop/*:/b", ""},
	{`CP=$(paste -sd: "$D/lib/list"):$(paste -s -d : <$D/lib/list)`, "/a:/b:/a:/b", ""},
	{"export OS=${OS:-$(uname -s)}\ncase $OS in Darwin*) OPTS=x;; esac\nulimit -c 0\nCP=/a", "/a", ""},
	{"CP=$(hbase classpath)\nCP=/known", "/known", ""},
	{`. $D/lib/own.sh`, "$D/lib/-caller", ""},
	{`CP=$(cd -P -- "$D/lib" && pwd)`, "$D/lib", ""},
	{"CP=/a\n[ -d $D ] && return\nCP=/b", "/a", ""},
	{"eval \"read -r CP <<'END'\n{a,b}\nEND\"", "{a,b}", ""},
	{`echo /a | read CP`, "/caller", ""},
	{`CP=$(echo $D | { read -r line; echo $line/x; })`, "$D/x", ""},
	{`CP=$(<$D/more.sh)`, "CP=$CP:/more", ""},
	{`set -eu; A=(/{a,b} "/c d"); N=CP; for f in "${A[@]}" ${B:-}; do CP=${!N}:${f// /$N}; done`, "/caller:/a:/b:/cCPd", ""},
	{`f() { for a in "$@"; do CP=$CP:$a$((${#a}+$#)); done; }; eval 'f "a b" c'`, "/caller:a b5:c3", ""},
	{`false; CP=$?; case $CP in $D) ;; [0-9]) [[ $CP =~ ^[0-9]{1}$ ]] && CP+=!;; esac`, "1!", ""},
	{`for i in {1..1000}; do if [ "$X" ]; then X=$X:/usr/lib/hadoop/share/hadoop/common/lib/library-$i.jar; else X=/; fi; done`, "/caller", ""},

	{"\nCP=$CP:`hbase mapredcp`:/b", "/caller:/b", "env.sh:2 runs hbase"},
	{"CP=$(paste -sd: $D/absent)", "", "runs paste"},
	{"X=$(hbase classpath)\nCP=$X", "", "env.sh:1 runs hbase"},
	{"if grep -q x /etc/x; then CP=/a; fi", "/a", "runs grep"},
	{"V=$(hdp-select)\nif [ -d /usr/hdp/$V ]; then CP=/a; fi", "/caller", "runs hdp-select"},
	{"if which tez; then X=/tez; fi\nCP=$X", "/tez", "runs which"},
	{"for f in $(ls /x); do CP=$CP:$f; done", "/caller", "runs ls"},
	{`eval "$(module env)"`, "/caller", "evaluates the output"},
	{"declare -A m; m+=(k /a)\nCP=${m[k]}", "", "env.sh:1 changes an associative array"},
	{"declare -A m\nm=([k]=/a [j]=/b)\nCP=${m[k]}", "/b", "env.sh:2 changes an associative array"},
	{"\xff\xfeC\x00P\x00=\x00", "/caller", "UTF-16"},
	{"CP=/a\r\nif (\r\n", "/caller", "syntax error"},
	{"PASSWORD=hunter2(", "/caller", "syntax error on line 1"},
	{"if which x; then return; fi", "/caller", "exits early"},
	{"shift -1 | cat", "/caller", "cannot follow"},
	{"command eval 'cat <(ls)'", "/caller", "starts a process"},
	{"cat <(ls)", "/caller", "starts a process"},
}

func TestEvaluate(t *testing.T) {
	for _, test := range scripts {
		result, dir := evaluate(t, test.script)
		value, doubt := result.Get("CP")
		if value = strings.ReplaceAll(value, dir, "$D"); value != test.value ||
			!strings.Contains(doubt.Reason, test.doubt) || (doubt.Reason == "") != (test.doubt == "") || strings.Contains(doubt.Reason, "hunter2") {
			t.Errorf("%q: got %q, doubting %q", test.script, value, doubt.Reason)
		}
	}
}

// likeBash are scripts whose value of CP is bash's own.
var likeBash = []struct {
	script, value string
	misread       shellenv.Misreading
}{
	{script: "declare -A m=([k]=/a); m[k]+=:/b; m[j]+=/c; CP=${m[k]}:${m[j]}", value: "/a:/b:/c"},
	{script: `declare -A m=([k]=/a); m+=([j]=/b ["x y"]=/c); eval 'm+=([k]=/d)'; CP=${m[k]}:${m[j]}:${m["x y"]}`, value: "/d:/b:/c"},
	{script: "a=(/a /b); a[1]+=x; a+=([3]=/d); a+=(/e); CP=${a[*]}", value: "/a /bx /d /e"},
	{script: `export CP=/a\ b/\*:\\\'; eval "CP+=\\'\\ x"`, value: `/a b/*:\'' x`},
	{script: "# caf\xe9\nCP=/a", value: "/a"},

	{"#!/bin/bash\r\n\r\nexport CP=/a\r\n", "/a\r", shellenv.Misreading{CRLF: true}},
	{"X=/x\r\nexport CP=\"$X/a:$CP\"\r\n", "/x\r/a:/caller\r", shellenv.Misreading{CRLF: true}},
	{"CP=/a # why\r\n", "/a", shellenv.Misreading{CRLF: true}},
	{"CP=/a:\\\r\n/b\r\n", "/a:\r", shellenv.Misreading{CRLF: true}},
	{"CP=/a;\r\nexport CP\r\nunset CP\r\n. $D/more.sh\r\nCP+=:/b", "/a:/b", shellenv.Misreading{CRLF: true}},
	{"CP=/a\r\nif true; then\r\nCP=/b\r\nfi\r\nCP=/c\r\n", "/a\r", shellenv.Misreading{CRLF: true, Stop: 2}},
	{"for f in /a; do\r\nCP=$f\r\ndone\r\nCP=/c\r\n", "/caller", shellenv.Misreading{CRLF: true, Stop: 1}},
	{"\uFEFFexport CP=/a\n", "/caller", shellenv.Misreading{BOM: true}},
	{"\uFEFFCP=/a\nCP+=:/b", "/caller:/b", shellenv.Misreading{BOM: true}},
	{"\uFEFF#!/bin/bash\nCP=/a", "/a", shellenv.Misreading{BOM: true}},
	{"\uFEFF# Our settings (new)\nCP=/a", "/caller", shellenv.Misreading{BOM: true, Stop: 1}},
}

func TestLikeBash(t *testing.T) {
	for _, test := range likeBash {
		result, dir := evaluate(t, test.script)
		var misread shellenv.Misreading
		if result.Misread != nil {
			misread = *result.Misread
			test.misread.File = filepath.Join(dir, "env.sh")
		}
		if value, doubt := result.Get("CP"); value != test.value || doubt.Reason != "" || misread != test.misread {
			t.Errorf("%q: got %q, doubting %q, with %#v", test.script, value, doubt.Reason, misread)
		}
	}
}

func TestRunawaysEnd(t *testing.T) {
	large := "X=xx; " + strings.Repeat("X=$X$X; ", 18)
	for script, want := range map[string]string{
		"while true; do :; done":                                   "steps",
		"builtin eval 'for ((;;)); do X=1; done'":                  "steps",
		"X=$(while :; do echo; done | cat)":                        "steps",
		"A=(" + strings.Repeat("{1..9999} ", 9) + ")":              "steps",
		strings.Repeat("#", 2<<20):                                 "over 1 MiB",
		"f() { f; }; f":                                            "nests",
		". $D/env.sh":                                              "nests|expands",
		strings.Repeat("( ", 400_000):                              "nests|expands",
		strings.Repeat("$(", 9000):                                 "nests",
		strings.Repeat(": && ", 9000) + ":":                        "nests",
		"X=x; " + strings.Repeat("X=$X$X; ", 99):                   "expands",
		large + "Y=${X//x/$X}":                                     "expands",
		large + "Y=" + strings.Repeat("$X", 9999):                  "expands",
		large + "A=($X{1..9999})":                                  "expands",
		"while :; do X+=" + strings.Repeat("x", 99_999) + "; done": "expands",
		"X=$(printf %999999s {1..9999})":                           "expands",
	} {
		result, _ := evaluate(t, script)
		if _, doubt := result.Get("CP"); !regexp.MustCompile(want).MatchString(doubt.Reason) || !doubt.Exhausted || shellenv.StoredDoubt(doubt.Reason) != doubt {
			t.Errorf("%.60q: doubting %q", script, doubt.Reason)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, test := range scripts {
		f.Add(test.script)
	}
	for _, test := range likeBash {
		f.Add(test.script)
	}
	f.Add(sourced)
	f.Fuzz(func(t *testing.T, script string) {
		result, dir := evaluate(t, script)
		if value, _ := result.Get("CP"); strings.Contains(value, "\uFFFDunknown\uFFFD") {
			t.Errorf("the value is %q", value)
		}
		if files, _ := os.ReadDir(dir); len(files) != 3 {
			t.Errorf("the folder holds %v", files)
		}
	})
}

func TestNothingIsRunOrWritten(t *testing.T) {
	_, dir := evaluate(t, "echo x >$D/written; echo x >$TMPDIR/sh-interp-1; /bin/mkdir $D/made; exec /bin/rm $D/more.sh")
	if files, _ := os.ReadDir(dir); len(files) != 3 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestAbsentScriptSetsNothing(t *testing.T) {
	result := shellenv.Evaluate(filepath.Join(t.TempDir(), "env.sh"), shellenv.Options{Getenv: func(string) string { return "" }})
	if _, doubt := result.Get("CP"); doubt.Reason != "" || result.Sets("CP") {
		t.Errorf("doubting %q", doubt.Reason)
	}
}
