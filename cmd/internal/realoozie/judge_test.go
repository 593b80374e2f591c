//go:build conformance

package realoozie

import (
	"flag"
	"maps"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cluster"
)

var (
	everything = flag.Bool("all", false, "run every case that starts containers, which takes about fifteen minutes")
	chosen     = flag.String("launches", "", "run the cases of these `names`, with commas between them, of those that start containers")
)

func isChosen(c application) bool { return slices.Contains(strings.Split(*chosen, ","), c.name) }

// downloaded are launches that need a jar from Maven Central, which the quick suite does not reach.
var downloaded = []application{{"hadoop-1", do(hadoop1), "bundled-hadoop hadoop-core.jar", "<map-reduce>", killed}}

func hadoop1(t *testing.T, app files) {
	jar := must(artifacts.Jar("org.apache.hadoop:hadoop-core:1.2.1"))(t)
	app["lib/hadoop-core.jar"] = string(must(os.ReadFile(jar))(t))
}

func TestPredictionsWithDownloads(t *testing.T) { predict(t, downloaded, "") }

// home is the user's folder on HDFS, without the leading slash.
func home(t *testing.T) string {
	t.Helper()
	return "user/" + must(user.Current())(t).Username
}

// startCluster puts these files, some input and the sharelib on a new cluster.
func startCluster(t *testing.T, tree fstest.MapFS) *cluster.Cluster {
	t.Helper()
	tree["data/in.txt"] = &fstest.MapFile{Data: []byte(read(t, "sample/in.txt"))}
	maps.Copy(tree, sharelibs(t, *everything || slices.ContainsFunc(toolLaunches, isChosen)).under(SharelibRoot[1:]))
	c := must(cluster.Start())(t)
	t.Cleanup(func() { must(0, c.Stop())(t) })
	must(0, c.Load(tree))(t)
	must(0, c.StartHistory())(t)
	return c
}

// TestOutcomes holds what the cases say of Oozie against Oozie.
func TestOutcomes(t *testing.T) {
	cases := slices.Clone(definitions)
	for _, c := range slices.Concat(launches, downloaded, toolLaunches) {
		if *everything || isChosen(c) {
			cases = append(cases, c)
		}
	}
	tree, apps := fstest.MapFS{}, home(t)+"/apps/"
	for _, c := range cases {
		maps.Copy(tree, c.build(t).under(apps+c.name))
	}
	dir := write(t, tree)
	var jobs []string
	for _, c := range cases {
		jobs = append(jobs, filepath.Join(dir, apps, c.name, properties))
	}
	startCluster(t, tree)
	for i, outcome := range must(Run(jobs...))(t) {
		if c := cases[i]; outcome.OK() != (c.oozie == "") || !strings.Contains(outcome.Status+" "+outcome.Error, c.oozie) {
			t.Errorf("%s: got %v, want %q", c.name, outcome, c.oozie)
		}
	}
}
