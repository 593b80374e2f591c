package conflicts_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conflicts"
	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

func TestAmong(t *testing.T) {
	entry := func(name, wildcard string, platform bool, text string) link.Entry {
		return link.Entry{Source: linktest.Jar(name, linktest.Assemble(text), nil), Wildcard: wildcard, Platform: platform}
	}
	java, err := jdk.Open(17)
	if err != nil {
		t.Fatal(err)
	}
	got := conflicts.Among([]link.Entry{
		entry("lib-1.jar", "*", false, "class p/Same\npublic class p/Base\npublic moved ()V\npublic class p/A extends p/Base\nclass p/package-info"),
		entry("lib-2.jar", "*", false, "class p/Same\npublic class p/A\npublic moved ()V\npublic added (I)V\nprivate own ()V\nclass p/package-info"),
		entry("copy.jar", "", false, "class p/Same\nclass org/w3c/dom/Node"),
		entry("cluster.jar", "", true, "class c/C\nclass org/w3c/dom/Node"),
		entry("cluster-too.jar", "", true, "class c/C"),
	}, java)
	first, copied := finding.Jar{Path: "lib-1.jar", Version: "1"}, finding.Jar{Path: "copy.jar"}
	want := []finding.Conflict{
		{
			Winner: first, Shadowed: finding.Jar{Path: "lib-2.jar", Version: "2"}, Unordered: true,
			Identical: []string{"p.Same"}, Different: []string{"p.A"}, Lost: []string{"p.A.added(int)"},
		},
		{Winner: finding.Jar{Path: finding.JDK}, Shadowed: copied, Different: []string{"org.w3c.dom.Node"}},
		{Winner: first, Shadowed: copied, Identical: []string{"p.Same"}},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}
