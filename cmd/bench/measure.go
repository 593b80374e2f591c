//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A command must end with the given exit code, or it did other work than was meant.
type command struct {
	args []string
	exit int
	// isJarscan marks a peer that is jarscan itself, on other work.
	isJarscan bool
}

// samples holds what each run of a command used.
type samples struct{ seconds, mebibytes []float64 }

// measure runs the two commands in turn, so that a change in the machine's load touches both.
func (b benchmark) measure(jarscan string, runs uint) ([]row, error) {
	ours, theirs, err := b.prepare()
	if err != nil {
		return nil, err
	}
	ours.args = slices.Insert(ours.args, 0, jarscan)
	if theirs.isJarscan {
		theirs.args = slices.Insert(theirs.args, 0, jarscan)
	}

	var own, peer samples
	for range runs + 1 {
		if err := own.add(ours); err != nil {
			return nil, err
		}
		if err := peer.add(theirs); err != nil {
			return nil, err
		}
	}
	// The first run only warms the page cache.
	return []row{
		{b.name, "time (s)", median(own.seconds[1:]), median(peer.seconds[1:]), b.time},
		{b.name, "memory (MiB)", median(own.mebibytes[1:]), median(peer.mebibytes[1:]), b.memory},
	}, nil
}

func (s *samples) add(c command) error {
	cmd := exec.Command(c.args[0], c.args[1:]...)
	// GNU grep stops early when it writes to /dev/null, so output goes to a pipe.
	var stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = io.Discard, &stderr
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	if cmd.ProcessState == nil {
		return err
	}
	if exit := cmd.ProcessState.ExitCode(); exit != c.exit {
		return fmt.Errorf("%s exited %d, not %d: %.500s", c.args[0], exit, c.exit, &stderr)
	}
	s.seconds = append(s.seconds, elapsed.Seconds())
	s.mebibytes = append(s.mebibytes, peakMebibytes(cmd.ProcessState.SysUsage().(*syscall.Rusage)))
	return nil
}

func peakMebibytes(usage *syscall.Rusage) float64 {
	if runtime.GOOS == "darwin" {
		return float64(usage.Maxrss) / (1 << 20) // bytes there, and KiB elsewhere
	}
	return float64(usage.Maxrss) / (1 << 10)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// A target bounds jarscan's figure, as a share of the peer's or by itself. Zero sets no bound.
type target struct{ ratio, limit float64 }

func (t target) String() string {
	switch {
	case t.ratio > 0:
		return fmt.Sprintf("ratio ≤ %.2f", t.ratio)
	case t.limit > 0:
		return fmt.Sprintf("under %.3g", t.limit)
	}
	return "none"
}

// A row compares one measure of one benchmark.
type row struct {
	work, measure string
	own, peer     float64
	target        target
}

func (r row) met() bool {
	return (r.target.ratio == 0 || r.own <= r.target.ratio*r.peer) && (r.target.limit == 0 || r.own < r.target.limit)
}

func (r row) cells() []string {
	met := "NO"
	if r.met() {
		met = "yes"
	}
	return []string{
		r.work, r.measure, fmt.Sprintf("%.4g", r.own), fmt.Sprintf("%.4g", r.peer),
		fmt.Sprintf("%.2f", r.own/r.peer), r.target.String(), met,
	}
}
