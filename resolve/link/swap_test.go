package link_test

import (
	"strings"
	"testing"

	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

func TestSwapMayMatter(t *testing.T) {
	const winner = "public class lib/A\npublic m ()V"
	for loser, want := range map[string]bool{
		winner + "\npublic more ()V":                                     false,
		winner + ": make lib/B\nclass lib/B":                             false,
		"public class lib/A extends lib/B\nclass lib/B\npublic m ()V":    false,
		winner + ": make lib/B\nclass lib/B\nm ()V: make no/C":           true,
		"public class lib/A":                                             true,
		strings.Replace(winner, "public m", "public static m", 1):        true,
		strings.Replace(winner, "public class", "public final class", 1): true,
	} {
		loader, vm := &link.Loader{}, link.NewVM(link.Options{Java: java(t, 17)})
		for _, text := range []string{winner, loser} {
			loader.Entries = append(loader.Entries, link.Entry{Source: linktest.Jar("a.jar", linktest.Assemble(text), nil), Wildcard: "*"})
		}
		vm.Load(loader, "lib/A")
		contest := link.Contest{Winner: loader.Entries[0].Source, Loser: loader.Entries[1].Source}
		if got := vm.SwapMayMatter(contest); got != want || len(vm.Contests[contest]) != 1 {
			t.Errorf("got %v, over %v, for\n%s", got, vm.Contests, loser)
		}
	}
}
