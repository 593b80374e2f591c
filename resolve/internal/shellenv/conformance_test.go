//go:build conformance

package shellenv_test

import (
	"os/exec"
	"testing"
)

func TestBashAgrees(t *testing.T) {
	for _, test := range likeBash {
		_, dir := evaluate(t, test.script)
		bash := exec.CommandContext(t.Context(), "bash", "-c", `. "$D/env.sh"; printf %s "$CP"`)
		bash.Env = []string{"CP=/caller", "D=" + dir}
		if value, err := bash.Output(); string(value) != test.value || err != nil {
			t.Errorf("%q: bash gives %q, %v", test.script, value, err)
		}
	}
}
