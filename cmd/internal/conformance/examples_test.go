//go:build conformance

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
	"jarscan/resolve/resolvetest/artifacts"
)

const examplesPackage = "org.apache.hadoop.examples."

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
			// Arguments may name another database, so only a launch without them is sure to fail.
			if got := errorsOf(t, request.Options{Target: jar, Platform: platform}); got != nil {
				t.Errorf("%s on %q: %v", version, platform, got)
			}
			launch := request.Options{Command: []string{"hadoop", "jar", jar, "dbcount"}, Platform: platform}
			if got := errorsOf(t, launch); len(got) != 1 || !strings.HasPrefix(got[0], "org.hsqldb.") {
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
