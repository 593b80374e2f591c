package preflight

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/request"
)

func TestProjectFaults(t *testing.T) {
	var manyKeys strings.Builder
	for i := range 2 * maxProjectKeys {
		fmt.Fprintf(&manyKeys, "key%d = 1\n", i)
	}
	for text, want := range map[string]string{
		"java = 8\ncluster = 'x'":  "p.toml:2: unknown key cluster",
		"[[ignore]]\nsubjet = 'a'": "p.toml:2: unknown key ignore.subjet",
		"\njava = 'eight'":         "p.toml:2: cannot decode TOML string here: java is a number",
		manyKeys.String():          "more than 100 different keys",
		"platform = ''":            "p.toml: platform has an empty value",
		"lib = ['lib', ' ']":       "p.toml: lib has an empty value",
		"platform-cp = ':'":        "p.toml: platform-cp has an empty value",
		"map = ['hdfs:///=']":      "p.toml: map takes REMOTE=LOCAL",
		"[[ignore]]\nrule = 'missing-class'\nsubject = ''\nreason = 'x'": "entry 1 has an empty subject",
		"fail-on = 'note'":                                    `must be "error" or "warning"`,
		"[[ignore]]\nreason = 'all'":                          "entry 1 has no rule, subject or jar",
		"[[ignore]]\nsubject = 'a'\nreason = ' '":             "entry 1 has no reason",
		"[[ignore]]\nrule = 'missing-jar'\nreason = 'a typo'": `names the rule "missing-jar"`,
	} {
		if _, err := parseProject("p.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestProjectAsWindowsSavesIt(t *testing.T) {
	for _, text := range []string{"\ufeffjava = 8\r\n", "\xff\xfej\x00a\x00v\x00a\x00=\x008\x00"} {
		if p, err := parseProject("p.toml", []byte(text)); err != nil || p.Java != 8 {
			t.Errorf("%q: got %+v, %v", text, p, err)
		}
	}
}

func TestDefaultsYieldToFlags(t *testing.T) {
	p, err := parseProject("../p.toml", []byte("platform = 'hadoop-3.3'\njava = 8\nlib = ['lib']\nmap = ['/day=1=copy']\nmain = 'a.B'"))
	if err != nil {
		t.Fatal(err)
	}
	got := request.Options{Target: "job.jar", Java: 11}
	p.Apply(&got)
	want := request.Options{Target: "job.jar", Java: 11, Platform: "hadoop-3.3", Libs: []string{"../lib"}, Map: []string{"/day=1=../copy"}, Main: "a.B"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAddIgnoresLeavesAFileThatItWouldBreak(t *testing.T) {
	const text = "ignore = [{subject = 'a', reason = 'inline'}]"
	path := filepath.Join(t.TempDir(), finding.ProjectFile)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	err := (&Project{Path: path}).AddIgnores([]finding.Ignore{{Subject: "b", Reason: "new"}})
	if after, _ := os.ReadFile(path); err == nil || string(after) != text {
		t.Errorf("got %v, and the file now holds %q", err, after)
	}
}

func FuzzMatches(f *testing.F) {
	f.Add("a.*.B$*[]", "a.x.B$1[]")
	f.Add("a*a", "a")
	f.Add("*ab*b", "ab")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		oracle, err := regexp.Compile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$")
		if err != nil || strings.ContainsRune(pattern+text, '\uFFFD') {
			t.Skip("the oracle needs valid UTF-8")
		}
		if got := matches(pattern, text); got != oracle.MatchString(text) {
			t.Errorf("matches(%q, %q) = %v", pattern, text, got)
		}
		var index patternIndex
		if index.add(0, pattern); oracle.MatchString(text) && len(index.candidates(text)) == 0 {
			t.Errorf("the index does not offer %q for %q", pattern, text)
		}
	})
}
