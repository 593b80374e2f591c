package confmodel

import (
	"cmp"
	"slices"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/modelkit"
)

// slot numbers the keys, alike for all of the JVM's configurations.
func (cs *Configurations) slot(key string) int {
	if cs.slots[key] == 0 {
		cs.keys = append(cs.keys, key)
		cs.slots[key] = len(cs.keys)
	}
	return cs.slots[key]
}

func (cs *Configurations) store(c *call, o *object, e entry) {
	e.Key = conf.Canonical(e.Key)
	state := stateOf(o)
	slot := cs.slot(e.Key)
	if !slices.Contains(state.used, slot) {
		state.used = append(state.used, slot)
		c.Reserve(o, slot, interp.Null)
	}
	cs.clock++
	e.time = cs.clock
	c.Store(o, slot, c.NewObject(c.VM().JDK(names.Object), e).Value())
	for _, made := range state.copies {
		if modelkit.ShouldRecord(c) && !e.removed {
			made.late = append(made.late, e.Setting)
		}
	}
}

// Put makes a setting on one configuration.
func (cs *Configurations) Put(c *call, o *object, setting job.Setting) {
	cs.store(c, o, entry{Setting: setting})
}

func (cs *Configurations) remove(c *call, o *object, key string) {
	cs.store(c, o, entry{Setting: job.Setting{Key: key}, removed: true})
}

// clear removes every setting, the defaults too.
func (cs *Configurations) clear(c *call, o *object) {
	state := stateOf(o)
	state.base = conf.New()
	for _, slot := range state.used {
		cs.remove(c, o, cs.keys[slot-1])
	}
}

// Change sets a key on whatever target stands for, to what update makes of the setting in force.
func (cs *Configurations) Change(c *call, target value, key string, update func(old job.Setting) job.Setting) {
	Each(c, target, func(o *object) value {
		if o == nil {
			if modelkit.ShouldRecord(c) {
				cs.lostKeys[conf.Canonical(key)] = true
			}
			return interp.Unknown
		}
		old, _ := cs.Lookup(c, o, key)
		setting := update(old)
		setting.Key = key
		setting.Origin = engine.CallSite(c)
		cs.Put(c, o, setting)
		return interp.Unknown
	})
}

// Set gives a key one of some values.
func (cs *Configurations) Set(c *call, target value, key string, values ...job.Text) {
	_, typed := modelkit.ArgOfType(c, names.ClassType, "I", "J", "Z")
	cs.Change(c, target, key, func(job.Setting) job.Setting {
		return job.Setting{Value: values[0], Others: values[1:], Unsure: len(values) > 1, Typed: typed}
	})
}

// Append appends to a list. Where branches differ, the list gets the items of all of them.
func (cs *Configurations) Append(c *call, target value, key, separator string, items ...job.Text) {
	cs.Change(c, target, key, func(old job.Setting) job.Setting {
		list := slices.MaxFunc(old.Values(), func(a, b job.Text) int { return cmp.Compare(len(a), len(b)) })
		all := slices.CompactFunc(append(list.Split(separator), items...), func(a, b job.Text) bool {
			_, isListed := a.Pattern() // it stands for all rounds of its loop
			return isListed && a == b
		})
		return job.Setting{Value: textmodel.Join(all, separator), Unsure: old.Unsure}
	})
}

// Include adds an item to a comma-separated list that lacks it.
func (cs *Configurations) Include(c *call, target value, key string, item job.Text) {
	EachKnown(c, target, func(o *object) {
		if old, _ := cs.Lookup(c, o, key); old.Unsure || !slices.Contains(old.Value.Split(","), item) {
			cs.Append(c, o.Value(), key, ",", item)
		}
	})
}

// WasSet reports whether the JVM may have set a key, on any of its configurations.
func (cs *Configurations) WasSet(key string) bool {
	_, hasSlot := cs.slots[key]
	return hasSlot || cs.lostKeys[key]
}
