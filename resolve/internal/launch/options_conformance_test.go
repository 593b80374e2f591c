//go:build conformance

package launch_test

import (
	"os/exec"
	"slices"
	"testing"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/resolvetest/artifacts"
)

func TestRecordedOptionsAgreeWithRealJVMs(t *testing.T) {
	for _, release := range jdk.Releases() {
		launcher := artifacts.Must(artifacts.JDKTool(release, "java"))
		for _, r := range optionRecords(t) {
			command := exec.Command(launcher, append(r.options, "-version")...)
			command.Dir, command.Env = t.TempDir(), []string{"JAVA_TOOL_OPTIONS=" + r.toolOptions}
			if output, err := command.CombinedOutput(); slices.Contains(r.refusedBy, release) != (err != nil) {
				t.Errorf("Java %d disagrees with %q: %s", release, r.line, output)
			}
		}
	}
}
