package hadoop

import (
	"slices"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/statemodel"
)

// findReaders runs the tasks of each job whose driver has changed its own JVM, to see whether they depend on that.
func (s *session) findReaders() {
	for _, submitted := range s.jvm.Jobs {
		if len(submitted.State) > 0 {
			_, _ = engine.Run(s.cluster.request.Context, &taskReading{*s, submitted}, engine.Options{ErrorsOnly: true}) // the caller sees a cancellation
		}
	}
}

// taskReading is a launch that runs a job's tasks on the driver's class path. What goes wrong in them is left to a check.
type taskReading struct {
	session
	job *job.Job
}

// Run implements [engine.Launch].
func (t *taskReading) Run(a *engine.Analysis) error {
	t.analysis = a
	for _, kind := range t.jvmsOf(t.job) {
		reader := statemodel.NewReader(t.job.State)
		watch := engine.Root{Run: func(c *interp.Call) { c.Watch(reader) }}
		p := t.cluster.newProcess(kind.name, kind.title, t.submitter.Loader, t.submitter.Own)
		p.Options = t.process.Options
		jvm := t.newJVM()
		t.run(p, jvm, &processContext{session: &t.session}, slices.Insert(kind.roots(jvm, t.job, t.job.Loader), 0, watch))
		reader.Report(t.job.State, false)
	}
	return nil
}

func (t *taskReading) Remedies(*engine.Draft) []engine.Remedy { return nil }
func (t *taskReading) Against() string                        { return t.cluster.Against() }
