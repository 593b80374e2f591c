package model

import (
	"slices"
	"strings"

	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/models/scalamodel"
	"jarscan/resolve/internal/texts"
)

// addConfigurations models the methods that make and change a Configuration.
func (j *JVM) addConfigurations(m interp.Models) {
	m.Add(configurationClass+" "+jobConfClass, "<init>", j.construct)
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
	m.Add(configurationClass, "setTimeDuration setStorageSize setSocketAddr", j.keyed(func(c *call, key string) { j.set(c, c.Arg(0), key, j.newHole()) }))
	m.Add(configurationClass, "unset", j.keyed(func(c *call, key string) {
		onConfs(c, c.Arg(0), func(o *object) { j.remove(c, o, key) })
	}))
	m.Add(configurationClass, "clear", modelkit.Void(func(c *call) { onConfs(c, c.Arg(0), func(o *object) { j.clear(c, o) }) }))
	m.Add(configurationClass, "readFields", modelkit.Void(func(c *call) { j.unfollowed(c, c.Arg(0), true) }))
	m.Add(configurationClass, "setQuietMode", modelkit.Returns(interp.Unknown))
	m.Add(configurationClass, "setClassLoader", modelkit.Void(func(c *call) {
		onConfs(c, c.Arg(0), func(o *object) { c.Store(o, loaderSlot, c.Arg(1)) })
	}))
}

// keyed models a method whose first argument is a key.
func (j *JVM) keyed(model func(c *call, key string)) interp.Model {
	return func(c *call) value {
		if key, known := c.Arg(1).Text(); known {
			model(c, key)
		} else {
			j.unfollowed(c, c.Arg(0), mayBeHadoops(j.textOf(c, 1)))
		}
		return interp.Unknown
	}
}

// mayBeHadoops reports whether a key, which may be known only in part, may be one that wires a job.
func mayBeHadoops(key job.Text) bool {
	start := append(key.Parts(), job.Part{})[0].Literal
	return slices.ContainsFunc([]string{"mapred", "tmp", "io.", "fs.", "yarn."}, func(family string) bool {
		return strings.HasPrefix(start, family) || !key.Known() && strings.HasPrefix(family, start)
	})
}

// construct models the constructors of Configuration, JobConf and their subclasses.
func (j *JVM) construct(c *call) value {
	o := c.Arg(0).Object()
	if o == nil {
		return interp.Unknown
	}
	if source, isCopy := modelkit.ArgOfType(c, configurationType); isCopy {
		j.copyInto(c, o, source)
	} else if defaults, given := modelkit.ArgOfType(c, "Z"); given && defaults == interp.Bool(false) {
		j.start(c, o, nil, lineage{base: conf.New()})
	} else {
		j.start(c, o, nil, lineage{base: j.Site})
	}
	if class, given := modelkit.ArgOfType(c, classType); given {
		j.setJarByClass(c, o.Value(), class)
	}
	if _, given := modelkit.ArgOfType(c, stringType, pathType); given {
		j.failIfMalformed(c, j.textOf(c, 1), j.addFile(o, j.textOf(c, 1)))
	}
	return interp.Unknown
}

// unfollowed notes a call that may make settings. With anything set, they may be of any kind.
func (j *JVM) unfollowed(c *call, target value, anything bool) {
	for _, candidate := range target.Objects() {
		onConfs(c, candidate.Value(), func(o *object) {
			if counts(c) {
				state, at := stateOf(o), engine.CallSite(c)
				at.Action = "calls " + c.Method.String()
				state.unfollowed, state.partial = append(slices.Clip(state.unfollowed), at), state.partial || anything
			}
		})
	}
}

// unmodelled serves the rest of the platform. The tables hold every setter of Hadoop's own that
// names a class or a jar; those of other libraries may set anything.
func (j *JVM) unmodelled(c *call) value {
	name := c.Method.Name
	if texts.HasAnyPrefix(name, "set", "add", "init", "configure", "merge") && name != "setConf" {
		for _, arg := range c.Args {
			j.unfollowed(c, arg, !IsHadoops(c.Method.Class.Name))
		}
	}
	return scalamodel.CallOpaque(c)
}
