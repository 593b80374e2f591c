package model

import (
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

// configuration is the Native of a Configuration. Slot 0 holds its class loader, and each other
// slot the entry of one key, or null where the key is left to base.
type configuration struct {
	lineage
	used   []int            // the slots that were stored
	copies []*configuration // those that were made from it
	late   []job.Setting    // what was set on the original after this copy was made
}

// lineage is what a copy inherits, beside the settings.
type lineage struct {
	base       *conf.Configuration
	parsed     bool
	partial    bool // any setting may be missing
	open       bool // it has resources that were not read, though they do not wire a job
	resources  []job.Text
	unfollowed []finding.Step
}

const loaderSlot = 0

// entry is the Native of a value in a configuration's slot.
type entry struct {
	job.Setting
	time    int
	removed bool
}

// holder is the Native of a Job or a task's context.
type holder interface{ configuration() *object }

// eachConf runs body on each configuration that a Configuration, Job or context may stand for.
// It passes nil for one that was lost from sight.
func eachConf(c *call, v value, body func(o *object) value) value {
	return c.Each(v, func(o *object) value {
		if o == nil {
			return body(nil)
		}
		switch native := o.Native.(type) {
		case *configuration:
			return body(o)
		case holder:
			return body(native.configuration())
		}
		return body(nil)
	})
}

// onConfs runs body on each configuration that a value may stand for, and that is still in sight.
func onConfs(c *call, v value, body func(o *object)) {
	eachConf(c, v, func(o *object) value {
		if o != nil {
			body(o)
		}
		return interp.Unknown
	})
}

func stateOf(o *object) *configuration { return o.Native.(*configuration) }

// start makes o a configuration that holds what source does, or with none what base does.
func (j *JVM) start(c *call, o, source *object, base lineage) *object {
	state := &configuration{lineage: base}
	o.Native = state
	if source == nil {
		c.Store(o, loaderSlot, c.ContextLoader())
		return o
	}
	from := stateOf(source)
	state.lineage, state.used = from.lineage, slices.Clone(from.used)
	for _, slot := range append([]int{loaderSlot}, from.used...) {
		c.Reserve(o, slot, c.Peek(source, slot))
	}
	from.copies = append(from.copies, state)
	return o
}

// copyInto makes o a copy of what a value stands for.
func (j *JVM) copyInto(c *call, o *object, source value) {
	var known *object
	if only := source.Object(); only != nil {
		onConfs(c, only.Value(), func(o *object) { known = o })
	}
	j.start(c, o, known, lineage{base: j.Site, partial: !source.IsNull()})
}

func (j *JVM) newConf(c *call, class string) *object {
	return j.start(c, modelkit.Instance(c, class, nil), nil, lineage{base: j.Site})
}

// stored reads a key's slot. Found is false if the key is left to the base on every path.
func (j *JVM) stored(c *call, o *object, key string) (e entry, found bool) {
	slot := j.slots[key]
	if !slices.Contains(stateOf(o).used, slot) {
		return e, false
	}
	v := c.Peek(o, slot)
	var entries []entry
	for _, held := range v.Objects() {
		entries = append(entries, held.Native.(entry))
	}
	if len(entries) == 0 {
		return e, false
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return b.time - a.time })
	e = entries[0]
	e.Unsure = e.Unsure || v.MayBeNull() || v.IsOpen()
	for _, other := range entries[1:] {
		e.Unsure = e.Unsure || other.Unsure || other.removed != e.removed
		for _, text := range other.Values() {
			if !other.removed && !slices.Contains(e.Values(), text) {
				e.Others, e.Unsure = append(slices.Clip(e.Others), text), true
			}
		}
	}
	return e, true
}

// lookup finds the setting in force, with its variables as they were written.
func (j *JVM) lookup(c *call, o *object, key string) (job.Setting, bool) {
	if e, found := j.stored(c, o, conf.Canonical(key)); found {
		return e.Setting, !e.removed
	}
	p, found := stateOf(o).base.Property(key)
	return job.FromProperty(p), found
}

// expanded replaces the variables in a text, as far as a configuration defines them.
func (j *JVM) expanded(c *call, o *object, text job.Text) job.Text {
	if !hasVariable(text) {
		return text
	}
	expanded, _ := j.snapshot(c, o).Conf().Expand(string(text)) // on failure it is left as written
	return job.Text(expanded)
}

func hasVariable(text job.Text) bool { return strings.Contains(string(text), "${") }

// snapshot is the job that a configuration describes at this point.
func (j *JVM) snapshot(c *call, o *object) *job.Job {
	state := stateOf(o)
	taken := &job.Job{
		Base: state.base.Clone(), Parsed: state.parsed, Partial: state.partial,
		Resources: state.resources, Unfollowed: state.unfollowed,
	}
	var entries []entry
	for _, slot := range state.used {
		if e, found := j.stored(c, o, j.keys[slot-1]); found && e.removed {
			taken.Base.Unset(e.Key)
		} else if found {
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.time - b.time })
	for _, e := range entries {
		taken.Settings = append(taken.Settings, e.Setting)
	}
	return taken
}

// restore makes the JobConf that a task of a job gets.
func (j *JVM) restore(c *call, from *job.Job, loader *link.Loader) *object {
	o := j.start(c, modelkit.Instance(c, jobConfClass, nil), nil, lineage{base: from.Base, partial: from.Partial, unfollowed: from.Unfollowed})
	c.Store(o, loaderSlot, c.LoaderValue(loader))
	for _, setting := range from.Settings {
		j.store(c, o, entry{Setting: setting})
	}
	return o
}
