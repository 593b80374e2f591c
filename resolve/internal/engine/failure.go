package engine

import (
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// processFailure is a failure in one process: one that the interpreter has reached, or the second pass has found.
type processFailure struct {
	*interp.ReachedFailure
	process   *Process
	vm        *link.VM
	certainty Certainty
	doubts    []Doubt
	evidence  evidence // for one that is unreached
	// misfit is the plug-in's jar, if the failure shows that it does not fit the platform.
	misfit *link.Entry
}

func newProcessFailure(p *Process, vm *link.VM, reached *interp.ReachedFailure) processFailure {
	f := processFailure{ReachedFailure: reached, process: p, vm: vm}
	f.certainty, f.doubts = judge(reached, p.Library, f.optional)
	return f
}

func (f processFailure) severity() finding.Severity {
	return Draft{Certainty: f.certainty, Doubts: f.doubts}.Severity()
}

func (f processFailure) isError() bool { return f.severity() == finding.Error }

func hasError(failures []processFailure) bool {
	return slices.ContainsFunc(failures, processFailure.isError)
}

// UserOf is the entry whose code has the broken reference, or nil.
func UserOf(reached *interp.ReachedFailure) *link.Entry {
	if n := len(reached.Via); n > 0 {
		return reached.Via[n-1].Entry
	}
	for t := reached.Trace; t != nil; t = t.Caller {
		if t.IsCode() {
			return t.Method.Class.Entry
		}
	}
	return nil
}

// loaded is the entry from which the class that the failure names comes; nil if it is absent or the JDK's.
func (f processFailure) loaded() *link.Entry {
	if f.Kind == link.MissingClass || f.Class == "" {
		return nil
	}
	if class, _ := f.vm.Load(f.Loader, f.Class); class != nil {
		return class.Entry
	}
	if copies := f.Loader.Copies(f.Class, f.vm.Java.Release); len(copies) > 0 {
		return copies[0].Entry
	}
	return nil
}

// optional quotes the evidence that the library which needs the class can do without it.
func (f processFailure) optional() string {
	user := UserOf(f.ReachedFailure)
	if user == nil {
		return ""
	}
	var holder *jarscan.Source
	if loaded := f.loaded(); loaded != nil {
		holder = loaded.Source
	}
	if evidence := user.Source.Metadata().Optional(f.Class, holder); evidence != "" && !f.isRequiredOnTheWay(user) {
		return user.Source.Label() + " may do without it: " + evidence
	}
	return ""
}

// isRequiredOnTheWay reports whether a library that calls the user of the class requires what that one calls optional.
func (f processFailure) isRequiredOnTheWay(user *link.Entry) bool {
	for t := f.Trace; t != nil; t = t.Caller {
		if t.IsCode() && t.Method.Class.Entry != user && t.Method.Class.Entry.Source.Metadata().Required(f.Class) != "" {
			return true
		}
	}
	return false
}
