package interp

import (
	"slices"
	"strings"

	"jarscan/resolve/link"
)

// handling says that a path is in the handler of a failure, and has not met another path since.
type handling struct {
	reached      *ReachedFailure
	region       *region
	catchesAll   bool // it is for any Throwable, so was not written with an absent class in mind
	cannotReturn bool // the handler has no way to return
}

// dereference blames a caught failure when the user's code goes on to use the null that it left.
func (f *frame) dereference(p *path, receiver Value) {
	if f.own && receiver == Null && p.region == p.handling.region {
		f.record(p.handling.reached)
	}
}

// blame gives the linkage failure that an exception is due to, or nil. A handler that always throws has
// not recovered from the failure that it caught. If it throws only sometimes, the failure is speculative.
func (f *frame) blame(p *path, t thrown, certain bool) *ReachedFailure {
	if p.handling == nil || t.reached != nil && t.reached.Failure != p.handling.reached.Failure {
		return t.reached
	}
	if certain && p.region == p.handling.region && (t.reached != nil || p.handling.cannotReturn || f.own) {
		return p.handling.reached
	}
	if t.reached == nil {
		return nil
	}
	return t.reached.asSpeculative()
}

func (f *ReachedFailure) asSpeculative() *ReachedFailure {
	guess := *f
	guess.Speculative = true
	return &guess
}

// report passes a caught failure to the caller, where it has been turned into a return value: a status, a flag or
// null by the user's code, or by any code an object that holds the exception, such as Scala's Failure.
// A status that is not zero looks like giving up, even if the exit is never seen.
func (f *frame) report(p *path, result Value) {
	n, known := result.Number()
	f.result.reported = nil
	if p.handling == nil || p.handling.region != p.region {
		return
	}
	if isStatus := f.own && (known || result == Null); !isStatus && !holdsFailure(result, p.handling.reached) {
		return
	}
	if !f.result.usually {
		f.result.reported = p.handling.reached
	}
	if known && n != 0 && strings.HasSuffix(f.Method.Descriptor, ")I") && p.handling.catchesAll {
		f.record(p.handling.reached.asSpeculative())
	}
}

func holdsFailure(v Value, reached *ReachedFailure) bool {
	o := v.Object()
	return o != nil && slices.ContainsFunc(o.fields, func(field cell) bool {
		held, isFailure := NativeOf[*ReachedFailure](field.value)
		return isFailure && held.Failure == reached.Failure
	})
}

// Blame says that an exception which the program has made is due to a failure that it met before.
func (c *Call) Blame(exception *Object, failure *link.Failure) {
	exception.Native = c.newReachedFailure(failure)
}

// NullFor gives the null with which a model answers a failure. The failure counts only if the user's
// code goes on to use that null, or gives up.
func (c *Call) NullFor(failure *link.Failure) Value {
	c.reported = c.newReachedFailure(failure)
	return Null
}
