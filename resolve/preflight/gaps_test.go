package preflight

import (
	"testing"

	"jarscan/resolve"
	"jarscan/resolve/java"
	"jarscan/resolve/link"
)

func TestDamagedJarMattersWhereAClassMayBeMissed(t *testing.T) {
	for process, want := range map[string]bool{"map": true, "client": false} {
		findings := []resolve.Finding{
			{Rule: java.DamagedJar, Severity: resolve.Warning, Processes: []string{"map"}},
			{Rule: string(link.MissingClass), Severity: resolve.Warning, Processes: []string{process}},
		}
		if weighGaps(findings); findings[0].Incomplete != want {
			t.Errorf("with a class missed in %s, incomplete is %v", process, !want)
		}
	}
}
