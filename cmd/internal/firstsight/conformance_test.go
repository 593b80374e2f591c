//go:build conformance

package main

import (
	"strings"
	"testing"
)

const seed = `maven LIB org.apache.commons:commons-text:1.12.0
jar app cp=$LIB/*
pass 8 :: java -cp app.jar:$LIB/* app.Main
-- app/app/Main.java --
package app;
public class Main {
  public static void main(String[] a) { System.out.println(org.apache.commons.text.WordUtils.capitalize("a b")); }
}
`

func TestRecordThenScore(t *testing.T) {
	dir := t.TempDir()
	var out strings.Builder
	if err := record(&out, dir, "words", []byte(seed)); err != nil {
		t.Fatal(err)
	}
	if err := score(&out, dir, []string{"*"}, 5); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"2 failing: 2 error", "4 working: 4 pass", "100%"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the output lacks %q:\n%s", want, &out)
		}
	}
}
