package model

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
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

func (s jobState) configuration() *object { return s.conf }

// addSubmission models how a Job is made and submitted. Every job is taken to succeed.
func (j *JVM) addSubmission(m interp.Models) {
	m.Add(jobClass, "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, j.newJob(c)) }))
	m.Add(jobClass, "getInstance", func(c *call) value { return modelkit.Instance(c, jobClass, j.newJob(c)).Value() })
	m.Add(jobClass, "submit waitForCompletion", func(c *call) value {
		// waitForCompletion only waits for a job that has been submitted.
		if o := c.Arg(0).Object(); o == nil || c.Peek(o, submittedSlot) != interp.Bool(true) {
			j.submit(c, c.Arg(0), job.New)
			modelkit.StoreIn(c, c.Arg(0), submittedSlot, interp.Bool(true))
		}
		return interp.Bool(true)
	})
	m.Add(hadoop+"mapred/JobClient", "runJob submitJob", func(c *call) value {
		registry.CurrentUser(c)
		j.submit(c, modelkit.LastArg(c), job.Old)
		return interp.NonNull
	})
	m.Add(jobClass+" "+hadoop+"mapred/RunningJob", "isSuccessful", modelkit.Returns(interp.Bool(true)))
	m.Add(jobClass+" "+hadoop+"mapred/RunningJob", "getCounters", func(c *call) value {
		j.effect(c, "reads the counters of a job", "")
		return interp.NonNull
	})
}

// newJob copies the configuration that a constructor or factory of Job is given.
func (j *JVM) newJob(c *call) jobState {
	registry.CurrentUser(c)
	o := j.newConf(c, jobConfClass)
	if source, given := modelkit.ArgOfType(c, configurationType, jobConfType); given {
		j.copyInto(c, o, source)
	}
	if name, given := modelkit.ArgOfType(c, stringType); given {
		j.set(c, o.Value(), job.Name, j.texts(name)...)
	}
	return jobState{o}
}

// Submit is the root of a JVM that hands a ready JobConf to prepare, and submits it through JobClient.
func (j *JVM) Submit(configured *job.Job, prepare func(*interp.Call, interp.Value)) engine.Root {
	return engine.Root{Run: func(c *call) {
		configuration := j.restore(c, configured, c.StartLoader()).Value()
		prepare(c, configuration)
		if !c.Stopped() {
			j.submit(c, configuration, job.Old)
		}
	}}
}

func (j *JVM) unknownJob(c *call) {
	if counts(c) {
		j.Unknowns = append(j.Unknowns, Unknown{At: engine.CallSite(c)})
	}
}

// submit records a job, and does what the client does for it. api is that of the submitting class.
func (j *JVM) submit(c *call, target value, api *job.API) {
	eachConf(c, target, func(o *object) value {
		if o == nil {
			j.unknownJob(c)
			return interp.Unknown
		}
		submitted := j.snapshot(c, o)
		submitted.Submitted, submitted.Conditional = engine.CallSite(c), c.Likelihood() < interp.Sure
		submitted.Loader, _ = interp.NativeOf[*link.Loader](c.ContextLoader())
		j.complete(submitted, stateOf(o))
		chooseAPI(submitted, api)
		j.record(c, submitted)
		j.checkAPI(c, submitted)
		j.runClientParts(c, submitted, o)
		return interp.Unknown
	})
}

// record keeps a job, but only the first rounds of a loop whose end is not known.
func (j *JVM) record(c *call, submitted *job.Job) {
	switch at := slices.IndexFunc(j.Jobs, submitted.Resembles); {
	case isReordered(c):
	case !counts(c):
		if !submitted.Partial && !slices.ContainsFunc(j.doubtful, submitted.Resembles) {
			submitted.Doubtful, j.doubtful = true, append(j.doubtful, submitted)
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

// complete adds what is known of a job beside its configuration's own settings.
func (j *JVM) complete(submitted *job.Job, state *configuration) {
	for _, setting := range j.Overrides {
		submitted.Set(setting)
	}
	for _, key := range j.keys {
		if setting, found := submitted.Lookup(key); j.strays[key] && found {
			setting.Unsure = true
			submitted.Set(setting)
		}
	}
	submitted.Partial = submitted.Partial || len(j.strays) > 0
	for _, late := range state.late {
		if !strings.Contains(string(submitted.Get(late.Key)), string(late.Value)) {
			submitted.Late = append(submitted.Late, late)
		}
	}
}

// runClientParts loads the classes that submission does: the output format checks its folder, and
// the input format makes the splits.
func (j *JVM) runClientParts(c *call, submitted *job.Job, configuration *object) {
	t, unknowns := &task{JVM: j, job: submitted}, len(j.Unknowns)
	parts := slices.Concat(
		t.fileSystems(true, true),
		t.outputFormats("checkOutputSpecs"),
		t.inputFormats("getSplits listStatus isSplitable"),
		t.callingKey("input path filter", job.PathFilter, hadoop+"fs/PathFilter", "accept"),
		t.codecs(),
	)
	if !counts(c) { // a guess at a job is bound to know less than the job itself
		j.Unknowns = j.Unknowns[:unknowns]
	}
	for _, part := range parts {
		c.Step("submits a job, which loads its "+part.role, func() { part.run(c, configuration.Value()) })
	}
}
