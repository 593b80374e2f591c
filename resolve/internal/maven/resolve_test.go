package maven_test

import (
	"cmp"
	"slices"
	"testing"

	"jarscan/resolve/internal/maven"
)

// An example's outcomes are those of real Spark, which the conformance suite holds them to.
type example struct {
	name, packages string
	poms           poms
	// want is for Ivy 2.5.1. old is for 2.4.0 and recent for 2.5.3, where those differ.
	want, old, recent string
}

func (e example) on(ivy maven.IvyVersion) string {
	return cmp.Or(map[maven.IvyVersion]string{"2.4.0": e.old, "2.5.3": e.recent}[ivy], e.want)
}

// leaves are in each example's repository.
var leaves = poms{"x:1": "", "x:2": "", "x:10": "", "x:2-rc1": "", "y:1": "", "y:2": "", "z:1": ""}

func profile(activation, body string) string {
	return "<profiles><profile><activation>" + activation + "</activation>" + body + "</profile></profiles>"
}

var examples = []example{
	{name: "siblings, then their dependencies, then run-time ones", packages: "a:1",
		poms: poms{"a:1": needs(dep("z:1", runtime), dep("b:1"), dep("y:1")), "b:1": needs(dep("x:1"))}, want: "a-1 b-1 y-1 x-1 z-1"},
	{name: "scopes", packages: "a:1",
		poms: poms{"a:1": needs(dep("x:1", "<scope>test</scope>"), dep("y:1", "<scope>provided</scope>"), dep("z:1", "<optional>true</optional>"))}, want: "a-1"},
	{name: "the newest wins", packages: "a:1 b:1 x:2",
		poms: poms{"a:1": needs(dep("x:10")), "b:1": needs(dep("x:1"))}, want: "a-1 b-1 x-10"},
	{name: "a release beats its candidate", packages: "x:2-rc1 a:1", poms: poms{"a:1": needs(dep("x:2"))}, want: "a-1 x-2"},
	{name: "a package's own version holds below it", packages: "a:1",
		poms: poms{"a:1": needs(dep("b:1"), dep("x:1")), "b:1": needs(dep("x:2"))}, want: "a-1 b-1 x-1"},
	{name: "a loser's dependencies go with it", packages: "a:1 b:1",
		poms: poms{"a:1": needs(dep("c:1")), "b:1": needs(dep("c:2")), "c:1": needs(dep("x:1")), "c:2": ""}, want: "a-1 b-1 c-2"},
	{name: "a managed version reaches down", packages: "a:1",
		poms: poms{"a:1": manages(dep("x:1")) + needs(dep("b:1")), "b:1": needs(dep("x:2"))}, want: "a-1 b-1 x-1"},
	{name: "a parent, with the child's properties", packages: "a:1", poms: poms{
		"a:1": parent("p:1") + "<properties><v>2</v></properties>" + needs(dep("x")),
		"p:1": listOnly + "<properties><v>1</v></properties>" + manages(dep("x:${v}")) + needs(dep("y:${project.version}")),
	}, want: "a-1 x-2 y-1"},
	{name: "the last import wins", packages: "a:1", poms: poms{
		"a:1": manages(dep("p:1", imported), dep("q:1", imported)) + needs(dep("x"), dep("y")),
		"p:1": listOnly + "<properties><v>2</v></properties>" + manages(dep("x:2"), dep("y:${v}")), "q:1": listOnly + manages(dep("x:1")),
	}, want: "a-1 x-1 y-2"},
	{name: "a managed scope and exclusion", packages: "a:1", poms: poms{
		"a:1": manages(dep("b:1", excluding("x")), dep("y:1", "<scope>test</scope>")) + needs(dep("b"), dep("y")), "b:1": needs(dep("x:1")),
	}, want: "a-1 b-1"},
	{name: "an absent parent", packages: "a:1", poms: poms{"a:1": parent("p:1")}, want: "fail"},
	{name: "an absent dependency", packages: "a:1", poms: poms{"a:1": needs(dep("x:3"))}, want: "fail"},
	{name: "an absent version that loses at once", packages: "x:10 a:1", poms: poms{"a:1": needs(dep("x:3"))}, want: "x-10 a-1"},
	{name: "an absent version that loses later", packages: "a:1 b:1", poms: poms{"a:1": needs(dep("x:3")), "b:1": needs(dep("x:10"))}, want: "fail"},
	{name: "an exclusion on one way of two", packages: "a:1 b:1",
		poms: poms{"a:1": needs(dep("b:1", excluding("x"))), "b:1": needs(dep("x:1"))}, want: "a-1 b-1 x-1"},
	{name: "an exclusion on the way that is walked first", packages: "a:1 c:1",
		poms: poms{"a:1": needs(dep("b:1", excluding("x"))), "b:1": needs(dep("x:1")), "c:1": needs(dep("b:1"))}, want: "a-1 c-1 b-1"},
	{name: "two ways that exclude different steps", packages: "a:1", poms: poms{
		"a:1": needs(dep("d:1", excluding("x")), dep("c:1", excluding("b"))), "d:1": needs(dep("c:1")), "c:1": needs(dep("b:1")), "b:1": needs(dep("x:1")),
	}, want: "a-1 d-1 c-1 b-1 x-1"},
	{name: "an exclusion in a second mention, for tests", packages: "a:1", poms: poms{
		"a:1": needs(dep("b:1"), dep("b:1", "<type>test-jar</type><scope>test</scope>", excluding("x"))), "b:1": needs(dep("x:1")),
	}, want: "a-1 b-1", old: "a-1 b-1 x-1"},
	{name: "an exclusion of everything", packages: "a:1",
		poms: poms{"a:1": needs(dep("b:1", excluding("*"))), "b:1": needs(dep("x:1"))}, want: "a-1 b-1", old: "a-1"},
	{name: "a loop", packages: "a:1", poms: poms{"a:1": needs(dep("b:1")), "b:1": needs(dep("a:1"), dep("x:1"))}, want: "a-1 b-1 x-1"},
	{name: "a list of packages", packages: "a:1", poms: poms{"a:1": listOnly + needs(dep("x:1"))}, want: "x-1"},
	{name: "a dependency on a POM", packages: "a:1", poms: poms{"a:1": needs(dep("b:1", "<type>pom</type>")), "b:1": needs(dep("x:1"))}, want: "a-1 x-1"},
	{name: "a bundle", packages: "a:1", poms: poms{"a:1": "<packaging>bundle</packaging>"}, want: "a-1"},
	{name: "a relocation", packages: "a:1",
		poms: poms{"a:1": "<distributionManagement><relocation><artifactId>x</artifactId></relocation></distributionManagement>"}, want: "x-1"},
	{name: "a range", packages: "a:1", poms: poms{"a:1": needs(dep("x:[1,10)"), dep("y:[1]"))}, want: "a-1 x-2 y-1"},
	{name: "the latest", packages: "x:latest.release y:+", want: "x-10 y-2"},
	{name: "a classifier", packages: "a:1", poms: poms{"a:1": needs(dep("x:1", linux))}, want: "a-1 x-1-linux"},
	{name: "a classifier beside the main jar", packages: "a:1", poms: poms{"a:1": needs(dep("x:1"), dep("x:1", linux))},
		want: "a-1 x-1-linux", recent: "a-1 x-1 x-1-linux"},
	{name: "a classifier in another POM", packages: "x:1 a:1", poms: poms{"a:1": needs(dep("x:1", linux))},
		want: "x-1 x-1-linux a-1", old: "x-1-linux a-1", recent: "x-1-linux a-1"},
	{name: "a classifier in another POM, first", packages: "a:1 b:1", poms: poms{"a:1": needs(dep("x:1", linux)), "b:1": needs(dep("x:1"))},
		want: "a-1 b-1 x-1 x-1-linux", old: "a-1 b-1 x-1-linux", recent: "a-1 b-1 x-1-linux"},
	{name: "a classifier below", packages: "a:1", poms: poms{"a:1": needs(dep("x:1"), dep("b:1")), "b:1": needs(dep("x:1", linux))},
		want: "a-1 x-1 x-1-linux b-1", old: "a-1 x-1-linux b-1", recent: "a-1 x-1-linux b-1"},
	{name: "a loser's classifier", packages: "x:2 a:1", poms: poms{"a:1": needs(dep("x:1", linux))},
		want: "x-2 x-2-linux a-1", old: "x-2 a-1", recent: "x-2 a-1"},
	{name: "a profile for this Java", packages: "a:1", poms: poms{"a:1": profile("<jdk>[9,)</jdk>", needs(dep("x:1")))}, want: "a-1 x-1", old: "a-1"},
	{name: "a profile for another Java", packages: "a:1", poms: poms{"a:1": profile("<jdk>(,1.8]</jdk>", needs(dep("x:1")))}, want: "a-1"},
	{name: "a profile for unix", packages: "a:1", poms: poms{"a:1": profile("<os><family>unix</family></os>", needs(dep("x:1")))}, want: "a-1"},
	{name: "a profile overrides no property", packages: "a:1", poms: poms{"a:1": "<properties><v>1</v></properties>" + needs(dep("x:${v}")) +
		profile("<property><name>!other</name></property>", "<properties><v>2</v><w>2</w></properties>"+needs(dep("y:${w}")))}, want: "a-1 x-1 y-2", old: "a-1 x-1"},
}

var ivyReleases = map[int]maven.IvyVersion{2: "2.4.0", 3: "2.5.1", 4: "2.5.3"}

func (e example) repository(t *testing.T) string {
	folder := t.TempDir()
	write(t, folder, leaves.files())
	write(t, folder, e.poms.files())
	return folder
}

// inFolder may download, so that an absence is final, but it has no server to ask.
func inFolder(t *testing.T, folder string, ivy maven.IvyVersion) maven.Resolver {
	return maven.Resolver{Repositories: []maven.Repository{maven.InFolder(folder)}, Ivy: ivy, Java: 17, Fetch: true, Cache: t.TempDir()}
}

func TestExamples(t *testing.T) {
	for _, e := range examples {
		folder := e.repository(t)
		for _, ivy := range ivyReleases {
			if got := outcome(inFolder(t, folder, ivy).Resolve(t.Context(), coordinates(e.packages))); got != e.on(ivy) {
				t.Errorf("%s, on Ivy %s: got %s, want %s", e.name, ivy, got, e.on(ivy))
			}
		}
	}
}

func TestActiveProfiles(t *testing.T) {
	for activation, want := range map[string][]int{
		"": nil,
		"<activeByDefault>true</activeByDefault>": {8, 11, 17},
		"<jdk>1.8</jdk>":                                        {8},
		"<jdk>!11</jdk>":                                        {8, 17},
		"<jdk>(1.8, 17.0)</jdk>":                                {11},
		"<jdk>(,1.8],[17,)</jdk>":                               {8, 17},
		"<os><name>Linux</name></os>":                           {8, 11, 17},
		"<file><exists>src</exists></file>":                     nil,
		"<property><name>own</name><value>2</value></property>": nil,
	} {
		e := example{poms: poms{"a:1": "<properties><own>1</own></properties>" + profile(activation, needs(dep("x:1")))}}
		r := inFolder(t, e.repository(t), "")
		var active []int
		for _, r.Java = range []int{8, 11, 17} {
			if outcome(r.Resolve(t.Context(), coordinates("a:1"))) == "a-1 x-1" {
				active = append(active, r.Java)
			}
		}
		if !slices.Equal(active, want) {
			t.Errorf("%s: active on %v, want %v", activation, active, want)
		}
	}
}
