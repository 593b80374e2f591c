package job_test

import (
	"testing"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

func TestShown(t *testing.T) {
	for _, test := range []struct {
		setting job.Setting
		want    string
	}{
		{job.Setting{Key: job.OutputDir, Value: job.Argument(1) + "/" + job.Hole("unknown 1")}, "<args[1]>/<unknown 1>"},
		{job.Setting{Key: job.InputDir, Value: "s3a://key:secret@bucket/in"}, "s3a://bucket/in"},
		{job.Setting{Key: "my.key", Value: "secret"}, "***"},
		{job.Setting{Key: "my.key", Value: "secret" + job.Argument(0)}, "***"},
		{job.Setting{Key: "my.key", Value: job.Argument(0)}, "<args[0]>"},
		{job.Setting{Key: "my.filter", Value: "a.B", Typed: true}, "a.B"},
	} {
		if got := test.setting.Shown(test.setting.Value); got != test.want {
			t.Errorf("%s: got %s, want %s", test.setting.Key, got, test.want)
		}
	}
}

func TestReducers(t *testing.T) {
	for _, test := range []struct {
		setting     job.Setting
		least, most int
	}{
		{job.Setting{Key: "other", Value: "0"}, 1, 1},
		{job.Setting{Key: "mapred.reduce.tasks", Value: " 0 "}, 0, 0},
		{job.Setting{Key: job.Reduces, Value: "0", Unsure: true}, 0, 1},
		{job.Setting{Key: job.Reduces, Value: "0", Others: []job.Text{"5"}, Unsure: true}, 0, 5},
		{job.Setting{Key: job.Reduces, Value: job.Argument(2)}, 1, 2},
	} {
		j := job.Job{Base: conf.New()}
		j.Set(test.setting)
		if least, most := j.Reducers(); least != test.least || most != test.most {
			t.Errorf("%+v: got %d to %d, want %d to %d", test.setting, least, most, test.least, test.most)
		}
	}
}
