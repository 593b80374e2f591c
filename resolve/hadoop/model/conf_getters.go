package model

import (
	"regexp"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
)

// addGetters models the methods that read a Configuration.
func (j *JVM) addGetters(m interp.Models) {
	m.Add(configurationClass, `get getRaw getTrimmed getInt getInts getLong getLongBytes getFloat getDouble getBoolean getEnum getPattern
		getPassword getTimeDuration getStrings getTrimmedStrings getStringCollection getTrimmedStringCollection`, j.getByKey)
	m.Add(configurationClass, "getValByRegex", j.getMatching)
	m.Add(configurationClass, "getPropsWithPrefix", j.getPrefixed)
	m.Add(configurationClass, "iterator", j.iterate)
	m.Add(hadoop+"mapreduce/JobContext "+hadoop+"mapreduce/task/JobContextImpl "+hadoop+"mapred/JobContext "+hadoop+"mapred/TaskAttemptContext",
		"getConfiguration getJobConf", j.getConfiguration)
}

// getByKey models a getter that takes a key, and perhaps a default.
func (j *JVM) getByKey(c *call) value {
	key, known := c.Arg(1).Text()
	if !known {
		return interp.Unknown
	}
	return j.get(c, c.Arg(0), key, j.defaultOf(c))
}

// defaultOf is what the running getter gives for a key that is not set.
func (j *JVM) defaultOf(c *call) value {
	given, _ := c.Arg(2).Text()
	switch name := c.Method.Name; {
	case name == "getTimeDuration" && (c.ArgType(2) == stringType || len(c.Args) > 4):
		return interp.Unknown // it has yet to be converted
	case name == "get" && hasVariable(job.Text(given)):
		return eachConf(c, c.Arg(0), func(o *object) value { return j.read(c, o, job.Text(given), interp.Unknown) })
	case len(c.Args) > 2:
		return c.Arg(2)
	case strings.HasSuffix(name, "Collection"):
		return jdkmodel.NewList(c)
	case name == "getTrimmedStrings":
		return jdkmodel.Strings(c, nil)
	case name == "getInts":
		return c.Array(c.VM().JDK("[I"))
	default:
		return interp.Null
	}
}

// get reads a key as the type that the running method returns.
func (j *JVM) get(c *call, target value, key string, fallback value) value {
	return eachConf(c, target, func(o *object) value {
		if o == nil || j.strays[conf.Canonical(key)] {
			return interp.Unknown
		}
		switch setting, found := j.lookup(c, o, key); {
		case !found:
			return j.unset(c, stateOf(o), key, fallback)
		case setting.Unsure:
			return j.readEach(c, o, setting, fallback)
		default:
			return j.read(c, o, setting.Value, fallback)
		}
	})
}

// readEach gives whatever the driver's branches may have left under a key of its own, or its
// fallback. Hadoop's keys are left out, since their lists merge what the branches add.
func (j *JVM) readEach(c *call, o *object, setting job.Setting, fallback value) value {
	state := stateOf(o)
	if state.partial || state.open || mayBeHadoops(job.Text(setting.Key)) {
		return interp.Unknown
	}
	choices := stringOf(c, setting.Value)
	for _, other := range setting.Others {
		choices = c.Join(choices, stringOf(c, other))
	}
	if p, found := state.base.Property(setting.Key); found {
		choices = c.Join(choices, c.String(p.Value))
	}
	return c.Join(fallback, c.Each(choices, func(choice *object) value {
		if choice == nil {
			return interp.Unknown
		}
		return j.read(c, o, j.text(choice.Value()), fallback)
	}))
}

// unset is the value of a key that nothing was seen to set.
func (j *JVM) unset(c *call, state *configuration, key string, fallback value) value {
	// A call of Hadoop's own that was not followed sets none but Hadoop's keys.
	mayBeSet := state.partial || state.open || len(state.unfollowed) > 0 && mayBeHadoops(job.Text(key))
	byFramework := j.running != nil && isSetByFramework(key)
	switch {
	case (mayBeSet || byFramework) && c.Method.Name == "getBoolean", mayBeSet && !byFramework && fallback.IsNull():
		return fallback.Uncertain() // a feature that nothing is seen to turn on is only a possibility
	case mayBeSet || byFramework:
		return interp.Unknown
	case j.Complete && len(state.unfollowed) == 0 && c.Method.Name != "getPassword": // which asks credential stores too
		return fallback
	default:
		return fallback.Uncertain()
	}
}

// read expands a value's variables, and converts it.
func (j *JVM) read(c *call, o *object, text job.Text, fallback value) value {
	if c.Method.Name != "getRaw" && hasVariable(text) {
		if o == nil {
			return interp.NonNull
		}
		if text = j.expanded(c, o, text); hasVariable(text) {
			return interp.NonNull // the real JVM has more system properties
		}
	}
	if _, result := classfile.SplitMethod(c.Method.Descriptor, nil); result == classType && text.Known() {
		return classByName(c, o.Value(), strings.TrimSpace(string(text)))
	}
	return convert(c, text, fallback)
}

// getMatching gives the settings whose keys match a regular expression.
func (j *JVM) getMatching(c *call) value {
	expression, known := c.Arg(1).Text()
	pattern, err := regexp.Compile(expression)
	if !known || err != nil {
		return interp.NonNull
	}
	return j.selected(c, func(p conf.Property) (string, bool) { return p.Key, pattern.MatchString(p.Key) })
}

// getPrefixed gives the settings whose keys have a prefix, by the rest of the key.
func (j *JVM) getPrefixed(c *call) value {
	prefix, known := c.Arg(1).Text()
	if !known {
		return interp.NonNull
	}
	return j.selected(c, func(p conf.Property) (string, bool) { return strings.CutPrefix(p.Key, prefix) })
}

// iterate leaves out Hadoop's thousand defaults: a driver that goes through its settings looks for its own.
func (j *JVM) iterate(c *call) value {
	all := j.selected(c, func(p conf.Property) (string, bool) { return p.Key, !strings.HasSuffix(p.Origin.File, "-default.xml") })
	return c.CallMethod(c.CallMethod(all.Uncertain(), "entrySet", "()Ljava/util/Set;"), "iterator", "()Ljava/util/Iterator;").NotNull()
}

// selected is a map of the receiver's settings that pick accepts, under the names that it gives them.
func (j *JVM) selected(c *call, pick func(conf.Property) (name string, picked bool)) value {
	state, followed := interp.NativeOf[*configuration](c.Arg(0))
	if !followed || state.partial {
		return interp.NonNull
	}
	held := j.snapshot(c, c.Arg(0).Object())
	var entries []value
	for _, p := range held.Conf().Properties() {
		name, picked := pick(p)
		if !picked {
			continue
		}
		setting, _ := held.Lookup(p.Key)
		if setting.Unsure {
			return interp.NonNull
		}
		entries = append(entries, c.String(name), stringOf(c, setting.Value))
	}
	if j.Complete && j.running == nil && !state.open && len(state.unfollowed) == 0 {
		return jdkmodel.NewMap(c, entries...)
	}
	return jdkmodel.NewMap(c, entries...).Uncertain() // the framework and the cluster may set more
}

// isSetByFramework tells the keys that a task may find set, though its driver did not set them.
func isSetByFramework(key string) bool {
	family, _, _ := strings.Cut(conf.Canonical(key), ".")
	return family == "mapreduce" || family == "mapred" || family == "yarn"
}

func (j *JVM) getConfiguration(c *call) value {
	return eachConf(c, modelkit.LastArg(c), func(o *object) value {
		if o == nil && j.running != nil {
			o = j.taskConf(c)
		}
		if o == nil {
			return interp.NonNull
		}
		return o.Value()
	})
}
