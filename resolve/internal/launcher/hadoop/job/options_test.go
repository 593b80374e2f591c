package job_test

import (
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/internal/launcher/hadoop/job"
)

func TestParseOptions(t *testing.T) {
	for _, test := range []struct{ line, inForce, rest string }{
		{"in out", "", "in out"},
		{"-Da=b -D c=d=e in", "D:a=b D:c=d=e", "in"},
		{"--libjars a.jar -files=b in", "libjars:a.jar files:b", "in"},
		{"-libjars a.jar -libjars b.jar", "libjars:a.jar", ""},
		{"-D a=b -conf x.xml -fs hdfs://nn", "fs:hdfs://nn conf:x.xml D:a=b", ""},
		{"in -D a=b", "", "in -D a=b"},
		{"-v -D a=b", "", "-v -D a=b"},
		{"-D a=b -- -D c=d", "D:a=b", "-D c=d"},
	} {
		options, rest := job.ParseOptions(job.Texts(strings.Fields(test.line)))
		var got []string
		for _, option := range job.InForce(options) {
			got = append(got, option.Name+":"+string(option.Value))
		}
		if !slices.Equal(got, strings.Fields(test.inForce)) || !slices.Equal(rest, job.Texts(strings.Fields(test.rest))) {
			t.Errorf("%s: got %v and %v, want %s and %s", test.line, got, rest, test.inForce, test.rest)
		}
	}
}

func FuzzParseOptions(f *testing.F) {
	f.Add("-Da=b --libjars a.jar -files=b -- in -D")
	f.Fuzz(func(t *testing.T, line string) {
		words := job.Texts(strings.Split(line, " "))
		options, rest := job.ParseOptions(words)
		var taken []job.Text
		for _, option := range options {
			taken = append(taken, option.Words...)
		}
		if len(taken)+len(rest) < len(words)-1 || !slices.Equal(words[:len(taken)], taken) || !slices.Equal(words[len(words)-len(rest):], rest) {
			t.Errorf("%q was split into %q and %q", words, taken, rest)
		}
	})
}
