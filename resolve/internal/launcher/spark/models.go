package spark

import (
	"cmp"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/spark/connector"
)

type (
	call  = interp.Call
	value = interp.Value
)

// observe makes a model that tells the session of a call, and otherwise leaves it opaque.
func (a *application) observe(tell func(*session, *call)) interp.Model {
	return func(c *call) value {
		s := a.sessionOf(c)
		tell(s, c)
		return s.anyCall(c)
	}
}

// sparkClasses spells the classes of one of Spark's packages for [interp.Models.Add].
func sparkClasses(pkg, classes string) string {
	return sparkPackage + pkg + strings.Join(strings.Fields(classes), " "+sparkPackage+pkg) + " "
}

var contexts = sparkClasses("", "SparkContext api/java/JavaSparkContext")

func (a *application) models() interp.Models {
	m := interp.Models{"*": func(c *call) value { return a.sessionOf(c).anyCall(c) }}
	sparkConf := sparkClasses("", "SparkConf")
	configurations := sparkConf + sparkClasses("sql/", "RuntimeConfig")
	setMaster := a.observe(func(s *session, c *call) { s.set(c, masterKey, textOf(c.Arg(1))) })
	// Spark 4 has moved the builder's methods to a superclass.
	builders := sparkClasses("sql/", "SparkSession$Builder SparkSessionBuilder")
	m.Add(contexts+sparkClasses("streaming/", "StreamingContext api/java/JavaStreamingContext"), "<init>", a.observe((*session).newContext))
	m.Add(sparkClasses("", "SparkContext SparkContext$"), "getOrCreate", a.observe((*session).startContext))
	m.Add(builders, "getOrCreate", a.observe((*session).startSession))
	m.Add(builders, "master", setMaster)
	m.Add(builders, "enableHiveSupport", a.observe(func(s *session, c *call) { s.set(c, hiveKey, "hive") }))
	m.Add(builders, "config", a.observe(setUnder("")))
	m.Add(sparkConf, "setMaster", setMaster)
	m.Add(configurations, "set setAll setIfMissing", a.observe(setUnder("")))
	m.Add(configurations, "get getOption getBoolean contains", func(c *call) value { return a.sessionOf(c).get(c) })
	m.Add(sparkConf, "setJars", a.observe(func(s *session, _ *call) { s.markUnsure(jarsKey) }))
	m.Add(contexts, "addJar", a.observe(func(s *session, c *call) { s.addJar(textOf(c.Arg(1))) }))
	m.Add(sparkConf, "setExecutorEnv", a.observe(setUnder(executorEnvPrefix)))
	m.Add(contexts+sparkClasses("", "package package$ sql/SparkSession"), "version SPARK_VERSION", func(c *call) value {
		return stringOf(c, cmp.Or(a.version, unresolved))
	})
	a.addHadoopModels(m)
	a.addFileSystemModels(m)
	a.addEntryModels(m)
	a.addSQLModels(m)
	a.addReaderModels(m)
	a.noteUnknownTexts(m)
	connector.AddModels(m)
	a.addTaskModels(m)
	return m
}
