//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// A command that has used this much time is not run again.
const secondsPerCommand = 10

// A meter runs commands and measures them.
type meter struct {
	bin     string // the folder of the project's own programs
	runs    int
	limit   time.Duration
	cpuTime bool
}

// usage is what a run took. If it was stopped at the limit, the figures are lower bounds.
type usage struct {
	seconds, mebibytes float64
	stopped            bool
}

// An entrant is a command with its runs so far.
type entrant struct {
	command
	runs    []usage
	answer  []string // what the benchmark's answer pattern matched, sorted
	failure error
}

// compare runs the commands in turn, so that a change in the machine's load touches them all.
func (m meter) compare(b benchmark) (comparison, error) {
	commands, err := b.prepare()
	if err != nil {
		return comparison{}, err
	}
	entrants := make([]entrant, len(commands))
	for i, c := range commands {
		entrants[i].command = c
	}
	for range m.runs + 1 {
		for i := range entrants {
			if e := &entrants[i]; e.runsAgain() {
				e.failure = m.run(e, b.answer)
			}
		}
	}
	for i := range entrants {
		e := &entrants[i]
		if e.failure == nil && !e.usage().stopped && !slices.Equal(e.answer, entrants[0].answer) {
			e.failure = fmt.Errorf("it found %q, and jarscan %q", e.answer, entrants[0].answer)
		}
		if e.failure != nil {
			fmt.Fprintf(os.Stderr, "%s: %s failed: %v\n", b.name, e.name, e.failure)
		}
	}
	return comparison{b, entrants[0], entrants[1:]}, nil
}

func (e entrant) runsAgain() bool {
	var spent float64
	for _, run := range e.runs {
		if run.stopped {
			return false
		}
		spent += run.seconds
	}
	return e.failure == nil && spent < secondsPerCommand
}

// usage is the median run. The first one only warms the page cache, unless there is no other.
func (e entrant) usage() usage {
	if last := e.runs[len(e.runs)-1]; len(e.runs) == 1 || last.stopped {
		return last
	}
	var seconds, mebibytes []float64
	for _, run := range e.runs[1:] {
		seconds, mebibytes = append(seconds, run.seconds), append(mebibytes, run.mebibytes)
	}
	return usage{seconds: median(seconds), mebibytes: median(mebibytes)}
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// run adds a run, in an empty folder. Output goes to a file: GNU grep stops early on /dev/null.
func (m meter) run(e *entrant, answer *regexp.Regexp) error {
	dir, err := os.MkdirTemp("", "jarscan-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	stdout, err := os.Create(filepath.Join(dir, "stdout"))
	if err != nil {
		return err
	}
	defer stdout.Close()

	ctx, cancel := context.WithTimeout(context.Background(), m.limit)
	defer cancel()
	var stderr bytes.Buffer
	cmd := e.process(ctx, m.bin)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, stdout, &stderr
	forgetPeakMemory()
	start := time.Now()
	err = cmd.Run()
	elapsed, state := time.Since(start), cmd.ProcessState
	if state == nil {
		return err
	}
	if m.cpuTime {
		elapsed = state.UserTime() + state.SystemTime()
	}
	stopped := err != nil && ctx.Err() != nil
	e.runs = append(e.runs, usage{elapsed.Seconds(), peakMebibytes(state), stopped})
	if stopped {
		return nil
	}
	output, err := os.ReadFile(stdout.Name())
	if err != nil {
		return err
	}
	if state.ExitCode() != e.exit || !bytes.Contains(output, []byte(e.prints)) {
		return fmt.Errorf("want exit status %d and %q, got %v: %.300s%.300s", e.exit, e.prints, state, &stderr, output)
	}
	if answer != nil {
		e.answer = slices.Compact(slices.Sorted(slices.Values(answer.FindAllString(string(output), -1))))
	}
	return nil
}

// forgetPeakMemory shrinks this process, because Linux starts a child's peak at its parent's.
// Other systems do not, and lack the file.
func forgetPeakMemory() {
	const resetPeak = "5"
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0)
}

func peakMebibytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / (1 << 20) // bytes there, and KiB elsewhere
	}
	return peak / (1 << 10)
}
