package jdkmodel

import (
	"strings"
	"testing"
)

// The jvm-jdk-facts case holds the answers to Java's. Here, whatever the expression, they must fit together.
func FuzzRegex(f *testing.F) {
	f.Add(`(\w+)=\Q.\E[\s\p{Alpha}]*$`, "a=. b", `$1\$`)
	f.Add(`\u00e9|[^,]+`, "caf\u00e9,,x", "")
	f.Add(``, "abc", "-")
	f.Fuzz(func(t *testing.T, source, text, replacement string) {
		r := newRegex(source)
		if parts, known := r.split(text, -1); known && len(strings.Join(parts, "")) > len(text) {
			t.Errorf("%q splits %q into %q", source, text, parts)
		}
		if same, known := r.replace(text, "$0", -1); known && same != text {
			t.Errorf("%q turns %q into %q", source, text, same)
		}
		r.replace(text, replacement, 1)
		if found, _ := r.matchAll(text); found != nil && (found[0] != 0 || found[1] != len(text)) {
			t.Errorf("%q matches %q only at %v", source, text, found)
		}
	})
}
