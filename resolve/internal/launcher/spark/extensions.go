package spark

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const extensionsKey = "spark.sql.extensions"

// startSession does the loading that a new SparkSession does.
func (s *session) startSession(c *call) {
	s.startContext(c)
	s.once(c, extensionsKey, func() value {
		for _, name := range s.settings.list(extensionsKey) {
			if class, _ := jdkmodel.Load(c, c.StartLoader(), name); class != nil && texts.IsKnown(s.setting(extensionsKey)) {
				s.applyExtension(c, class)
			}
		}
		return interp.Unknown
	})
}

// applyExtension leaves out the failures that Spark only logs.
func (s *session) applyExtension(c *call, class *link.Class) {
	unlessLogged := func(thrown *link.Class) *link.Class {
		if thrown.Extends(link.NoClassDefFoundError) || thrown.Extends(link.ClassNotFoundException) {
			return nil
		}
		return thrown
	}
	c.EnterPlugin("makes Spark apply the extension "+class.String(), func() {
		c.Translating(unlessLogged, func() { connector.Use{Spark: s}.Extend(c, construct(c, class)) })
	})
}

// inject keeps the function with which an extension makes one of its parts.
func (s *session) inject(c *call) value {
	if c.IsExpected() {
		s.injected = append(s.injected, c.Arg(1))
	} else {
		c.Escape(c.Arg(1))
	}
	return interp.Unknown
}

// startAnalysis does what Spark does for a session's first query: it makes the extensions' parts, and applies them.
func (s *session) startAnalysis(c *call) {
	if s.isExecutor || c.InPlugin() {
		return
	}
	s.startSession(c)
	s.loadOtherNamedClasses(c)
	s.once(c, "analysis", func() value {
		s.loadForQueries(c)
		c.EnterPlugin("makes Spark use the parts of its extensions", func() {
			for _, maker := range s.injected {
				connector.Use{Spark: s}.UseInjected(c, maker)
			}
		})
		return interp.Unknown
	})
}
