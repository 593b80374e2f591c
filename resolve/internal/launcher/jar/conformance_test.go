//go:build conformance

package jar_test

import (
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/jar"
	"jarscan/resolve/request"
	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

// What jobs reads from each example's bytecode is what real Hadoop submits for it.
func TestJobsMatchWhatHadoopSubmits(t *testing.T) {
	examples := artifacts.Must(cases.Load("../../../../testdata/cases", "hadoop-examples"))
	for _, l := range artifacts.Must(cases.Prepare(examples)) {
		if l.Fails {
			continue
		}
		file, program, args := l.Command[2], l.Command[3], l.Command[4:]
		t.Run(program, func(t *testing.T) {
			options := request.Options{Target: file, Dir: l.Dir, Platform: artifacts.Must(artifacts.HadoopHome(l.Hadoop)), Java: l.Java, Environ: []string{}}
			read := artifacts.Must(jar.ReadJobs(t.Context(), options, program, args)).Programs[0].Jobs
			submitted := artifacts.Must(cases.Submitted(l))
			if len(read) != len(submitted) {
				t.Fatalf("read %d jobs, but Hadoop got %d", len(read), len(submitted))
			}
			for i := range read {
				compareJobs(t, read[i], submitted[i])
			}
		})
	}
}

func compareJobs(t *testing.T, read *job.Job, submitted cases.Job) {
	t.Helper()
	for key, want := range submitted {
		if got := read.Get(key); strings.HasSuffix(key, ".class") && !want.Default && string(got) != want.Value {
			t.Errorf("%s is %q, but was read as %q", key, want.Value, got)
		}
	}
	// Submission moves the jar, counts the splits and qualifies each path.
	// It sets the reducers' API only if there are any, which may be known only then.
	rewritten := []string{job.Jar, "mapreduce.job.maps", job.NewReducer}
	for _, s := range read.Settings {
		want := submitted[s.Key].Value
		if s.Value.Known() && !s.Unsure && !slices.Contains(rewritten, s.Key) && want != string(s.Value) && !strings.HasSuffix(want, "/"+string(s.Value)) {
			t.Errorf("%s was read as %q, but is %q", s.Key, s.Value, want)
		}
	}
}
