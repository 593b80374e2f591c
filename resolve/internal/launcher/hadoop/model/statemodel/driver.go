// Package statemodel finds the static fields and system properties through which a driver talks to its jobs.
//
// A [Driver] watches the driver's JVM for changes, and a [Reader] the code of one job for uses of them.
// Only fields of the user's own classes count: a library keeps its caches in static fields.
package statemodel

import (
	"reflect"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// Driver is the [interp.Watcher] of a driver's JVM.
type Driver struct {
	statics    []*static
	byField    map[*link.Field]*static
	properties []job.State
	submitted  []*job.Job
	// results are the fields that the driver has read since its last job, and has never set itself.
	results []job.State
	// client watches the parts of a job that run at its submission.
	client *Reader
	// isPeeking says that the watcher itself is reading a field.
	isPeeking bool
}

// static is a field that the driver has used, as its class's initialiser left it.
type static struct {
	field   *link.Field
	initial interp.Value
	content *interp.Serialized
	// at is the last line that changed it, else the first that used it.
	at                   finding.Step
	isAssigned, isEdited bool
}

// Static implements [interp.Watcher].
func (d *Driver) Static(c *interp.Call, field *link.Field, isWrite bool) {
	if d.isPeeking || c.IsSpeculative() || !c.IsOwn(field.Class) {
		return
	}
	if d.client != nil {
		d.client.Static(c, field, isWrite)
	}
	s := d.byField[field]
	if s == nil {
		s = &static{field: field, initial: d.peek(c, field), at: here(c)}
		s.content = c.Serialize(s.initial)
		if d.byField == nil {
			d.byField = map[*link.Field]*static{}
		}
		d.byField[field] = s
		d.statics = append(d.statics, s)
	}
	if isWrite {
		s.isAssigned, s.at = true, here(c)
	} else if len(d.submitted) > 0 && d.client == nil && !s.isAssigned && !field.Flags.Has(classfile.Final) {
		if result := (job.State{Field: nameOf(field), ReadAt: here(c), IsResult: true}); !slices.Contains(d.results, result) {
			d.results = append(d.results, result)
		}
	}
}

func (d *Driver) peek(c *interp.Call, field *link.Field) interp.Value {
	d.isPeeking = true
	defer func() { d.isPeeking = false }()
	return c.Static(field)
}

// Model implements [interp.Watcher].
func (d *Driver) Model(c *interp.Call) {
	if c.IsSpeculative() {
		return
	}
	if d.client != nil {
		d.client.Model(c)
	}
	if isCall(c, "java/lang/System", "setProperty") {
		key, at := keyOf(c), engine.CallSite(c)
		if !slices.ContainsFunc(d.properties, func(s job.State) bool { return s.Property == key }) {
			d.properties = append(d.properties, job.State{Property: key, SetAt: at})
		}
	}
	// The content of a Text, or of a list of unknown length, is out of sight.
	if o := c.Arg(0).Object(); o != nil && texts.HasAnyPrefix(c.Method.Name, "set", "add", "put", "append", "load", "readFields") {
		for _, s := range d.statics {
			if s.initial.Object() == o && c.ArgType(0) != "Ljava/lang/String;" {
				s.isEdited, s.at = true, engine.CallSite(c)
			}
		}
	}
}

// changes lists what is no longer as a new JVM would have it.
func (d *Driver) changes(c *interp.Call) []job.State {
	changes := slices.Clone(d.properties)
	for _, s := range d.statics {
		now := d.peek(c, s.field)
		if s.isEdited || s.isAssigned && !isSameConstant(now, s.initial) || !reflect.DeepEqual(c.Serialize(now), s.content) {
			changes = append(changes, job.State{Field: nameOf(s.field), SetAt: s.at})
		}
	}
	return changes
}

// Submit runs the parts of a job that belong to its submission, and gives the job its [job.Job.State].
func (d *Driver) Submit(c *interp.Call, submitted *job.Job, clientParts func()) {
	client := NewReader(d.changes(c))
	d.client = client
	clientParts()
	d.client = nil
	submitted.State = d.changes(c)
	client.Report(submitted.State, true)
	for _, earlier := range d.submitted {
		earlier.State = append(earlier.State, d.results...)
	}
	d.submitted, d.results = append(d.submitted, submitted), nil
}

func isSameConstant(a, b interp.Value) bool {
	_, isNumber := a.Number()
	_, isFloat := a.Float()
	return a.Uncertain() == b.Uncertain() && (isNumber || isFloat || a.IsNull() || a.Object() != nil)
}

func nameOf(field *link.Field) string { return field.Class.String() + "." + field.Name }

func isCall(c *interp.Call, class, method string) bool {
	return c.Method.Name == method && c.Method.Class.Name == class
}

// keyOf is the key that a call on the system properties is given.
func keyOf(c *interp.Call) job.Text {
	if key, known := c.Arg(0).Text(); known {
		return job.Text(key)
	}
	return job.Computed(0)
}

// here is the line of the running instruction.
func here(c *interp.Call) finding.Step {
	t := c.Here()
	if !t.IsCode() {
		return engine.CallSite(c)
	}
	return finding.Step{Where: t.Method.String(), File: t.Method.Class.File.SourceFile(), Line: t.Line()}
}
