package hadoop_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

func tarballOf(t *testing.T, name, content string) []byte {
	t.Helper()
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	w := tar.NewWriter(zipped)
	if err := errors.Join(w.AddFS(fstest.MapFS{name: {Data: []byte(content)}}), w.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

// The mapper loads the class that etc/job.properties names, or else one that is absent.
func TestResourceInTarball(t *testing.T) {
	for name, tt := range map[string]struct {
		archive []byte
		want    finding.Verdict
	}{
		"a class that is there": {tarballOf(t, "job.properties", "filter=java.lang.Object"), finding.Pass},
		"a class that is not":   {tarballOf(t, "job.properties", "filter=text.Shout"), finding.Fail},
		"another file":          {tarballOf(t, "other.properties", "filter=java.lang.Object"), finding.Fail},
		"a damaged archive":     {[]byte("junk"), finding.Incomplete},
	} {
		t.Run(name, func(t *testing.T) {
			archive := filepath.Join(t.TempDir(), "settings.tgz")
			if err := os.WriteFile(archive, tt.archive, 0o644); err != nil {
				t.Fatal(err)
			}
			report, err := preflight.Check(request.Options{
				Command: []string{"hadoop", "jar", "job.jar", "named.Driver", "-archives", archive + "#etc", "in", "out"},
				Dir:     "../../../../testdata/built/yarn-containers", Environ: []string{},
			}, preflight.Policy{})
			if err != nil {
				t.Fatal(err)
			}
			if report.Verdict != tt.want {
				t.Errorf("got %s with %+v", report.Verdict, report.Findings)
			}
		})
	}
}
