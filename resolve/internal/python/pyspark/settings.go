package pyspark

import (
	"strings"

	"jarscan/resolve/internal/python"
	"jarscan/resolve/internal/texts"
)

// unstarted is the Native of a builder or a SparkConf. The values of its dict are models of [given].
type unstarted struct {
	*python.Dict
	isBuilder bool
}

// given is a setting's value, with the line that gave it.
type given struct {
	value value
	at    python.Frame
}

// newGiven makes a model that stays one where the sides of a test set the same value.
func newGiven(g given) *model {
	made := &model{Native: g}
	made.Join = func(other value) value {
		if same, isGiven := python.NativeOf[given](other); isGiven && same.value == g.value {
			return made
		}
		return nil
	}
	return made
}

const hadoopPrefix = "spark.hadoop."

func (l *library) configure(in *python.Dict, key, v value) {
	v = l.Each(v, func(v value) value {
		if _, isGiven := python.NativeOf[given](v); isGiven {
			return v
		}
		return newGiven(given{v, l.Here().Frame()})
	})
	l.withText(key, func(key string) { l.Put(in, key, v) })
}

// configureAll takes a dict, a list of pairs, or a SparkConf.
func (l *library) configureAll(in *python.Dict, from value) {
	l.Each(from, func(from value) value {
		if conf, isConf := python.NativeOf[unstarted](from); isConf {
			from = conf.Dict
		}
		l.EachEntry(from, func(key, v value) { l.configure(in, key, v) })
		return python.None
	})
}

// settingText spells a value as PySpark hands it to the JVM.
func settingText(v value) string {
	if _, isBool := v.(bool); isBool {
		return strings.ToLower(python.Text(v))
	}
	return python.Text(v)
}

// valueOf gives what a dict of settings holds under a key, or None.
func (l *library) valueOf(in *python.Dict, key value) value {
	return l.Each(l.Get(in, key), func(v value) value {
		if held, isGiven := python.NativeOf[given](v); isGiven {
			return held.value
		}
		return v
	})
}

// list gives the settings in a dict. One that only some runs set has an unresolved value.
func (l *library) list(in *python.Dict) (settings []Setting) {
	for _, e := range in.Entries() {
		s := Setting{python.Text(e.Key), texts.Unresolved, true, l.Here().Frame()}
		if held, isSure := python.NativeOf[given](e.Value); isSure {
			s.Value, s.IsUndecided, s.Frame = settingText(held.value), false, held.at
		}
		settings = append(settings, s)
	}
	return settings
}

// get reads a setting that is in force. Spark has defaults of its own for those of its families.
func (l *library) get(own *python.Dict, a args) value {
	key, isText := a.Get(0, "key").(string)
	return l.Each(l.valueOf(own, key), func(v value) value {
		switch otherwise := a.All(); {
		case !isText || !texts.IsKnown(key):
			return python.Unknown
		case v != python.None:
			return settingText(v)
		case l.spark.Setting(key) != "":
			return l.spark.Setting(key)
		case len(otherwise) == 2 && !texts.HasAnyPrefix(key, "spark.sql.", "spark.app.id", "spark.app.name", "spark.master", "spark.driver.",
			"spark.executor.", "spark.submit.", "spark.yarn.", "spark.kubernetes.", "spark.databricks.", hadoopPrefix):
			return otherwise[1]
		}
		l.MayThrow()
		return python.Unknown
	})
}

// checkSetting notes one that defines a catalog whose name is computed.
func (l *library) checkSetting(s Setting) {
	if name, isCatalog := strings.CutPrefix(s.Key, "spark.sql.catalog."); isCatalog && !strings.Contains(name, ".") && !texts.IsKnown(name) {
		l.computed("catalog")
	}
}

// set changes a setting of the running session.
func (l *library) set(prefix string, key, v value) {
	l.eachText(key, func(key string) value {
		l.configure(l.settings, prefix+key, v)
		return l.Each(v, func(v value) value {
			s := Setting{Key: prefix + key, Value: settingText(v), Frame: l.Here().Frame()}
			l.checkSetting(s)
			l.request(s)
			return python.None
		})
	})
}

func (l *library) newConf() *model {
	held := l.NewDict()
	conf := &model{Native: unstarted{Dict: held}}
	conf.Method = func(name string, a args) value {
		switch name {
		case "set":
			l.configure(held, a.Get(0, "key"), a.Get(1, "value"))
		case "setIfMissing":
			if key := python.Text(a.Get(0, "key")); l.Get(held, key) == python.None && l.spark.Setting(key) == "" {
				l.configure(held, key, a.Get(1, "value"))
			}
		case "setMaster":
			l.configure(held, "spark.master", a.Get(0, "value"))
		case "setAll":
			l.configureAll(held, a.Get(0, "pairs"))
		case "get":
			return l.get(held, a)
		case "setAppName", "setSparkHome", "setExecutorEnv":
		default:
			return python.Unknown
		}
		return conf
	}
	return conf
}

// runningConf is the session's RuntimeConfig, or Hadoop's Configuration.
func (l *library) runningConf(prefix string) *model {
	return &model{Method: func(name string, a args) value {
		switch {
		case name == "addResource":
			l.set(prefix, python.Unknown, python.Unknown)
		case strings.HasPrefix(name, "set"):
			l.set(prefix, a.Get(0, "key"), a.Get(1, "value"))
		case name == "get" && prefix == "":
			return l.get(l.settings, a)
		}
		return python.Unknown
	}}
}
