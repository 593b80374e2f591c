package hadoop_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/link/linktest"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// The mapper loads the class that etc/job.properties names, or else one that is absent.
func TestResourceInTarball(t *testing.T) {
	const present, absent = "filter=java.lang.Object", "filter=text.Shout"
	type files = map[string]string
	for name, tt := range map[string]struct {
		archive string
		want    finding.Verdict
	}{
		"a class that is there": {linktest.Tar(files{"job.properties": present}), finding.Pass},
		"a class that is not":   {linktest.Tar(files{"job.properties": absent}), finding.Fail},
		"another file":          {linktest.Tar(files{"other.properties": present}), finding.Fail},
		"through links":         {linktest.Tar(files{"v1/a": present, "now": "-> v1", "job.properties": "-> now/a"}), finding.Pass},
		"a link that leads out": {linktest.Tar(files{"job.properties": "-> /etc/job.properties"}), finding.Incomplete},
		"another such link":     {linktest.Tar(files{"job.properties": present, "python": "-> /bin/python"}), finding.Pass},
		"a damaged archive":     {"junk", finding.Incomplete},
	} {
		t.Run(name, func(t *testing.T) {
			expectWithArchive(t, writeTar(t, tt.archive)+"#etc", tt.want)
		})
	}
}

func TestClassInTarball(t *testing.T) {
	archive := writeTar(t, linktest.Tar(map[string]string{
		"job.properties": "filter=own.Filter", "now": "-> v1", "site": "-> /opt/site",
		"v1/own/Filter.class": string(linktest.Assemble("public class own/Filter")["own/Filter"]),
	}))
	for folder, want := range map[string]finding.Verdict{"v1": finding.Pass, "now": finding.Pass, "v2": finding.Fail, "site": finding.Incomplete} {
		expectWithArchive(t, archive+"#etc", want, "-D", "mapreduce.map.env=CLASSPATH=etc/"+folder)
	}
}

func writeTar(t *testing.T, packed string) string {
	t.Helper()
	archive := filepath.Join(t.TempDir(), "settings.tgz")
	if err := os.WriteFile(archive, []byte(packed), 0o644); err != nil {
		t.Fatal(err)
	}
	return archive
}

func TestArchiveOutOfReach(t *testing.T) {
	expectWithArchive(t, "hdfs://cluster/settings.tgz#etc", finding.Incomplete)
	expectWithArchive(t, "hdfs://cluster/settings.zip#etc", finding.Incomplete)
	expectWithArchive(t, "hdfs://cluster/settings.zip#other", finding.Fail)
}

func expectWithArchive(t *testing.T, archive string, want finding.Verdict, options ...string) {
	t.Helper()
	report, err := preflight.Check(request.Options{
		Command: slices.Concat([]string{"hadoop", "jar", "job.jar", "named.Driver", "-archives", archive}, options, []string{"in", "out"}),
		Dir:     "../../../../testdata/built/yarn-containers", Environ: []string{}, Offline: true,
	}, preflight.Policy{})
	if err != nil {
		t.Fatal(err)
	}
	if report.Verdict != want {
		t.Errorf("%s %s: got %s with %+v", archive, options, report.Verdict, report.Findings)
	}
}
