package pyspark

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"

	"jarscan/resolve/internal/python"
)

// The limits of all the trials of a script. A step that is not tried keeps its condition.
const (
	maxTrials    = 50
	maxTrialWork = 200_000
)

// String is the same for equal requests, in any run of the script.
func (s *Step) String() string {
	if s.digest == "" {
		sum := fnv.New64a()
		fmt.Fprintf(sum, "%T %v", s.Request, s.Request)
		s.digest = strconv.FormatUint(sum.Sum64(), 36)
	}
	return s.digest
}

// Condition is what a failure of the step hangs on, or nil if no run of the script gets past it.
func (s *Step) Condition() *python.Condition {
	if s.isVital {
		return nil
	}
	return s.Place.Condition()
}

// source names the data source that a step looks up, or is empty.
func (s *Step) source() string {
	if a, isAccess := s.Request.(Access); isAccess && (a.Table == "" || a.Creates && !a.IsV2) {
		return a.Format
	}
	return ""
}

// A trial is a run of the script in which some steps fail.
type trial struct {
	fails func(*Step) bool
	// before has the steps up to the first failure. A new setting or statement after it may be a cure.
	before  map[string]bool
	isCured bool
	// failed has the stack of each failure.
	failed [][]python.Frame
}

func (t *trial) takes(step *Step) bool {
	if !t.isCured && t.fails(step) {
		t.failed = append(t.failed, step.Stack)
		return true
	}
	switch step.Request.(type) {
	case Start, Setting, SQL, AddJar, JavaFunction, Source:
		if t.failed == nil {
			t.before[step.String()] = true
		}
		t.isCured = t.isCured || !t.before[step.String()]
	}
	return false
}

// findVital tries the steps that hang on a condition, for those without which the script cannot end well.
func (j *Job) findVital(launch python.Launch, spark Spark) {
	launch.IsTrial = true
	trials, work := 0, 0
	run := func(t *trial) (alwaysFails bool) {
		t.before = map[string]bool{}
		result := read(launch, spark, t).Result
		trials, work = trials+1, work+result.Work
		return result.AlwaysFails
	}
	steps := slices.DeleteFunc(slices.Clone(j.Steps), func(s *Step) bool { return s.Condition() == nil || !mayFail(s.Request) })
	if len(steps) == 0 || j.Work > maxTrialWork || run(&trial{fails: func(*Step) bool { return false }}) {
		return
	}
	fatal := map[string][][]python.Frame{}
	isVital := func(step *Step, key func(*Step) string) bool {
		wanted := key(step)
		if _, isTried := fatal[wanted]; !isTried && wanted != "" && trials < maxTrials && work < maxTrialWork {
			t := &trial{fails: func(s *Step) bool { return key(s) == wanted }}
			if fatal[wanted] = nil; run(t) {
				fatal[wanted] = t.failed
			}
		}
		return slices.ContainsFunc(fatal[wanted], func(stack []python.Frame) bool { return slices.Equal(stack, step.Stack) })
	}
	for _, step := range steps { // these are few, and say most
		step.NeedsSource = isVital(step, (*Step).source)
	}
	for _, step := range steps {
		step.isVital = isVital(step, (*Step).String)
	}
}

func mayFail(request any) bool {
	switch request.(type) {
	case Setting, View, AddJar, Source:
		return false
	}
	return true
}

// selections are the transformations that may leave no row.
const selections = "crossJoin dropna exceptAll filter flatMap flatMapValues intersect join mapInPandas mapPartitions sample subtract where"

// withRows notes that a trial takes a DataFrame not to be empty.
func (l *library) withRows(frame *model, hasRows bool) *model {
	if hasRows && l.IsTrial() {
		l.filled[frame] = true
	}
	return frame
}

// resultOf is what an action gives.
func (l *library) resultOf(frame *model, action string) value {
	if l.filled[frame] && among(action, "collect first head tail take") {
		return l.NewRows()
	}
	if l.filled[frame] {
		return cmp.Or(map[string]value{"count": python.Positive, "isEmpty": false}[action], python.Unknown)
	}
	return python.Unknown
}
