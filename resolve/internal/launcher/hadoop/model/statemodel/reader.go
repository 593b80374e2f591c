package statemodel

import (
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/link"
)

// Reader is the [interp.Watcher] of code that may use what a driver has changed.
type Reader struct{ uses []use }

type use struct {
	job.State
	// isOwn says that the code makes the value for itself, and so does not need the driver's.
	isOwn bool
}

// NewReader watches for some changes.
func NewReader(changes []job.State) *Reader {
	r := &Reader{}
	for _, change := range changes {
		if !change.IsResult {
			change.ReadAt = finding.Step{}
		}
		r.uses = append(r.uses, use{State: change})
	}
	return r
}

// Static implements [interp.Watcher].
func (r *Reader) Static(c *interp.Call, field *link.Field, isWrite bool) {
	if c.IsOwn(field.Class) {
		name := nameOf(field)
		r.note(c, here, isWrite, func(s job.State) bool { return s.Field == name })
	}
}

// Model implements [interp.Watcher].
func (r *Reader) Model(c *interp.Call) {
	isWrite := isCall(c, "java/lang/System", "setProperty")
	if !isWrite && !isCall(c, "java/lang/System", "getProperty") && !isCall(c, "java/lang/Boolean", "getBoolean") &&
		!isCall(c, "java/lang/Integer", "getInteger") && !isCall(c, "java/lang/Long", "getLong") {
		return
	}
	key := keyOf(c)
	r.note(c, engine.CallSite, isWrite, func(s job.State) bool {
		if key.Known() && s.Property.Known() {
			return s.Property == key
		}
		return s.Field == "" && !isWrite && c.InOwnCode()
	})
}

func (r *Reader) note(c *interp.Call, place func(*interp.Call) finding.Step, isWrite bool, matches func(job.State) bool) {
	for i := range r.uses {
		switch u := &r.uses[i]; {
		case u.isOwn || !matches(u.State):
		case u.IsResult:
			if isWrite {
				u.SetAt = place(c)
			}
		case isWrite:
			// A value that is made on first use is read first, and then set by the same line as in the driver.
			at := place(c)
			u.isOwn = u.ReadAt.Where == "" && c.IsExpected() || at.Where == u.SetAt.Where && at.Line == u.SetAt.Line
		case u.ReadAt.Where == "":
			u.ReadAt = place(c)
		}
	}
}

// Report notes in a job's state what the code was seen to do. A task's use counts for more than the client's.
func (r *Reader) Report(state []job.State, byClient bool) {
	for _, u := range r.uses {
		for i, s := range state {
			if u.IsShared() && !u.isOwn && s.String() == u.String() && s.IsResult == u.IsResult && (!s.IsShared() || s.ByClient) {
				state[i] = u.State
				state[i].ByClient = byClient
			}
		}
	}
}
