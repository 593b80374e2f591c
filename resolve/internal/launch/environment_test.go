package launch

import (
	"slices"
	"strings"
	"testing"
)

func TestWithEnvironment(t *testing.T) {
	variables := map[string]string{"JAVA_TOOL_OPTIONS": "-Da -Db", "JDK_JAVA_OPTIONS": "-Dc", "_JAVA_OPTIONS": "-De"}
	for release, want := range map[int]string{8: "-Da -Db -Dd -De", 11: "-Da -Db -Dc -Dd -De"} {
		words := WithEnvironment(release, func(name string) string { return variables[name] }, []string{"-Dd"})
		if got := strings.Join(words, " "); got != want {
			t.Errorf("Java %d: got %s, want %s", release, got, want)
		}
	}
}

func TestSplitOptions(t *testing.T) {
	got := SplitOptions(` -Da="b c"'"'  -Dé=\n `)
	if want := []string{`-Da=b c"`, `-Dé=\n`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
