package confmodel

import (
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

// taskConfKey is the key of the global that holds a task's JobConf.
type taskConfKey struct{}

// StartTask says that the JVM runs a task of a job. A nil loader stands for the one that it started with.
func (cs *Configurations) StartTask(running *job.Job, loader *link.Loader) {
	cs.running = running
	cs.taskLoader = loader
}

// Running is the job whose task the JVM runs. It is nil in a driver.
func (cs *Configurations) Running() *job.Job { return cs.running }

// TaskConf is the running task's JobConf, which all its roots share.
func (cs *Configurations) TaskConf(c *call) *object {
	holder := c.Global(taskConfKey{}, names.Object)
	if c.Peek(holder, 0).Object() == nil {
		loader := cs.taskLoader
		if loader == nil {
			loader = c.StartLoader()
		}
		c.Reserve(holder, 0, cs.Restore(c, cs.running, loader).Value())
	}
	return c.Peek(holder, 0).Object()
}

// Restore makes the JobConf that a task of a job gets.
func (cs *Configurations) Restore(c *call, from *job.Job, loader *link.Loader) *object {
	o := cs.start(c, modelkit.Instance(c, names.JobConf, nil), nil, inherited{base: from.Base, partial: from.Partial, unfollowed: from.Unfollowed})
	c.Store(o, LoaderSlot, c.LoaderValue(loader))
	for _, setting := range from.Settings {
		cs.Put(c, o, setting)
	}
	return o
}
