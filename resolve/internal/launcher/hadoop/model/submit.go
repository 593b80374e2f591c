package model

import (
	"cmp"
	"slices"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/taskmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/link"
)

// MaxJobs bounds the jobs of one JVM.
const MaxJobs = 2000

// maxRounds is how often a job is listed that may be submitted any number of times.
const maxRounds = 2

// jobState is the Native of a Job, and of whatever else wraps one.
type jobState struct{ conf *object }

const submittedSlot = 0

// Configuration implements [confmodel.Holder].
func (s jobState) Configuration() *object { return s.conf }

// addSubmission models how a Job is made and submitted. Every job is taken to succeed.
func (j *JVM) addSubmission(m interp.Models) {
	m.Add(names.Job, "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, j.newJob(c)) }))
	m.Add(names.Job, "getInstance", func(c *call) value { return modelkit.Instance(c, names.Job, j.newJob(c)).Value() })
	m.Add(names.Job, "submit waitForCompletion", func(c *call) value {
		// waitForCompletion only waits for a job that has been submitted.
		if o := c.Arg(0).Object(); o == nil || c.Peek(o, submittedSlot) != interp.Bool(true) {
			j.submit(c, c.Arg(0), job.New)
			modelkit.StoreIn(c, c.Arg(0), submittedSlot, interp.Bool(true))
		}
		return interp.Bool(true)
	})
	m.Add(names.Hadoop+"mapred/JobClient", "runJob submitJob", func(c *call) value {
		registry.CurrentUser(c)
		j.submit(c, modelkit.LastArg(c), job.Old)
		return interp.NonNull
	})
	m.Add(names.Job+" "+names.Hadoop+"mapred/RunningJob", "isSuccessful", modelkit.Returns(interp.Bool(true)))
	m.Add(names.Job+" "+names.Hadoop+"mapred/RunningJob", "getCounters", func(c *call) value {
		j.effect(c, job.ReadsCounters, "")
		return interp.NonNull
	})
}

// newJob copies the configuration that a constructor or factory of Job is given.
func (j *JVM) newJob(c *call) jobState {
	registry.CurrentUser(c)
	o := j.configs.CopyOfArg(c, names.JobConf, names.ConfigurationType, names.JobConfType)
	if name, given := modelkit.ArgOfType(c, names.StringType); given {
		j.configs.Set(c, o.Value(), job.Name, j.texts.Choices(name)...)
	}
	return jobState{o}
}

// Submit is the root of a JVM that hands a ready JobConf to prepare, and submits it through JobClient.
func (j *JVM) Submit(configured *job.Job, prepare func(*interp.Call, interp.Value)) engine.Root {
	return engine.Root{Run: func(c *call) {
		configuration := j.configs.Restore(c, configured, c.StartLoader()).Value()
		prepare(c, configuration)
		if !c.Stopped() {
			j.submit(c, configuration, job.Old)
		}
	}}
}

func (j *JVM) unknownJob(c *call) {
	if modelkit.ShouldRecord(c) {
		j.Unknowns = append(j.Unknowns, taskmodel.Unknown{At: engine.CallSite(c)})
	}
}

// submit records a job, and does what the client does for it. api is that of the submitting class.
func (j *JVM) submit(c *call, target value, api *job.API) {
	confmodel.Each(c, target, func(o *object) value {
		if o == nil {
			j.unknownJob(c)
			return interp.Unknown
		}
		submitted := j.configs.Snapshot(c, o)
		submitted.Submitted = engine.CallSite(c)
		submitted.Conditional = c.Condition() != nil || c.IsSpeculative()
		if j.knowsArguments { // without them, each job that a driver can submit is meant to work
			submitted.Condition = c.Condition()
		}
		submitted.Serialized, j.serialized = j.serialized, nil
		submitted.Loader, _ = interp.NativeOf[*link.Loader](c.ContextLoader())
		j.configs.FinishJob(submitted, o, j.Overrides)
		chooseAPI(submitted, api)
		j.record(c, submitted)
		checkAPI(c, submitted)
		j.state.Submit(c, submitted, func() { j.RunClientParts(c, submitted, o) })
		return interp.Unknown
	})
}

// record keeps a job, but only the first rounds of a loop whose end is not known.
func (j *JVM) record(c *call, submitted *job.Job) {
	switch at := slices.IndexFunc(j.Jobs, submitted.Resembles); {
	case modelkit.IsReordered(c):
	case !modelkit.ShouldRecord(c):
		if !submitted.Partial && !slices.ContainsFunc(j.doubtful, submitted.Resembles) {
			submitted.Doubtful = true
			j.doubtful = append(j.doubtful, submitted)
		}
	case j.rounds(submitted) >= maxRounds:
		j.Jobs[at].Repeats = true
	case len(j.Jobs) == MaxJobs:
		j.Surplus = cmp.Or(j.Surplus, &submitted.Submitted)
	default:
		j.Jobs = append(j.Jobs, submitted)
	}
}

// rounds counts the earlier jobs that one repeats: exactly or, if it is conditional, in all that is known.
func (j *JVM) rounds(submitted *job.Job) (n int) {
	sameValue := func(a, b job.Setting) bool { return a.Value == b.Value }
	for _, earlier := range j.Jobs {
		if submitted.Resembles(earlier) && (submitted.Conditional || slices.EqualFunc(submitted.Settings, earlier.Settings, sameValue)) {
			n++
		}
	}
	return n
}
