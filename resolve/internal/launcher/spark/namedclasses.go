package spark

import (
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/internal/classnames"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// Spark and its connectors have hundreds of settings that name a class, and read most in code that is not followed.
// Such a setting is told by the shape of its key and its value.

var classKey = texts.LazyPattern(`(?i)(class|classname|impl|provider|drivername|codec|factory|handler|serializer)$`)

// loadOptionClasses loads the classes that the options of a data source name. A key that says "class" is sure to be read.
func (s *session) loadOptionClasses(c *call, a access) {
	given := options(s.settingsUnder(keyPrefix + strings.ToLower(a.format) + "."))
	maps.Copy(given, a.options)
	for _, key := range slices.Sorted(maps.Keys(given)) {
		load := func() { loadIfNamed(c, key, given[key]) }
		if strings.HasSuffix(strings.ToLower(key), "class") {
			c.Maybe(interp.Likely, load)
		} else {
			c.Guess(load)
		}
	}
}

// loadOtherNamedClasses covers the settings that have no rule of their own, and of which the job may not need all.
func (s *session) loadOtherNamedClasses(c *call) {
	for _, key := range slices.Sorted(maps.Keys(s.settings)) {
		if !namesClasses(key) && !texts.HasAnyPrefix(key, catalogPrefix, hadoopPrefix+"fs.", "fs.", "spark.history.", "spark.metrics.") {
			s.once(c, "named by "+key, func() value {
				c.Guess(func() { loadIfNamed(c, key, s.setting(key)) })
				return interp.Unknown
			})
		}
	}
}

func loadIfNamed(c *call, key, name string) {
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if !certain || !classKey().MatchString(key) || !texts.IsKnown(name) || !classnames.IsName(name) || strings.ContainsAny(name, ",:=") {
		return
	}
	c.Step("sets "+key, func() {
		if _, failure := jdkmodel.Load(c, loader, name); failure != nil {
			c.Fail(failure.Through(link.Dependent{Class: key, How: "names " + name}))
		}
	})
}
