// Package statemodel finds the static fields and system properties through which a driver talks to its jobs,
// or one task to another.
//
// A [Driver] watches the driver's JVM for changes, and a [Reader] the code of one job for uses of them.
// A library keeps its caches in static fields, so a change to one of those counts only if the user's
// own code makes it, directly or through a setter.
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

// changes is an [interp.Watcher] that keeps what code has done to the state of its JVM.
type changes struct {
	statics    []*static
	byField    map[*link.Field]*static
	holders    map[*interp.Object]*static
	properties []job.State
	// isPeeking says that the watcher itself is reading a field.
	isPeeking bool
}

// static is a field that the code has used, as its class's initialiser left it.
type static struct {
	field   *link.Field
	initial interp.Value
	// content is nil for a library's field.
	content *interp.Serialized
	// at is the last line that changed it, else the first that used it.
	at                   finding.Step
	isAssigned, isEdited bool
}

// Static implements [interp.Watcher].
func (ch *changes) Static(c *interp.Call, field *link.Field, isWrite bool) {
	if ch.isPeeking || c.IsSpeculative() {
		return
	}
	if ch.byField == nil {
		ch.byField, ch.holders = map[*link.Field]*static{}, map[*interp.Object]*static{}
	}
	now, isOwn := ch.peek(c, field), c.IsOwn(field.Class)
	s := ch.byField[field]
	if s == nil {
		s = &static{field: field, initial: now, at: here(c)}
		if isOwn {
			s.content = c.Serialize(now)
		}
		ch.byField[field] = s
		ch.statics = append(ch.statics, s)
	}
	if o := now.Object(); o != nil {
		ch.holders[o] = s
	}
	if isWrite && (isOwn || isAskedFor(c)) {
		s.isAssigned, s.at = true, here(c)
	}
}

func (ch *changes) peek(c *interp.Call, field *link.Field) interp.Value {
	ch.isPeeking = true
	defer func() { ch.isPeeking = false }()
	return c.Static(field)
}

// Model implements [interp.Watcher].
func (ch *changes) Model(c *interp.Call) {
	if c.IsSpeculative() {
		return
	}
	if isCall(c, "java/lang/System", "setProperty") {
		key := keyOf(c)
		if !slices.ContainsFunc(ch.properties, func(s job.State) bool { return s.Property == key }) {
			ch.properties = append(ch.properties, job.State{Property: key, SetAt: engine.CallSite(c)})
		}
	}
	ch.Invoke(c, c.Method, c.Args)
}

// Invoke implements [interp.Watcher]. It notes a setter's call on what a field holds, since the content of a Text,
// of a list of unknown length or of a library's singleton is out of sight.
func (ch *changes) Invoke(c *interp.Call, method *link.Method, args []interp.Value) {
	if c.IsSpeculative() || method.Flags.Has(classfile.Static) || len(args) == 0 || !isSetter(method) {
		return
	}
	if s := ch.holders[args[0].Object()]; s != nil && (c.IsOwn(s.field.Class) || isAskedFor(c)) {
		s.isEdited, s.at = true, engine.CallSite(c)
	}
}

// list gives what is no longer as a new JVM would have it.
func (ch *changes) list(c *interp.Call) []job.State {
	list := slices.Clone(ch.properties)
	for _, s := range ch.statics {
		now := ch.peek(c, s.field)
		if s.isEdited || s.isAssigned && !isSameConstant(now, s.initial) || s.content != nil && !reflect.DeepEqual(c.Serialize(now), s.content) {
			list = append(list, job.State{Field: nameOf(s.field), SetAt: s.at})
		}
	}
	return list
}

// isAskedFor reports whether the running code is the user's own, or runs in a library's setter that it has called.
func isAskedFor(c *interp.Call) bool {
	var called *link.Method
	for t := c.Caller(); t != nil; t = t.Caller {
		switch {
		case !t.IsCode():
		case c.IsOwn(t.Method.Class):
			return called == nil || isSetter(called)
		case t.Method.Name == "<clinit>":
			return false
		default:
			called = t.Method
		}
	}
	return false
}

func isSetter(method *link.Method) bool {
	return texts.HasAnyPrefix(method.Name, "add", "append", "configure", "disable", "enable", "init", "install", "load", "put", "readFields", "register", "set", "use")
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
