package model

import (
	"testing"

	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
)

// The models as a whole are held to real runs, by the hadoop-* and yarn-* cases. These are their pure parts.

func TestResolvePath(t *testing.T) {
	for _, tt := range []struct{ parent, child, want job.Text }{
		{"out", "part", "out/part"},
		{"out/", "part", "out/part"},
		{"out", "/abs", "/abs"},
		{"hdfs://host:8020/a/b", "/abs", "hdfs://host:8020/abs"},
		{"file:/a", "/abs", "file:/abs"},
		{"hdfs://host/a", "s3a://bucket/b", "s3a://bucket/b"},
		{job.Argument(1), "sorted", job.Argument(1) + "/sorted"},
	} {
		if got := resolvePath(tt.parent, tt.child); got != tt.want {
			t.Errorf("new Path(%q, %q) = %q, want %q", tt.parent, tt.child, got, tt.want)
		}
	}
}

func TestParseInteger(t *testing.T) {
	for _, tt := range []struct {
		text          string
		isSize, valid bool
		want          int64
	}{
		{"010", false, true, 10}, {"-0X1f", false, true, -31}, {"4k", false, false, 0}, {"1_000", false, false, 0}, {"", false, false, 0},
		{"4K", true, true, 4 << 10}, {"-2g", true, true, -2 << 30}, {"7", true, true, 7}, {"0x10", true, false, 0}, {"1kk", true, false, 0},
	} {
		if got, err := parseInteger(tt.text, tt.isSize); got != tt.want || (err == nil) != tt.valid {
			t.Errorf("%+v: got %d (%v)", tt, got, err)
		}
	}
}

func TestMayBeHadoops(t *testing.T) {
	for key, want := range map[job.Text]bool{
		"m": false, "fs.defaultFS": true, job.Hole("key"): true, "mapreduce." + job.Hole("rest"): true, "map" + job.Hole("rest"): true, "my.app." + job.Hole("rest"): false,
	} {
		if mayBeHadoops(key) != want {
			t.Errorf("%s: want %t", key, want)
		}
	}
}

func TestChooseAPI(t *testing.T) {
	for name, tt := range map[string]struct {
		submitter       *job.API
		settings        []job.Setting
		mapper, reducer *job.API
	}{
		"Job":                    {job.New, nil, job.New, job.New},
		"JobClient":              {job.Old, nil, job.Old, job.Old},
		"Job with an old mapper": {job.New, []job.Setting{{Key: job.Old.Mapper, Value: "a.B"}}, job.Old, job.New},
		"JobClient, switched":    {job.Old, []job.Setting{{Key: job.NewMapper, Value: "true"}}, job.New, job.Old},
	} {
		submitted := &job.Job{Base: conf.New(), Settings: tt.settings}
		if chooseAPI(submitted, tt.submitter); submitted.MapAPI() != tt.mapper || submitted.ReduceAPI() != tt.reducer {
			t.Errorf("%s: maps in the %s API and reduces in the %s", name, submitted.MapAPI().Name, submitted.ReduceAPI().Name)
		}
	}
}
