package textmodel

import (
	"jarscan/resolve/internal/launcher/hadoop/job"
	"testing"
)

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
