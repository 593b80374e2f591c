//go:build conformance

package realoozie

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cluster"
)

// TestSnapshot holds a snapshot against the installation and the sharelib that it was taken from.
func TestSnapshot(t *testing.T) {
	installed := request.Options{
		Platform: must(artifacts.HadoopHome(cluster.Version))(t), Sharelib: write(t, sharelibs(t, false).under(".")),
		Java: 8, Environ: []string{}, Dir: t.TempDir(),
	}
	captured := installed
	captured.Platform, captured.Sharelib = filepath.Join(t.TempDir(), "cluster.snapshot"), ""
	must(0, must(preflight.PrepareSnapshot(t.Context(), captured.Platform, installed))(t).Save(t.Context()))(t)

	for _, c := range launches {
		if !*everything && !slices.Contains([]string{"lacking", "config-class", "no-system-libpath"}, c.name) {
			continue
		}
		installed.Target = filepath.Join(write(t, c.build(t).under(c.name)), c.name)
		captured.Target = installed.Target
		want := must(preflight.Check(installed, preflight.Policy{}))(t)
		if (want.Verdict == finding.Pass) != (c.oozie == "") {
			t.Errorf("%s: the installation gives %s: %q", c.name, want.Verdict, gists(want))
		}
		if diff := cmp.Diff(gists(want), gists(must(preflight.Check(captured, preflight.Policy{}))(t))); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func gists(report *finding.Report) []string {
	lines := []string{string(report.Verdict)}
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprint(f.Severity, f.Rule, f.Subject, f.Processes, f.Fixes))
	}
	return lines
}
