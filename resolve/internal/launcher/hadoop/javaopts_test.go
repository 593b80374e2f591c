package hadoop

import (
	"slices"
	"testing"

	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/request"
)

func TestWhatATaskIsGranted(t *testing.T) {
	for _, test := range []struct {
		profile string
		setting job.Setting
		want    bool
	}{
		{"hadoop-3.3", job.Setting{}, false},
		{"hadoop-3.3", job.Setting{Key: "mapreduce.admin.map.child.java.opts", Value: "--add-exports java.base/sun.net.util=ALL-UNNAMED"}, true},
		{"hadoop-3.4", job.Setting{}, true},
		{"hadoop-3.4", job.Setting{Key: addOpensKey, Value: "false"}, false},
		{"hadoop-3.5", job.Setting{}, false},
		{"hadoop-3.5", job.Setting{Key: addOpensKey, Value: "true"}, true},
	} {
		r, err := request.New(request.Options{Target: "job.jar", Platform: test.profile, Java: 17, Environ: []string{}})
		if err != nil {
			t.Fatal(err)
		}
		c, err := NewCluster(r, platform.Options{})
		if err != nil {
			t.Fatal(err)
		}
		k := container{cluster: c, session: &session{}, job: &job.Job{Base: c.Site, Settings: []job.Setting{test.setting}}}
		if options := k.optionsOf(mapJVM); slices.Contains(options.Exports, "sun/net/util") != test.want || options.Drafts != nil {
			t.Errorf("%v: got %v, with %v", test, options.Exports, options.Drafts)
		}
	}
}
