package optionmodel

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// readWords reads a line with a switch -s, an option -one, and an option -list that takes any number of words.
// The result has each one's words under its name, and the operands under "". It is nil for a line that is left unread.
func readWords(t rapid.TB, words []string) (got map[string][]string) {
	api, err := jdk.Open(8)
	if err != nil {
		t.Fatalf("%v", err)
	}
	g := grammar{joins: true, options: []*option{
		{names: []string{"-s"}}, {names: []string{"-one"}, least: 1, most: 1}, {names: []string{"-list"}, least: 1, most: unlimited},
	}}
	interp.New(interp.Config{VM: link.NewVM(link.Options{Java: api}), Models: jdkmodel.Models(jdkmodel.Settings{})}).Run(nil, func(c *call) {
		var values []value
		for _, word := range words {
			values = append(values, c.String(word))
		}
		l := g.read(c, stringArray(c, values))
		if l == nil {
			return
		}
		got = map[string][]string{}
		l.words[&option{names: []string{""}}] = l.operands
		for opt, taken := range l.words {
			got[opt.names[0]] = nil
			for _, word := range taken {
				got[opt.names[0]] = append(got[opt.names[0]], spelling(word))
			}
		}
	})
	return got
}

func TestLinesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`[a-z][a-z=-]{0,5}`)
		operands, one := rapid.SliceOfN(word, 0, 3).Draw(t, "operands"), word.Draw(t, "one")
		list := rapid.SliceOfN(word, 1, 3).Draw(t, "list")
		parts := rapid.Permutation([][]string{
			{"-s"}, rapid.SampledFrom([][]string{{"-one", one}, {"-one=" + one}}).Draw(t, "form"), append([]string{"-list"}, list...),
		}).Draw(t, "order")
		got := readWords(t, slices.Concat(operands, slices.Concat(parts...)))
		if want := map[string][]string{"": operands, "-s": nil, "-one": {one}, "-list": list}; fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestDoubtfulLinesAreLeftUnread(t *testing.T) {
	for _, words := range []string{"-on x", "-one", "-one -s", "-s=x", "-- x", "@file", "-list=a b", "-list a -1"} {
		if got := readWords(t, strings.Fields(words)); got != nil {
			t.Errorf("%s: got %v", words, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("a -s -one=x -list p q -one -1")
	f.Fuzz(func(t *testing.T, text string) {
		for name, words := range readWords(t, strings.Split(text, " ")) {
			if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				t.Errorf("%q has %q", name, words)
			}
		}
	})
}
