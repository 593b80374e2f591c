package jobmodel

import "testing"

func TestComposeKeepsEachNameAsItIs(t *testing.T) {
	const (
		plain     = `{"type":"record","name":"Word","fields":[{"name":"n","type":"int"}]}`
		qualified = `{"type":"record","name":"a.Word","fields":[{"name":"k","type":["null",{"type":"enum","name":"Kind","symbols":["A"]}]}]}`
		kind      = `{"type":"enum","name":"Kind","namespace":"a","symbols":["A"]}`
	)
	for _, c := range []struct {
		format string
		parts  []schema
		want   bool
	}{
		{pairFormat, []schema{`"string"`, `"string"`}, true},
		{pairFormat, []schema{qualified, `"int"`}, true},
		{pairFormat, []schema{qualified, qualified}, false},
		{pairFormat, []schema{qualified, kind}, false},
		{pairFormat, []schema{plain, `"int"`}, false},
		{arrayFormat, []schema{plain}, true},
	} {
		if text, got := compose(c.format, c.parts); got != c.want {
			t.Errorf("%s: got %q", c.parts, text)
		}
	}
}
