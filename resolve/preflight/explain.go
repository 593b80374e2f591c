package preflight

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/joblog"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
	"jarscan/resolve/rules"
)

// Explanation is the failures that a log shows, the first cause first.
//
// Each is an error, or a warning if the job survived it. The verdict is Fail if there is an error,
// and else Incomplete: a log is no proof of health.
type Explanation struct {
	Report
	// LocalMode says that the job ran in Hadoop's or Spark's local mode.
	LocalMode bool `json:"localMode"`
	// Sightings has one element for each finding.
	Sightings []Sighting `json:"sightings"`
	// Lead says where to look next, if the log withholds the cause.
	Lead string `json:"lead,omitempty"`
	// Damage says why the log could not be read to its end.
	Damage string `json:"damage,omitempty"`
	// Further counts the errors that the target's check predicts, and the log does not show.
	Further int `json:"furtherErrors,omitempty"`
}

// Sighting says where a log shows a failure.
type Sighting struct {
	Line  int `json:"line"`
	Count int `json:"count"`
	// Reproduced says that the model of the target fails in the same way.
	Reproduced bool `json:"reproduced"`
}

// Explain says what the failures in a log mean, with no target to go by.
func Explain(log *joblog.Log) *Explanation {
	e := transcribe(log)
	e.conclude("")
	return request.Hide(request.Secrets{}, e)
}

// Explain gives the causes and fixes of the failures in a log of this target.
func (t *Target) Explain(log *joblog.Log) *Explanation {
	e, replayed := transcribe(log), t.replaying(log.Failures)
	models := make([]resolve.Finding, len(log.Failures))
	for i, failure := range log.Failures {
		model, found := modelOf(failure, replayed.result.Findings)
		if !found || failure.Survived {
			model = resolve.Finding{Severity: resolve.Note}
		} else if plain, found := modelOf(failure, t.result.Findings); found {
			model.Chain = plain.Chain // a replay's starts where the log's stack does
		}
		models[i] = model
	}
	replayed.addFixes(models, MaxTrials)
	for i, model := range models {
		switch f := &e.Findings[i]; {
		case model.Rule != "":
			adopt(f, model, log.Failures[i])
			e.Sightings[i].Reproduced = true
		case !log.Failures[i].Survived:
			t.disagree(f, log, log.Failures[i])
		}
	}
	for _, f := range t.result.Findings {
		if f.Severity == resolve.Error && !slices.ContainsFunc(log.Failures, func(failure *joblog.Failure) bool { return tellsOf(f, failure) }) {
			e.Further++
		}
	}
	e.conclude(t.launch.Against())
	return request.Hide(t.request.Secrets, e)
}

func (e *Explanation) conclude(against string) {
	e.finish(against)
	if e.Verdict == Pass {
		e.Verdict = Incomplete
	}
}

// transcribe makes findings of what the log itself says.
func transcribe(log *joblog.Log) *Explanation {
	e := &Explanation{Report: *sift(nil, Policy{}), LocalMode: log.Local, Sightings: []Sighting{}}
	if log.Damage != nil {
		e.Damage = log.Damage.Error()
	}
	for _, failure := range log.Failures {
		cause, advice := log.Meaning(failure)
		f := resolve.Finding{
			Rule: string(failure.Kind), Severity: resolve.Error, Subject: failure.Subject, Throws: failure.Throws,
			Processes: failure.Processes, Message: happened(failure), Chain: stack(failure.Frames),
		}
		f.Cause = cmp.Or(texts.Clauses(failure.Detail, cause), rules.ByID(f.Rule).Summary+" "+rules.ByID(f.Rule).Detail)
		if failure.Survived {
			f.Severity = resolve.Warning
		}
		if advice != "" {
			f.Fixes = []resolve.Fix{{Action: advice}}
		}
		e.Findings, e.Sightings = append(e.Findings, f), append(e.Sightings, Sighting{Line: failure.Line, Count: failure.Count})
	}
	if e.Count(resolve.Error) == 0 {
		e.Lead = log.Lead
	}
	return e
}

func happened(failure *joblog.Failure) string {
	var who []string
	for _, process := range failure.Processes {
		who = append(who, joblog.Title(process))
	}
	subject, thrown := cmp.Or(texts.And(who), "a JVM"), path.Base(classfile.InternalName(failure.Throws))
	switch {
	case failure.Survived:
		return fmt.Sprintf("%s logged a failure and went on: %s", subject, failure.Subject)
	case failure.Throws == "":
		return fmt.Sprintf("%s failed on a %s: %s", subject, strings.ReplaceAll(string(failure.Kind), "-", " "), failure.Subject)
	}
	return fmt.Sprintf("%s threw %s: %s", subject, thrown, failure.Subject)
}

// stack turns frames into a chain, which starts at the outermost.
func stack(frames []joblog.Frame) []resolve.Step {
	const shown = 4
	var steps []resolve.Step
	for _, frame := range slices.Backward(frames[:min(len(frames), shown)]) {
		steps = append(steps, resolve.Step{Where: frame.Class + "." + frame.Method, File: frame.File, Line: frame.Line})
	}
	return steps
}

// adopt takes the why from the model, and leaves the what as the log has it.
func adopt(f *resolve.Finding, model resolve.Finding, failure *joblog.Failure) {
	// The JVM may name a field without its class, or name nothing.
	if failure.Class == "" && !slices.Contains(subjects(model), f.Subject) {
		subject := model.Subject
		if at := slices.IndexFunc(subjects(model), func(s string) bool { return strings.HasSuffix(s, "."+f.Subject) }); at >= 0 {
			subject = subjects(model)[at]
		}
		f.Subject, f.Message = subject, strings.TrimSuffix(f.Message, f.Subject)+subject
	}
	f.Cause = model.Cause
	f.Related = slices.DeleteFunc(subjects(model), func(subject string) bool { return subject == f.Subject })
	if len(model.Fixes) > 0 {
		f.Fixes = model.Fixes
	}
	if len(model.Chain) > 1 || len(f.Chain) == 0 {
		f.Chain = model.Chain
	}
	if len(f.Processes) == 0 {
		f.Processes = model.Processes
	}
}

// disagree says that the model does not fail as the log does, and what could differ.
func (t *Target) disagree(f *resolve.Finding, log *joblog.Log, failure *joblog.Failure) {
	there := "the model does not fail here"
	if holders := t.holders(classfile.InternalName(failure.Class)); len(holders) > 0 {
		there = fmt.Sprintf("the model says that %s is there, in %s, which is %s", failure.Class, holders[0].Source.Label(), holders[0].Why)
	}
	if failure.Kind == joblog.FailedInitializer {
		f.Cause = texts.Clauses(there, failure.Detail, "its initialiser failed earlier, for a reason that the model does not show")
		return
	}
	differs := "the run may have had another version of a jar, another order within a wildcard, or another Java release"
	if failure.Kind == link.MissingClass {
		differs = "the run may have had another build of the jar, a path that is absent or unreadable on that node, or another environment"
	}
	if log.Local {
		differs += "; the log is from local mode, so see that the target is too"
	}
	f.Cause = texts.Clauses(there, differs)
	f.Fixes = append([]resolve.Fix{{
		Action: "check the very jars and command that ran, with --java, and with --platform set to a snapshot taken on the node that failed",
	}}, f.Fixes...)
}
