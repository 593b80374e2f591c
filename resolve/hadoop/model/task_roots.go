package model

import (
	"slices"

	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
)

const (
	mapperRole   = "mapper"
	combinerRole = "combiner"

	comparatorClass = hadoop + "io/RawComparator"
	codecClass      = hadoop + "io/compress/CompressionCodec"
)

// taskConfKey is the key of the global that holds a task's JobConf.
type taskConfKey struct{}

// Master gives the roots of a job's application master, which makes the output committer.
// loader is that of the job's Configuration there.
func (j *JVM) Master(submitted *job.Job, loader *link.Loader) []engine.Root {
	t := &task{JVM: j, job: submitted}
	return t.roots(loader, t.fileSystems(false, true), t.committers())
}

// MapTask gives the roots of a job's map tasks.
func (j *JVM) MapTask(submitted *job.Job, loader *link.Loader) []engine.Root {
	t := &task{JVM: j, job: submitted}
	api := submitted.MapAPI()
	least, most := submitted.Reducers()
	parts := slices.Concat(t.mappers(), t.fileSystems(true, least == 0), t.inputFormats("createRecordReader getRecordReader"), t.codecs())
	for _, split := range submitted.Splits {
		parts = append(parts, t.calling("input split", split, writableClass, "readFields")...)
	}
	if api == job.Old {
		parts = append(parts, t.callingKey("map runner", job.MapRunner, api.Package+"MapRunnable", "run")...)
	}
	if most > 1 {
		partitioners := t.callingKey("partitioner", api.Partitioner, api.Package+"Partitioner", "getPartition")
		for _, p := range partitioners {
			parts = append(parts, part{p.role, p.origin, perhaps(least <= 1, p.run)})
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
func (j *JVM) ReduceTask(submitted *job.Job, loader *link.Loader) []engine.Root {
	if _, most := submitted.Reducers(); most == 0 {
		return nil
	}
	t := &task{JVM: j, job: submitted}
	return t.roots(loader, t.reducers(), t.shuffle("readFields"),
		t.callingKey("grouping comparator", job.GroupComparator, comparatorClass, "compare"),
		t.fileSystems(false, true), t.writers(), t.committers())
}

// Alone is the root of a mapper or reducer that no driver is known to use. Its settings are unknown.
func (j *JVM) Alone(name string) engine.Root {
	t := &task{JVM: j, job: &job.Job{Base: j.Site, Partial: true}}
	return engine.Root{Run: func(c *call) {
		j.running = t.job
		class := engine.Require(c, c.StartLoader(), name)
		if class == nil {
			return
		}
		o := c.SomeObject(class)
		c.Initialize(class)
		if class.DeclaredMethod("<init>", "()V") != nil {
			o = j.newInstance(c, c.Mirror(class), j.taskConf(c).Value()).Object()
		}
		if o != nil {
			t.process(c, o, &stage{conf: j.taskConf(c)})
		}
	}}
}

// roots makes a root of each part, so that one which fails does not hide the others.
func (t *task) roots(loader *link.Loader, parts ...[]part) []engine.Root {
	var roots []engine.Root
	for _, p := range slices.Concat(parts...) {
		root := engine.Root{Run: func(c *call) {
			t.running, t.taskLoader = t.job, loader
			if configuration := t.taskConf(c).Value(); t.job.Doubtful {
				c.Guess(func() { p.run(c, configuration) })
			} else {
				p.run(c, configuration)
			}
		}}
		if p.origin.Where != "" {
			p.origin.Action = "sets it as the " + p.role
			root.Origin = []finding.Step{p.origin}
		}
		roots = append(roots, root)
	}
	return roots
}

// taskConf is the running task's JobConf, which all its roots share.
func (j *JVM) taskConf(c *call) *object {
	holder := c.Global(taskConfKey{}, objectClass)
	if c.Peek(holder, 0).Object() == nil {
		loader := j.taskLoader
		if loader == nil {
			loader = c.StartLoader()
		}
		c.Reserve(holder, 0, j.restore(c, j.running, loader).Value())
	}
	return c.Peek(holder, 0).Object()
}
