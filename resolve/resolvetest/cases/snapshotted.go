package cases

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"jarscan/jarscan/parallel"
)

// Snapshotted is the runner that checks a launch twice: on the installation, and where there is
// only a snapshot of it, which it keeps in dir. It agrees if the findings are the same in full.
func Snapshotted(jarscan, dir string) Runner {
	var snapshots parallel.Memo[string, string]
	return func(l Launch) (Result, error) {
		node, err := l.installation()
		if err != nil {
			return Result{}, err
		}
		snapshot, err := snapshots.Get(strings.Join(node, " "), func() (string, error) {
			file := filepath.Join(dir, fmt.Sprintf("%x.snapshot", sha256.Sum256(fmt.Append(nil, node))))
			cmd := exec.Command(jarscan, "snapshot", "-o", file)
			cmd.Env = node
			return file, runIn(dir, cmd)
		})
		if err != nil {
			return Result{}, err
		}
		// In the command, unlike in the environment, a HADOOP_CONF_DIR applies to a snapshot too.
		l.Command = slices.Concat(l.Env, l.Command)
		installed, onNode := Binary(jarscan)(l.options(node))
		options := l.options([]string{})
		options.Platform = snapshot
		captured, elsewhere := Binary(jarscan)(options)
		if err := errors.Join(onNode, elsewhere); err != nil {
			return Result{l, Disagrees, err.Error()}, nil
		}
		if diff := cmp.Diff(installed.Verdict, captured.Verdict) + cmp.Diff(installed.Findings, captured.Findings); diff != "" {
			return Result{l, Disagrees, "- installation, + snapshot:\n" + diff}, nil
		}
		return Result{l, Agrees, "the same findings"}, nil
	}
}
