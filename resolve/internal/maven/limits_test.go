package maven_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/internal/maven"
)

func TestBadPOMs(t *testing.T) {
	parents, chain := poms{}, poms{}
	for i := range 210 {
		chain[fmt.Sprintf("a%d:1", i)] = listOnly + needs(dep(fmt.Sprintf("a%d:1", i+1)))
		if i < 40 {
			parents[fmt.Sprintf("a%d:1", i)] = listOnly + parent(fmt.Sprintf("a%d:1", i+1))
		}
	}
	for _, test := range []struct {
		poms poms
		want string
	}{
		{poms{"a0:1": parent("a0:1")}, "form a loop"},
		{poms{"a0:1": manages(dep("b:1", imported)), "b:1": manages(dep("a0:1", imported))}, "form a loop"},
		{parents, "more than 32 deep"},
		{chain, "too many dependencies"},
		{poms{"a0:1": needs(strings.Repeat("<dependency/>", 20_001))}, "too many dependencies"},
		{poms{"a0:1": "<version>2</version>"}, "its POM is that of g:a0:2"},
		{poms{"a0:1": "<open>"}, "a0-1.pom: XML syntax error"},
		{poms{"a0:1": strings.Repeat(" ", 16<<20)}, "a0-1.pom is over the limit of 16 MiB"},
		{poms{"a0:1": needs(dep("x:../../../outside"))}, "not one that a repository can have"},
		{poms{"a0:1": needs(dep("x:1?query"))}, "not one that a repository can have"},
		{poms{"a0:1": needs(dep("x:${unset}"))}, "not one that a repository can have"},
	} {
		folder := t.TempDir()
		write(t, folder, test.poms.files())
		if cause := expect(t, inFolder(t, folder, ""), "a0:1", "fail").Missing[0].Cause; !strings.Contains(cause.Error(), test.want) {
			t.Errorf("got %q, want %q", cause, test.want)
		}
	}
}

// checkSound asks what holds for any graph: no jar comes twice, no module in two versions, and no file from outside the repository.
func checkSound(t *testing.T, folder string, resolved maven.Resolution) {
	versions, paths := map[string]string{}, map[string]bool{}
	for _, jar := range resolved.Jars {
		module := jar.Group + ":" + jar.Artifact.Artifact
		if other := versions[module]; other != "" && other != jar.Version || paths[jar.Path] || !strings.HasPrefix(filepath.Clean(jar.Path), folder) {
			t.Errorf("%+v is out of place in %s", jar, outcome(resolved))
		}
		versions[module], paths[jar.Path] = jar.Version, true
	}
}

func TestRandomGraphs(t *testing.T) {
	for seed := range uint64(20) {
		p, packages := randomGraph(seed)
		folder := t.TempDir()
		write(t, folder, p.files())
		r := inFolder(t, folder, "")
		resolved := r.Resolve(t.Context(), coordinates(packages))
		checkSound(t, folder, resolved)
		for _, c := range coordinates(packages) {
			if !strings.Contains(" "+outcome(resolved), " "+c.Artifact+"-") {
				t.Errorf("graph %d: %s lacks %s", seed, outcome(resolved), c)
			}
		}
		r.Fetch = false
		expect(t, r, packages, outcome(resolved))
	}
}

// FuzzDescriptors takes one text for the POM of a and the Ivy file of b, beside some sound packages.
func FuzzDescriptors(f *testing.F) {
	for _, e := range examples {
		f.Add("<project>" + e.poms["a:1"] + "</project>")
	}
	f.Add("<project><properties><a>${a}${a}</a></properties>" + parent("a:1") + needs(dep("x:${a}")) + "</project>")
	f.Add(`<ivy-module><dependencies><dependency org="g" name="x" rev="[1,)" force="true"><artifact ext="zip"/><exclude org="*"/></dependency>
		<override org="g" module="y" rev="1"/></dependencies></ivy-module>`)
	folder := f.TempDir()
	write(f, folder, leaves.files())
	f.Fuzz(func(t *testing.T, text string) {
		write(t, folder, map[string]string{"g/a/1/a-1.pom": text, "g/a/1/a-1.jar": "", "g/b/ivy-1.xml": text, "g/b/jars/b-1.jar": ""})
		r := maven.Resolver{Repositories: []maven.Repository{maven.InFolder(folder), maven.IvyCache(folder)}, Java: 17}
		checkSound(t, folder, r.Resolve(t.Context(), coordinates("a:1 b:1")))
	})
}
