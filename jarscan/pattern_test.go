package jarscan_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jarscan/jarscan"
)

const inner = "org/feed/Job$LineMapper"

func TestPattern(t *testing.T) {
	for text, want := range map[string]bool{
		"": true, "linemap": true, "Job.LineMapper": true, "feed.job$": true, "org/feed/": true,
		"feed$Job": false, "Reducer": false,
		"*Mapper": true, "line*": true, "org.*.J?b.*": true, "*{Reducer,Mapper}": true, "[k-m]ineMapper": true,
		"*Map": false, "ine*": false, "[!l]ineMapper": false,
		"org/feed/Job.class": false, "Job.java": true,
	} {
		if got := must(jarscan.ParsePattern(text)).Matches(inner); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
	if _, err := jarscan.ParsePattern("a[b"); err == nil {
		t.Error("an unclosed set is accepted")
	}
}

func TestParseName(t *testing.T) {
	for text, want := range map[string]bool{
		"org.feed.Job$LineMapper": true, "Job.LineMapper": true, "linemapper": true,
		"Mapper": false, "Job": false, "feed.Job.LineMapper": false,
	} {
		if got := must(jarscan.ParseName(text)).Matches(inner); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestPastedName(t *testing.T) {
	for text, want := range map[string]string{
		"\tat a.b.C$D.map(C.java:12)\r":                                                    "a.b.C$D",
		"at app//a.C.<init>(C.java:1) ~[job.jar:?]":                                        "a.C",
		"at java.base/java.util.List.of(Unknown Source)":                                   "java.util.List",
		"at a.C$$Lambda$12/0x0001.run(Unknown Source)":                                     "a.C",
		"Caused by: java.lang.ClassNotFoundException: Class a.C$D not found":               "a.C$D",
		"java.lang.RuntimeException: java.lang.ClassNotFoundException: Class C not found":  "C",
		`Exception in thread "main" java.lang.NoClassDefFoundError: a/C (wrong name: b/C)`: "a/C",
		"java.lang.NoClassDefFoundError: Could not initialize class a.C":                   "a.C",
		"java.lang.NoSuchMethodError: 'java.lang.String a.C.name(int, b.D)'":               "a.C",
		"java.lang.NoSuchMethodError: a.C.name(Ljava/lang/String;)V":                       "a.C",
		"Error: Could not find or load main class a.C":                                     "a.C",
		"[[La/C;":                    "a/C",
		"import a.C;":                "a.C",
		`target\classes\a\C$D.class`: "a/C$D",
		"lib/a.jar!/a/C.class":       "a/C",
		"a/myclasses/C.class":        "a/myclasses/C",
		"src/main/java/a/C.java":     "a/C",
		`a.C\$D`:                     "a.C$D",
		"org.apache.spark.api.java":  "org.apache.spark.api.java",
		"java.io.IOException":        "java.io.IOException",
		"\uFEFF 'a.C' ":              "a.C",
	} {
		if got := jarscan.PastedName(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPlainPatternIsASubstring(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, text := rapid.StringMatching(`[abABéÉ/]{0,12}`).Draw(t, "name"), rapid.StringMatching(`[abABé/]{1,4}`).Draw(t, "pattern")
		if want := strings.Contains(strings.ToLower(name), strings.ToLower(text)); must(jarscan.ParsePattern(text)).Matches(name) != want {
			t.Fatalf("want %v", want)
		}
	})
}

func FuzzPattern(f *testing.F) {
	f.Add("at app//a.C.m(C.java:1)", inner)
	f.Add("*{Reducer,[l-m]apper}", inner)
	f.Fuzz(func(t *testing.T, text, name string) {
		if pattern, err := jarscan.ParsePattern(text); err == nil {
			pattern.Matches(name)
		}
		if speller := jarscan.NewSpeller(text); speller.IsNear(name) != (len(speller.Nearest([]string{name})) == 1) {
			t.Errorf("IsNear and Nearest disagree on %q and %q", text, name)
		}
	})
}

func TestSpeller(t *testing.T) {
	names := []string{"b/WordCount", "a/WordCount", "a/WordCountDriverMain", "a/Other", inner}
	for text, want := range map[string][]string{
		"WordCuont":         {"a.WordCount", "b.WordCount"},
		"b.x.WordCount":     {"b.WordCount", "a.WordCount", "a.WordCountDriverMain"},
		"Job$LineMaper.map": {"org.feed.Job$LineMapper"},
		"Unrelated":         nil,
		"":                  nil,
	} {
		if got := jarscan.NewSpeller(text).Nearest(names); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
