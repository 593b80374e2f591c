package statemodel

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/link"
)

// Driver is the [interp.Watcher] of a driver's JVM.
type Driver struct {
	changes
	submitted []*job.Job
	// results are the fields that the driver has read since its last job, and has never set itself.
	results []job.State
	// client watches the parts of a job that run at its submission.
	client *Reader
}

// Static implements [interp.Watcher].
func (d *Driver) Static(c *interp.Call, field *link.Field, isWrite bool) {
	if d.isPeeking || c.IsSpeculative() {
		return
	}
	d.changes.Static(c, field, isWrite)
	if d.client != nil {
		d.client.noteField(c, field, isWrite)
	} else if len(d.submitted) > 0 && c.IsOwn(field.Class) && !d.byField[field].isAssigned && !field.Flags.Has(classfile.Final) {
		if result := (job.State{Field: nameOf(field), ReadAt: here(c), IsResult: true}); !slices.Contains(d.results, result) {
			d.results = append(d.results, result)
		}
	}
}

// Model implements [interp.Watcher].
func (d *Driver) Model(c *interp.Call) {
	d.changes.Model(c)
	if d.client != nil && !c.IsSpeculative() {
		d.client.noteProperty(c)
	}
}

// Submit runs the parts of a job that belong to its submission, and gives the job its [job.Job.State].
func (d *Driver) Submit(c *interp.Call, submitted *job.Job, clientParts func()) {
	client := NewReader(d.list(c))
	d.client = client
	clientParts()
	d.client = nil
	submitted.State = d.list(c)
	client.Report(submitted.State, true)
	for _, earlier := range d.submitted {
		earlier.State = append(earlier.State, d.results...)
	}
	d.submitted, d.results = append(d.submitted, submitted), nil
}
