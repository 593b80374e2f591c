package confmodel

import (
	"jarscan/resolve/internal/launcher/hadoop/job"
	"testing"
)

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
