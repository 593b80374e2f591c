//go:build conformance

package maven_test

import (
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/internal/maven"
	"jarscan/resolve/resolvetest/artifacts"
)

var graphs = flag.Int("graphs", 30, "how many random graphs each Spark resolves")

// A query is one resolution by real Spark, whose settings name a single repository.
type query struct{ packages, repository, ivyHome string }

func resolveBySpark(t *testing.T, major int, queries []query) (outcomes []string) {
	var input strings.Builder
	for _, q := range queries {
		write(t, q.ivyHome, map[string]string{"settings.xml": `<ivysettings><settings defaultResolver="r"/><resolvers>
			<ibiblio name="r" m2compatible="true" root="file:` + q.repository + `"/></resolvers></ivysettings>`})
		var packages []string
		for _, c := range coordinates(q.packages) {
			packages = append(packages, c.String())
		}
		fmt.Fprintf(&input, "%s\t\t%s\t%s\n", strings.Join(packages, ","), q.ivyHome, filepath.Join(q.ivyHome, "settings.xml"))
	}
	java := exec.CommandContext(t.Context(), artifacts.Must(artifacts.JDKTool(17, "java")), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
		"-cp", filepath.Join(artifacts.Must(artifacts.SparkJars(major)), "*"), "testdata/Resolve.java")
	java.Stdin = strings.NewReader(input.String())
	output, err := java.Output()
	for line := range strings.Lines(string(output)) {
		if jars, isResult := strings.CutPrefix(line, "jars "); isResult {
			outcomes = append(outcomes, shorten(strings.TrimSpace(jars)))
		}
	}
	if err != nil || len(outcomes) != len(queries) {
		t.Fatalf("Spark %d: %v\n%s", major, err, output)
	}
	return outcomes
}

// normalised allows for what Ivy leaves to chance or Spark 2 loses: the order of one package's jars, and those with a classifier.
func normalised(jars string, major int) string {
	names := strings.Fields(jars)
	if major == 2 {
		return strings.Join(slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "-linux") }), " ")
	}
	for i := 1; i < len(names); i++ {
		if names[i-1] == names[i]+"-linux" {
			names[i-1], names[i] = names[i], names[i-1]
		}
	}
	return strings.Join(names, " ")
}

func TestAgainstSpark(t *testing.T) {
	all := slices.Clone(examples)
	for seed := range *graphs {
		p, packages := randomGraph(uint64(seed))
		all = append(all, example{name: fmt.Sprint("graph ", seed), packages: packages, poms: p})
	}
	for major, ivy := range ivyReleases {
		var queries []query
		for _, e := range all {
			queries = append(queries, query{e.packages, e.repository(t), t.TempDir()})
		}
		for i, real := range resolveBySpark(t, major, queries) {
			q := queries[i]
			resolvers := map[string]maven.Resolver{"the repository": inFolder(t, q.repository, ivy)}
			if real != "fail" {
				resolvers["Ivy's cache"] = maven.Resolver{Repositories: maven.IvyHome(q.ivyHome), Ivy: ivy}
			}
			for source, r := range resolvers {
				if got := outcome(r.Resolve(t.Context(), coordinates(q.packages))); normalised(got, major) != normalised(real, major) {
					t.Errorf("%s, from %s: got %s, and Spark %d gives %s", all[i].name, source, got, major, real)
				}
			}
		}
	}
}
