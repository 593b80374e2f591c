package java

import (
	"slices"
	"testing"
)

// Each result is what JDK 17 passed to a main method for that file.
func TestSplitArgumentFile(t *testing.T) {
	for text, want := range map[string][]string{
		"ab#c\nd \"x\"y#z\nw":                   {"d", "xw"},
		"\"a\nb\" c":                            {"a", "b c"},
		"\"a\\\n   b\\tq\\z\" \"\" c\\d":        {"ab\tqz", "", `c\d`},
		"'a\"b' @x":                             {`a"b`, "@x"},
		"# old Mac\r-cp a.jar\rMain\r":          {"-cp", "a.jar", "Main"},
		"\ufeff# Notepad\r\nMain":               {"Main"},
		`"a`:                                    {"a"},
		`""`:                                    nil,
		"# all of it\r\n-cp\t'a b.jar'\r\n\r\n": {"-cp", "a b.jar"},
	} {
		if got := splitArgumentFile(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
