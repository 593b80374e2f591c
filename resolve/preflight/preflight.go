// Package preflight is the library's front door: it says whether a launch will load its classes.
//
// Call [Check]. It picks the launcher, runs the analysis, tries each proposed fix on the model,
// applies the project's ignore entries and gives a verdict. To ask more than one thing of a
// launch, [Open] it. [LoadProject] reads .jarscan.toml.
//
// Nothing that is inspected is ever run. Separate checks may run concurrently; one [Target] belongs
// to one goroutine. docs/analysis.md lists what the analysis cannot see.
package preflight

import (
	"io"
	"strings"

	"jarscan/resolve"
	"jarscan/resolve/java"
	"jarscan/resolve/request"
)

// Policy says what a team makes of findings. The zero value fails on errors and ignores nothing.
type Policy struct {
	// Strict makes warnings fail the check too.
	Strict  bool
	Ignores []Ignore
	// WarningTrials is how many fixes of warnings to try. Each takes another analysis, which a
	// launch that works is spared by default. A Strict policy treats warnings like errors.
	WarningTrials int
}

// Check analyses a target. An error means wrong usage, or that the target cannot be read.
func Check(options request.Options, policy Policy) (*Report, error) {
	target, err := Open(options)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	return target.Report(policy), nil
}

// Target is a launch that has been analysed.
type Target struct {
	request *request.Request
	launch  advisor
	nearby  *nearby
	result  *resolve.Result
	// replays is set in the copy that explains a log.
	replays func(*resolve.Process) []resolve.Root
}

// An advisor is what a report needs of a launch once it has run.
type advisor interface {
	Remedies(*resolve.Finding) []resolve.Remedy
	Against() string
}

// Open analyses a target, and keeps its files open for further questions.
func Open(options request.Options) (*Target, error) {
	r, err := request.New(options)
	if err != nil {
		return nil, err
	}
	t := &Target{request: r, nearby: newNearby(r)}
	if err := t.analyse(); err != nil {
		t.Close()
		return nil, r.Secrets.Error(err)
	}
	return t, nil
}

// A javaGuesser is a launch whose Java release may be a guess.
type javaGuesser interface {
	// LaterJava is [java.Runtime.Later].
	LaterJava([]resolve.Finding) int
}

// analyse starts again for as long as the job proves to need a later Java than was guessed.
func (t *Target) analyse() error {
	launch, err := newLaunch(t.request)
	if err != nil {
		return err
	}
	t.launch = launch
	if t.result, err = t.run(launch); err != nil {
		return err
	}
	if guesser, ok := launch.(javaGuesser); ok {
		if later := guesser.LaterJava(t.result.Findings); later != 0 {
			t.closeLaunch()
			t.request.NeededJava = later
			return t.analyse()
		}
	}
	if t.request.NeededJava != 0 {
		t.result.Findings = append(t.result.Findings, java.AssumedLater(t.request.NeededJava))
	}
	return nil
}

// Close releases the target's files and connections.
func (t *Target) Close() {
	t.closeLaunch()
	t.request.Opener.Close()
}

func (t *Target) closeLaunch() {
	if closer, ok := t.launch.(io.Closer); ok {
		closer.Close()
	}
}

// run analyses the launch, or a changed copy of it.
func (t *Target) run(launch resolve.Launch) (*resolve.Result, error) {
	result, err := resolve.Run(launch, resolve.Options{Nearby: t.nearby.holders, MoreRoots: t.replays})
	if err != nil {
		return nil, err
	}
	for _, f := range result.Findings {
		if f.Need != nil {
			dropAliases(f.Need)
		}
	}
	if dropped := strings.Join(t.request.Dropped, ", "); dropped != "" {
		result.Findings = append(result.Findings, resolve.Finding{
			Rule: droppedVariable, Severity: resolve.Warning, Subject: dropped,
			Message: "sudo keeps " + dropped + " from the launcher",
			Cause:   "sudo starts its command with a fresh environment",
		})
	}
	weighGaps(result.Findings)
	return result, nil
}

// Report gives the verdict, with fixes that have been tried on the model.
func (t *Target) Report(policy Policy) *Report {
	report := sift(t.result.Findings, policy)
	if policy.Strict {
		policy.WarningTrials = MaxTrials
	}
	t.addFixes(report.Findings, policy.WarningTrials)
	report.JVMs = t.drawGaps(report.Findings)
	report.finish(t.launch.Against())
	return request.Hide(t.request.Secrets, report)
}
