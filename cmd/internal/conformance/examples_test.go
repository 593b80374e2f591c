//go:build conformance

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/cmd/internal/cases"
	"jarscan/internal/artifacts"
	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

const examplesPackage = "org.apache.hadoop.examples."

// What jobs reads from each example's bytecode is what real Hadoop submits for it.
func TestJobsMatchWhatHadoopSubmits(t *testing.T) {
	for _, l := range launches("hadoop-examples") {
		if l.Fails {
			continue
		}
		jar, program, args := l.Command[2], l.Command[3], l.Command[4:]
		t.Run(program, func(t *testing.T) {
			options := request.Options{Target: jar, Dir: l.Dir, Platform: artifacts.Must(artifacts.HadoopHome(l.Hadoop)), Java: l.Java, Environ: []string{}}
			read := artifacts.Must(preflight.Jobs(options, program, args)).Programs[0].Jobs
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

func compareJobs(t *testing.T, read finding.Job, submitted cases.Job) {
	t.Helper()
	properties := map[string]finding.Property{}
	for _, p := range slices.Concat(read.Properties, read.Implied) {
		properties[p.Key] = p
	}
	for key, want := range submitted {
		if got := properties[key].Value; strings.HasSuffix(key, ".class") && !want.Default && got != want.Value {
			t.Errorf("%s is %q, but was read as %q", key, want.Value, got)
		}
	}
	// Submission moves the jar, counts the splits and qualifies each path.
	// It sets the reducers' API only if there are any, which may be known only then.
	rewritten := []string{"mapreduce.job.jar", "mapreduce.job.maps", "mapred.reducer.new-api"}
	for _, s := range properties {
		want := submitted[s.Key].Value
		if s.Known && !s.Unsure && !slices.Contains(rewritten, s.Key) && want != s.Value && !strings.HasSuffix(want, "/"+s.Value) {
			t.Errorf("%s was read as %q, but is %q", s.Key, s.Value, want)
		}
	}
}

func errorsOf(t *testing.T, options request.Options) []string {
	t.Helper()
	options.Java, options.Environ = 8, []string{}
	var subjects []string
	for _, f := range artifacts.Must(preflight.Check(options, preflight.Policy{})).Findings {
		if f.Severity == finding.Error || f.Incomplete {
			subjects = append(subjects, f.Subject)
		}
	}
	return subjects
}

func TestExamplesJarLacksOnlyItsDatabase(t *testing.T) {
	for _, version := range []string{"2.7.3", "3.3.6"} {
		jar := artifacts.Must(artifacts.HadoopExamples(version))
		for _, platform := range []string{"", artifacts.Must(artifacts.HadoopHome(version))} {
			for _, main := range []string{"QuasiMonteCarlo", "WordCount"} {
				if got := errorsOf(t, request.Options{Target: jar, Platform: platform, Main: examplesPackage + main}); got != nil {
					t.Errorf("%s %s on %q: %v", version, main, platform, got)
				}
			}
			if got := errorsOf(t, request.Options{Target: jar, Platform: platform}); len(got) != 1 || !strings.HasPrefix(got[0], "org.hsqldb.") {
				t.Errorf("%s on %q: got %v, want HSQLDB alone", version, platform, got)
			}
		}
	}
}

func TestHadoopAsLibraries(t *testing.T) {
	const version = "3.3.6"
	var jars []string
	for _, entry := range artifacts.HadoopClassPath(artifacts.Must(artifacts.HadoopHome(version))) {
		if info, err := os.Stat(entry); err != nil || !info.IsDir() {
			jars = append(jars, artifacts.Must(filepath.Glob(strings.TrimSuffix(entry, ".jar")+".jar"))...)
		}
	}
	for without, class := range map[string]string{
		"no jar at all": "", "hadoop-mapreduce-client-core-": "org.apache.hadoop.mapre", "commons-cli-": "org.apache.commons.cli.", "woodstox-core-": "com.ctc.wstx.",
	} {
		libs := slices.DeleteFunc(slices.Clone(jars), func(jar string) bool { return strings.HasPrefix(filepath.Base(jar), without) })
		for _, main := range []string{"QuasiMonteCarlo", "WordCount"} {
			got := errorsOf(t, request.Options{Target: artifacts.Must(artifacts.HadoopExamples(version)), Platform: "none", Libs: libs, Main: examplesPackage + main})
			if names := slices.ContainsFunc(got, func(s string) bool { return strings.HasPrefix(s, class) }); names != (class != "") {
				t.Errorf("%s without %s: got %v", main, without, got)
			}
		}
	}
}
