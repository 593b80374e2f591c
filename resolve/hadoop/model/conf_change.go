package model

import (
	"cmp"
	"slices"

	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

// slot numbers the keys, alike for all of the JVM's configurations.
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

func (j *JVM) remove(c *call, o *object, key string) {
	j.store(c, o, entry{Setting: job.Setting{Key: key}, removed: true})
}

// clear removes every setting, the defaults too.
func (j *JVM) clear(c *call, o *object) {
	state := stateOf(o)
	state.base = conf.New()
	for _, slot := range state.used {
		j.remove(c, o, j.keys[slot-1])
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
		setting.Key, setting.Origin = key, engine.CallSite(c)
		j.store(c, o, entry{Setting: setting})
		return interp.Unknown
	})
}

// stray notes a key that was set on a configuration which was lost from sight.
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
	_, typed := modelkit.ArgOfType(c, classType, "I", "J", "Z")
	j.change(c, target, key, func(job.Setting) job.Setting {
		return job.Setting{Value: values[0], Others: values[1:], Unsure: len(values) > 1, Typed: typed}
	})
}

// add appends to a list. Where branches differ, the list gets the items of all of them.
func (j *JVM) add(c *call, target value, key, separator string, items ...job.Text) {
	j.change(c, target, key, func(old job.Setting) job.Setting {
		list := slices.MaxFunc(old.Values(), func(a, b job.Text) int { return cmp.Compare(len(a), len(b)) })
		all := slices.CompactFunc(append(list.Split(separator), items...), func(a, b job.Text) bool {
			_, isListed := a.Pattern() // it stands for all rounds of its loop
			return isListed && a == b
		})
		return job.Setting{Value: join(all, separator), Unsure: old.Unsure}
	})
}

// include adds an item to a comma-separated list that lacks it.
func (j *JVM) include(c *call, target value, key string, item job.Text) {
	onConfs(c, target, func(o *object) {
		if old, _ := j.lookup(c, o, key); old.Unsure || !slices.Contains(old.Value.Split(","), item) {
			j.add(c, o.Value(), key, ",", item)
		}
	})
}
