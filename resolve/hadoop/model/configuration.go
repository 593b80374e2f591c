package model

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/interp"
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
	unfollowed []resolve.Step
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
func (j *JVM) copyInto(c *call, o *object, source value) *object {
	var known *object
	if only := source.Object(); only != nil {
		eachConf(c, only.Value(), func(o *object) value { known = o; return interp.Unknown })
	}
	return j.start(c, o, known, lineage{base: j.Site, partial: !source.IsNull()})
}

func (j *JVM) newConf(c *call, class string) *object {
	return j.start(c, instance(c, class, nil), nil, lineage{base: j.Site})
}

func (j *JVM) slot(key string) int {
	if j.slots[key] == 0 {
		if j.slots == nil {
			j.slots = map[string]int{}
		}
		j.keys = append(j.keys, key)
		j.slots[key] = len(j.keys)
	}
	return j.slots[key]
}

// store makes a setting on one configuration.
func (j *JVM) store(c *call, o *object, e entry) {
	e.Key = conf.Canonical(e.Key)
	state, slot := stateOf(o), j.slot(e.Key)
	if !slices.Contains(state.used, slot) {
		state.used = append(state.used, slot)
		c.Reserve(o, slot, interp.Null)
	}
	j.clock++
	e.time = j.clock
	c.Store(o, slot, c.NewObject(c.VM().JDK(objectClass), e).Value())
	for _, made := range state.copies {
		if counts(c) && !e.removed {
			made.late = append(made.late, e.Setting)
		}
	}
}

// change sets a key on whatever target stands for, to what update makes of the setting in force.
func (j *JVM) change(c *call, target value, key string, update func(old job.Setting) job.Setting) {
	eachConf(c, target, func(o *object) value {
		if o == nil {
			j.stray(c, key)
			return interp.Unknown
		}
		old, _ := j.lookup(c, o, key)
		setting := update(old)
		setting.Key, setting.Origin = key, here(c)
		j.store(c, o, entry{Setting: setting})
		return interp.Unknown
	})
}

func (j *JVM) stray(c *call, key string) {
	if counts(c) {
		if j.strays == nil {
			j.strays = map[string]bool{}
		}
		j.strays[conf.Canonical(key)] = true
	}
}

// set gives a key one of some values.
func (j *JVM) set(c *call, target value, key string, values ...job.Text) {
	_, typed := argumentOf(c, classType, "I", "J", "Z")
	j.change(c, target, key, func(job.Setting) job.Setting {
		return job.Setting{Value: values[0], Others: values[1:], Unsure: len(values) > 1, Typed: typed}
	})
}

// add appends to a list. Where branches differ, the list gets the items of all of them.
func (j *JVM) add(c *call, target value, key, separator string, items ...job.Text) {
	j.change(c, target, key, func(old job.Setting) job.Setting {
		list := slices.MaxFunc(old.Values(), func(a, b job.Text) int { return cmp.Compare(len(a), len(b)) })
		return job.Setting{Value: join(append(list.Split(separator), items...), separator), Unsure: old.Unsure}
	})
}

func join(items []job.Text, separator string) job.Text {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return job.Text(strings.Join(words, separator))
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
	slices.SortFunc(entries, func(a, b entry) int { return b.time - a.time })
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
	slices.SortFunc(entries, func(a, b entry) int { return a.time - b.time })
	for _, e := range entries {
		taken.Settings = append(taken.Settings, e.Setting)
	}
	return taken
}

// restore makes the JobConf that a task of a job gets.
func (j *JVM) restore(c *call, from *job.Job, loader *link.Loader) *object {
	o := j.start(c, instance(c, jobConfClass, nil), nil, lineage{base: from.Base, partial: from.Partial})
	c.Store(o, loaderSlot, c.LoaderValue(loader))
	for _, setting := range from.Settings {
		j.store(c, o, entry{Setting: setting})
	}
	return o
}

func (j *JVM) addConfigurations(m interp.Models) {
	m.Add(configurationClass+" "+jobConfClass, "<init>", j.construct)
	m.Add(configurationClass, "addResource", func(c *call) value {
		return eachConf(c, c.Arg(0), func(o *object) value {
			if o != nil {
				j.addResource(c, o)
			}
			return interp.Unknown
		})
	})
	m.Add(configurationClass, "set setInt setLong setFloat setDouble setBoolean setEnum setClass setPattern",
		j.keyed(func(c *call, key string) { j.set(c, c.Arg(0), key, j.textsOf(c, 2)...) }))
	m.Add(configurationClass, "setStrings", j.keyed(func(c *call, key string) { j.set(c, c.Arg(0), key, j.listOf(c, c.Arg(2))) }))
	m.Add(configurationClass, "setIfUnset setBooleanIfUnset", j.keyed(func(c *call, key string) {
		j.change(c, c.Arg(0), key, func(old job.Setting) job.Setting {
			if old.Key != "" {
				return old
			}
			return job.Setting{Value: j.textOf(c, 2)}
		})
	}))
	m.Add(configurationClass, "unset", j.keyed(func(c *call, key string) {
		eachConf(c, c.Arg(0), func(o *object) value {
			if o != nil {
				j.store(c, o, entry{Setting: job.Setting{Key: key}, removed: true})
			}
			return interp.Unknown
		})
	}))
	m.Add(configurationClass, "setClassLoader", func(c *call) value {
		return eachConf(c, c.Arg(0), func(o *object) value {
			if o != nil {
				c.Store(o, loaderSlot, c.Arg(1))
			}
			return interp.Unknown
		})
	})
}

// keyed models a method whose first argument is a key.
func (j *JVM) keyed(model func(c *call, key string)) interp.Model {
	return func(c *call) value {
		if key, known := c.Arg(1).Text(); known {
			model(c, key)
		} else {
			j.unfollowed(c, c.Arg(0), true)
		}
		return interp.Unknown
	}
}

// construct models the constructors of Configuration, JobConf and their subclasses.
func (j *JVM) construct(c *call) value {
	o := c.Arg(0).Object()
	if o == nil {
		return interp.Unknown
	}
	if source, isCopy := argumentOf(c, configurationType); isCopy {
		j.copyInto(c, o, source)
	} else if defaults, given := argumentOf(c, "Z"); given && defaults == interp.Bool(false) {
		j.start(c, o, nil, lineage{base: conf.New()})
	} else {
		j.start(c, o, nil, lineage{base: j.Site})
	}
	if class, given := argumentOf(c, classType); given {
		j.setJarByClass(c, o.Value(), class)
	}
	if _, given := argumentOf(c, stringType, pathType); given {
		j.addFile(o, j.textOf(c, 1))
	}
	return interp.Unknown
}

func (j *JVM) addResource(c *call, o *object) {
	state := stateOf(o)
	name, known := c.Arg(1).Text()
	loader, certain := interp.NativeOf[*link.Loader](c.Peek(o, loaderSlot))
	switch {
	case c.ArgType(1) == pathType:
		j.addFile(o, j.textOf(c, 1))
	case !known || !certain:
		state.partial = true
	default:
		// A name is looked up on the class path, and one that is not there is ignored.
		for _, at := range loader.Resources(name, c.VM().Java.Release) {
			data, readErr := at.Source.Read(name)
			properties, err := conf.Parse(at.Source.PathOf(name), data)
			state.extend(properties, readErr == nil && err == nil)
			return
		}
	}
}

func (j *JVM) addFile(o *object, path job.Text) {
	state := stateOf(o)
	state.resources = append(slices.Clip(state.resources), path)
	state.extend(j.Host.Resource(path))
}

func (state *configuration) extend(properties []conf.Property, known bool) {
	state.base, state.partial = state.base.Clone(), state.partial || !known
	state.base.Add(properties)
}

// unfollowed notes a call that may make settings. With any set, they may be of any kind.
func (j *JVM) unfollowed(c *call, target value, anything bool) {
	for _, candidate := range target.Objects() {
		eachConf(c, candidate.Value(), func(o *object) value {
			if o != nil && counts(c) {
				state, at := stateOf(o), here(c)
				at.Action = "calls " + c.Method.String()
				state.unfollowed, state.partial = append(slices.Clip(state.unfollowed), at), state.partial || anything
			}
			return interp.Unknown
		})
	}
}

// unmodelled serves the rest of the platform. The tables hold every setter of Hadoop's own that
// names a class or a jar; those of other libraries may set anything.
func (j *JVM) unmodelled(c *call) value {
	name := c.Method.Name
	if slices.ContainsFunc([]string{"set", "add", "init", "configure", "merge"}, func(verb string) bool { return strings.HasPrefix(name, verb) }) && name != "setConf" {
		for _, arg := range c.Args {
			j.unfollowed(c, arg, !IsHadoops(c.Method.Class.Name))
		}
	}
	return c.Proceed()
}
