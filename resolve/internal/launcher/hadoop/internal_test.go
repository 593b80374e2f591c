package hadoop

import (
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
)

func TestSystemClasses(t *testing.T) {
	for _, tt := range []struct {
		version, given, class string
		want                  bool
	}{
		{"2.7.3", "", "org/apache/hadoop/io/Text", true},
		{"2.7.3", "", "org/apache/hadoop/hbase/Table", false},
		{"2.10.2", "", "javax/activation/DataSource", true},
		{"3.3.6", "", "javax/activation/DataSource", false},
		{"3.3.6", "", "core-default.xml", true},
		{"3.3.6", "", "core-site.xml", false},
		{"3.3.6", "a.B,\n c.", "a/B$Inner", true},
		{"3.3.6", "a.B,\n c.", "a/Bc", false},
		{"3.3.6", "a.B,\n c.", "java/lang/String", false},
		{"3.3.6", "-c.d., c.", "c/d/E", false},
	} {
		c := &Cluster{Platform: &platform.Platform{Version: tt.version}}
		if isSystemClass(tt.class, c.systemClasses(tt.given)) != tt.want {
			t.Errorf("%+v: got %t", tt, !tt.want)
		}
	}
}

func TestCutLauncherOptions(t *testing.T) {
	confDir, rest := cutLauncherOptions(strings.Fields("--debug --loglevel INFO --config site jar a.jar --config own"))
	if confDir != "site" || strings.Join(rest, " ") != "jar a.jar --config own" {
		t.Errorf("got %q and %q", confDir, rest)
	}
}

func TestRearrangingOptions(t *testing.T) {
	words := strings.Fields("in -libjars a.jar -Dk=1 out -libjars=b.jar -Dk=2")
	options := job.FindOptions(job.Texts(words))
	got := slices.Concat(wordsOf(merged(options)), without(words, options))
	if want := "-libjars a.jar,b.jar -Dk=1 -Dk=2 in out"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
