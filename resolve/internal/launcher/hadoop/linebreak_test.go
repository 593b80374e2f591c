package hadoop

import (
	"testing"

	"jarscan/resolve/internal/launcher/hadoop/job"
)

func TestWhichLineBreaksCutACommandShort(t *testing.T) {
	for value, want := range map[job.Text]bool{
		"-Da=b\n-Dc=d":     true,
		"-Da='b'\n-Dc='d'": true,
		"-Da=\"b\nc\"":     true,
		"-Da='b\nc'":       false,
		"-Da=b \\\n-Dc=d":  false,
	} {
		if got := BrokenCommand(job.Setting{Key: "mapreduce.map.java.opts", Value: value}, false) != nil; got != want {
			t.Errorf("%q: got %v", value, got)
		}
	}
}
