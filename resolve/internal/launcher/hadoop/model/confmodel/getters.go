package confmodel

import (
	"regexp"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
)

// addGetters models the methods that read a Configuration.
func (cs *Configurations) addGetters(m interp.Models) {
	m.Add(names.Configuration, `get getRaw getTrimmed getInt getInts getLong getLongBytes getFloat getDouble getBoolean getEnum getPattern
		getPassword getTimeDuration getStrings getTrimmedStrings getStringCollection getTrimmedStringCollection`, cs.getByKey)
	m.Add(names.Configuration, "getValByRegex", cs.getMatching)
	m.Add(names.Configuration, "getPropsWithPrefix", cs.getPrefixed)
	m.Add(names.Configuration, "iterator", cs.iterate)
	m.Add(names.Hadoop+"mapreduce/JobContext "+names.Hadoop+"mapreduce/task/JobContextImpl "+names.Hadoop+"mapred/JobContext "+names.Hadoop+"mapred/TaskAttemptContext",
		"getConfiguration getJobConf", cs.GetConfiguration)
}

// getByKey models a getter that takes a key, and perhaps a default.
func (cs *Configurations) getByKey(c *call) value {
	key, known := c.Arg(1).Text()
	if !known {
		return interp.Unknown
	}
	return cs.Get(c, c.Arg(0), key, cs.defaultOf(c))
}

// defaultOf is what the running getter gives for a key that is not set.
func (cs *Configurations) defaultOf(c *call) value {
	given, _ := c.Arg(2).Text()
	switch name := c.Method.Name; {
	case name == "getTimeDuration" && (c.ArgType(2) == names.StringType || len(c.Args) > 4):
		return interp.Unknown // it has yet to be converted
	case name == "get" && hasVariable(job.Text(given)):
		return Each(c, c.Arg(0), func(o *object) value { return cs.read(c, o, job.Text(given), interp.Unknown) })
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

// Get reads a key as the type that the running method returns.
func (cs *Configurations) Get(c *interp.Call, target interp.Value, key string, fallback interp.Value) interp.Value {
	return Each(c, target, func(o *object) value {
		if o == nil || cs.lostKeys[conf.Canonical(key)] {
			return interp.Unknown
		}
		switch setting, found := cs.Lookup(c, o, key); {
		case !found:
			return cs.unset(c, stateOf(o), key, fallback)
		case setting.Unsure:
			return cs.readEach(c, o, setting, fallback)
		default:
			failIfNoNumber(c, setting)
			return cs.read(c, o, setting.Value, fallback)
		}
	})
}

// readEach gives whatever the driver's branches may have left under a key of its own, or its
// fallback. Hadoop's keys are left out, since their lists merge what the branches add.
func (cs *Configurations) readEach(c *call, o *object, setting job.Setting, fallback value) value {
	state := stateOf(o)
	if state.partial || state.unreadResource || mayBeHadoops(job.Text(setting.Key)) {
		return interp.Unknown
	}
	choices := textmodel.String(c, setting.Value)
	for _, other := range setting.Others {
		choices = c.Join(choices, textmodel.String(c, other))
	}
	if p, found := state.base.Property(setting.Key); found {
		choices = c.Join(choices, c.String(p.Value))
	}
	return c.Join(fallback, c.Each(choices, func(choice *object) value {
		if choice == nil {
			return interp.Unknown
		}
		return cs.read(c, o, cs.texts.Of(choice.Value()), fallback)
	}))
}

// unset is the value of a key that nothing was seen to set.
func (cs *Configurations) unset(c *call, state *configuration, key string, fallback value) value {
	// A call of Hadoop's own that was not followed sets none but Hadoop's keys.
	mayBeSet := state.partial || state.unreadResource || len(state.unfollowed) > 0 && mayBeHadoops(job.Text(key))
	isAllSeen := cs.Complete && len(state.unfollowed) == 0 && (cs.running == nil || !cs.running.IsChained())
	byFramework := cs.running != nil && isSetByFramework(key)
	switch {
	case (mayBeSet || byFramework) && c.Method.Name == "getBoolean", mayBeSet && !byFramework && fallback.IsNull():
		return fallback.Uncertain() // a feature that nothing is seen to turn on is only a possibility
	case mayBeSet || byFramework:
		return interp.Unknown
	case isAllSeen && c.Method.Name != "getPassword": // which asks credential stores too
		return fallback
	default:
		return fallback.Uncertain()
	}
}

// read expands a value's variables, and converts it.
func (cs *Configurations) read(c *call, o *object, text job.Text, fallback value) value {
	if c.Method.Name != "getRaw" && hasVariable(text) {
		if o == nil {
			return interp.NonNull
		}
		if text = cs.Expand(c, o, text); hasVariable(text) {
			return interp.NonNull // the real JVM has more system properties
		}
	}
	if _, result := classfile.SplitMethod(c.Method.Descriptor, nil); result == names.ClassType && text.Known() {
		return ClassByName(c, o.Value(), strings.TrimSpace(string(text)))
	}
	return convert(c, text, fallback)
}

// getMatching gives the settings whose keys match a regular expression.
func (cs *Configurations) getMatching(c *call) value {
	expression, known := c.Arg(1).Text()
	pattern, err := regexp.Compile(expression)
	if !known || err != nil {
		return interp.NonNull
	}
	return cs.selectSettings(c, func(p conf.Property) (string, bool) { return p.Key, pattern.MatchString(p.Key) })
}

// getPrefixed gives the settings whose keys have a prefix, by the rest of the key.
func (cs *Configurations) getPrefixed(c *call) value {
	prefix, known := c.Arg(1).Text()
	if !known {
		return interp.NonNull
	}
	return cs.selectSettings(c, func(p conf.Property) (string, bool) { return strings.CutPrefix(p.Key, prefix) })
}

// iterate leaves out Hadoop's thousand defaults: a driver that goes through its settings looks for its own.
func (cs *Configurations) iterate(c *call) value {
	all := cs.selectSettings(c, func(p conf.Property) (string, bool) { return p.Key, !strings.HasSuffix(p.Origin.File, "-default.xml") })
	return c.CallMethod(c.CallMethod(all.Uncertain(), "entrySet", "()Ljava/util/Set;"), "iterator", "()Ljava/util/Iterator;").NotNull()
}

// selectSettings is a map of the receiver's settings that pick accepts, under the names that it gives them.
func (cs *Configurations) selectSettings(c *call, pick func(conf.Property) (name string, picked bool)) value {
	state, followed := interp.NativeOf[*configuration](c.Arg(0))
	if !followed || state.partial {
		return interp.NonNull
	}
	held := cs.Snapshot(c, c.Arg(0).Object())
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
		entries = append(entries, c.String(name), textmodel.String(c, setting.Value))
	}
	if cs.Complete && cs.running == nil && !state.unreadResource && len(state.unfollowed) == 0 {
		return jdkmodel.NewMap(c, entries...)
	}
	return jdkmodel.NewMap(c, entries...).Uncertain() // the framework and the cluster may set more
}

// isSetByFramework tells the keys that a task may find set, though its driver did not set them.
func isSetByFramework(key string) bool {
	family, _, _ := strings.Cut(conf.Canonical(key), ".")
	return family == "mapreduce" || family == "mapred" || family == "yarn"
}

// GetConfiguration models a method that gives the configuration of its last argument.
func (cs *Configurations) GetConfiguration(c *interp.Call) interp.Value {
	return Each(c, modelkit.LastArg(c), func(o *object) value {
		if o == nil && cs.running != nil {
			o = cs.TaskConf(c)
		}
		if o == nil {
			return interp.NonNull
		}
		return o.Value()
	})
}
