package taskmodel

import (
	"slices"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const (
	mapperRole   = "mapper"
	combinerRole = "combiner"

	comparatorClass = names.Hadoop + "io/RawComparator"
	codecClass      = names.Hadoop + "io/compress/CompressionCodec"
)

// Master gives the roots of a job's application master, which makes the output committer.
// loader is that of the job's Configuration there.
func (ts *Tasks) Master(submitted *job.Job, loader *link.Loader) []engine.Root {
	t := &task{Tasks: ts, job: submitted}
	return t.roots(loader, t.fileSystems(false, true), t.committers())
}

// MapTask gives the roots of a job's map tasks.
func (ts *Tasks) MapTask(submitted *job.Job, loader *link.Loader) []engine.Root {
	t := &task{Tasks: ts, job: submitted}
	api := submitted.MapAPI()
	least, most := submitted.Reducers()
	parts := slices.Concat(t.inputFormats("createRecordReader getRecordReader"), t.mappers(), t.fileSystems(true, least == 0), t.codecs(), t.serializations())
	for _, split := range submitted.Splits {
		parts = append(parts, t.callSetting("input split", split, names.Writable, "readFields")...)
	}
	if api == job.Old {
		parts = append(parts, t.callKey("map runner", job.MapRunner, api.Package+"MapRunnable", "run")...)
	}
	if most > 1 {
		for _, p := range t.callKey("partitioner", api.Partitioner, api.Package+"Partitioner", "getPartition") {
			parts = append(parts, part{p.role, p.origin, maybeIf(least <= 1, p.run)})
		}
	}
	if most > 0 {
		parts = slices.Concat(parts, t.shuffle("write"), t.combiners())
	}
	if least == 0 {
		parts = append(parts, t.writers()...)
	}
	return t.roots(loader, parts, t.committers())
}

// ReduceTask gives the roots of a job's reduce tasks; none if it has no reducers.
func (ts *Tasks) ReduceTask(submitted *job.Job, loader *link.Loader) []engine.Root {
	if _, most := submitted.Reducers(); most == 0 {
		return nil
	}
	t := &task{Tasks: ts, job: submitted}
	return t.roots(loader, t.reducers(), t.shuffle("readFields"),
		t.callKey("grouping comparator", job.GroupComparator, comparatorClass, "compare"),
		t.fileSystems(false, true), t.writers(), t.committers())
}

// Alone is the root of a mapper or reducer that no driver is known to use. Its settings are unknown.
func (ts *Tasks) Alone(name string) engine.Root {
	t := &task{Tasks: ts, job: &job.Job{Base: ts.configs.Site, Partial: true}}
	return engine.Root{Run: func(c *call) {
		ts.configs.StartTask(t.job, nil)
		class := engine.Require(c, c.StartLoader(), name)
		if class == nil {
			return
		}
		o := c.SomeObject(class)
		c.Initialize(class)
		if class.DeclaredMethod("<init>", "()V") != nil {
			o = confmodel.NewInstance(c, c.Mirror(class), ts.configs.TaskConf(c).Value()).Object()
		}
		if o != nil {
			t.process(c, o, &stage{conf: ts.configs.TaskConf(c)})
		}
	}}
}

// roots makes a root of each part, so that one which fails does not hide the others.
func (t *task) roots(loader *link.Loader, parts ...[]part) []engine.Root {
	var roots []engine.Root
	for _, p := range slices.Concat(parts...) {
		root := engine.Root{Run: func(c *call) {
			t.configs.StartTask(t.job, loader)
			if configuration := t.configs.TaskConf(c).Value(); t.job.Doubtful {
				c.Guess(func() { p.run(c, configuration) })
			} else {
				c.Under(t.job.Condition, func() { p.run(c, configuration) })
			}
		}}
		if p.origin.Where != "" {
			p.origin.Action = "sets it as the " + p.role
			root.Lead = []finding.Step{p.origin}
		}
		roots = append(roots, root)
	}
	return roots
}

// RunClientParts loads the classes that submission does: the output format checks its folder, and
// the input format makes the splits.
func (ts *Tasks) RunClientParts(c *call, submitted *job.Job, configuration *object) {
	t := &task{Tasks: ts, job: submitted}
	unknowns := len(ts.Unknowns)
	parts := slices.Concat(
		t.fileSystems(true, true),
		t.outputFormats("checkOutputSpecs"),
		t.inputFormats("getSplits listStatus isSplitable"),
		t.callKey("input path filter", job.PathFilter, names.Hadoop+"fs/PathFilter", "accept"),
		t.codecs(),
	)
	if !modelkit.ShouldRecord(c) { // a guess at a job is bound to know less than the job itself
		ts.Unknowns = ts.Unknowns[:unknowns]
	}
	for _, part := range parts {
		c.Step("submits a job, which loads its "+part.role, func() { part.run(c, configuration.Value()) })
	}
}
