package spark

import (
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/models/scalamodel"
	"jarscan/resolve/internal/texts"
)

const configPackage = sparkPackage + "internal/config/"

// A configEntry is the Native of a setting that a plug-in declares with Spark's ConfigBuilder, and of that builder.
type configEntry struct {
	key string
	// fallback is its value when it is not set.
	fallback value
}

func (a *application) addEntryModels(m interp.Models) {
	m.Add(configPackage+"ConfigBuilder", "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, configEntry{key: textOf(c.Arg(1))}) }))
	m.Add(sparkClasses("sql/internal/", "SQLConf SQLConf$"), "buildConf buildStaticConf", func(c *call) value {
		return modelkit.Instance(c, resultClass(c), configEntry{key: textOf(modelkit.LastArg(c))}).Value()
	})
	m.Add(sparkClasses("sql/internal/", "SQLConf"), "getConf", func(c *call) value { return a.sessionOf(c).getEntry(c) })
}

// buildEntry answers a call on a builder of settings. It runs none of the functions, which only check a value.
func buildEntry(c *call) (made value, isBuilder bool) {
	entry, isBuilder := interp.NativeOf[configEntry](c.Arg(0))
	switch {
	case !isBuilder:
		return interp.Unknown, false
	case c.Method.Name == "key":
		return stringOf(c, entry.key), true
	case c.Method.Name == "createWithDefault":
		entry.fallback = c.Arg(1)
	case c.Method.Name == "createOptional":
		entry.fallback = scalamodel.Option(c, interp.Null)
	}
	if !strings.HasPrefix(resultClass(c), configPackage) {
		return interp.Unknown, false
	}
	return modelkit.Instance(c, resultClass(c), entry).Value(), true
}

// getEntry reads a declared setting. The cluster may set more than is seen here, so the value is uncertain.
func (s *session) getEntry(c *call) value {
	entry, known := interp.NativeOf[configEntry](c.Arg(1))
	switch text := strings.ToLower(s.setting(entry.key)); {
	case !known || !texts.IsKnown(entry.key) || len(c.Args) > 2:
		return interp.Unknown
	case text == "":
		return entry.fallback.Uncertain()
	case text == "true" || text == "false":
		if _, isPlain := entry.fallback.Number(); isPlain {
			return interp.Bool(text == "true").Uncertain()
		}
	}
	return interp.NonNull
}
