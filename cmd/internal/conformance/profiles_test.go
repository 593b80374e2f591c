//go:build conformance

package main

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/resolve/finding"
	"jarscan/resolve/request"
	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

// withoutSpark gives a launch's options on a machine that has no Spark, and the profile of the one that it ran on.
func withoutSpark(l cases.Launch) (options request.Options, profile string) {
	options = artifacts.Must(l.Options())
	var home string
	options.Environ = slices.DeleteFunc(options.Environ, func(variable string) bool {
		value, isHome := strings.CutPrefix(variable, "SPARK_HOME=")
		if isHome {
			home = value
		}
		return isHome || strings.HasPrefix(variable, "PATH=")
	})
	for _, core := range artifacts.Must(filepath.Glob(home + "/jars/spark-core*")) {
		profile = "spark" + regexp.MustCompile(`-\d\.\d`).FindString(filepath.Base(core))
	}
	return options, profile
}

func brokenRules(report *finding.Report) (rules []string) {
	for _, f := range report.Findings {
		if f.Severity == finding.Error {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

func TestSparkProfilesGiveTheVerdictsOfTheirInstallations(t *testing.T) {
	for _, l := range launches("spark-*") {
		options, profile := withoutSpark(l)
		if profile == "" {
			continue // plain java brings its own Spark
		}
		if guessed := artifacts.Must(cases.InProcess(options)); !l.Fails && guessed.Verdict == finding.Fail {
			t.Errorf("%s: %s\nworks, but with a guessed Spark: %s", l.Case, l.Label, cases.Describe(guessed))
		}
		options.Platform = profile
		builtIn := artifacts.Must(cases.InProcess(options))
		installed := artifacts.Must(cases.InProcess(artifacts.Must(l.Options())))
		if diff := cmp.Diff(installed.Verdict, builtIn.Verdict) + cmp.Diff(brokenRules(installed), brokenRules(builtIn)); diff != "" {
			t.Errorf("%s: %s\n- installation, + %s:\n%s", l.Case, l.Label, profile, diff)
		}
	}
}
