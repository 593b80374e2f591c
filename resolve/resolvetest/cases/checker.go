package cases

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

const checkTimeout = 60 * time.Second

// A Checker has jarscan check a launch.
type Checker func(request.Options) (*finding.Report, error)

// InProcess is the checker that calls the library, so that coverage and the race detector see the work.
func InProcess(options request.Options) (*finding.Report, error) {
	ctx, cancel := context.WithTimeout(context.Background(), checkTimeout)
	defer cancel()
	return preflight.CheckContext(ctx, options, preflight.Policy{WarningTrials: 2}) // as for --format json
}

// BuildJarscan compiles the command into dir, and returns the binary's path.
func BuildJarscan(dir string) (string, error) {
	binary := filepath.Join(dir, "jarscan")
	return binary, runIn("", exec.Command("go", "build", "-o", binary, "jarscan/cmd/jarscan"))
}

// Binary is the checker that runs the jarscan binary at this absolute path.
func Binary(jarscan string) Checker {
	return func(options request.Options) (*finding.Report, error) {
		ctx, cancel := context.WithTimeout(context.Background(), checkTimeout)
		defer cancel()
		cmd := exec.CommandContext(ctx, jarscan, append([]string{"check", "--format", "json"}, arguments(options)...)...)
		cmd.Dir = options.Dir
		cmd.Env = options.Environ
		return readReport(cmd)
	}
}

// arguments spells the options that launches use.
func arguments(options request.Options) []string {
	flags := []string{"--java", strconv.Itoa(options.Java)}
	if options.Platform != "" {
		flags = append(flags, "--platform", options.Platform)
	}
	if options.Offline {
		flags = append(flags, "--offline")
	}
	for _, mapping := range options.Map {
		flags = append(flags, "--map", mapping)
	}
	return slices.Concat(flags, []string{"--"}, options.Command)
}

// readReport runs jarscan. It is an error if no report comes of it, or if the exit code is not the verdict's.
func readReport(cmd *exec.Cmd) (*finding.Report, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	var report finding.Report
	if syntax := json.Unmarshal(out, &report); syntax != nil {
		return nil, fmt.Errorf("no JSON: %w: %.300s", cmp.Or(err, syntax), &stderr)
	}
	exitCodes := map[finding.Verdict]int{finding.Pass: 0, finding.Fail: 1, finding.Incomplete: 3}
	if exit := cmd.ProcessState.ExitCode(); exit != exitCodes[report.Verdict] {
		return nil, fmt.Errorf("exit %d with the verdict %q", exit, report.Verdict)
	}
	return &report, nil
}
