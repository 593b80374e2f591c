package spark

import (
	"maps"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/scalamodel"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const (
	serializerKey     = "spark.serializer"
	shuffleManagerKey = "spark.shuffle.manager"
)

// A classSetting is a setting whose value names classes that Spark loads.
type classSetting struct {
	key string
	// everywhere is set if executors load them too.
	everywhere bool
	// optional is set if Spark only logs their absence, or loads them only for some queries.
	optional bool
	// queriesNeedFrom is the first major release in which an optional one must load for any query, or zero.
	queriesNeedFrom int
	// enteredLater is set if their code runs only where a job is seen to use them.
	enteredLater bool
	// needsKryo is set if only the Kryo serializer reads the setting.
	needsKryo bool
	// hasAliases is set if a name without a package is one of Spark's own.
	hasAliases bool
}

var classSettings = []classSetting{
	{key: serializerKey, everywhere: true},
	{key: shuffleManagerKey, everywhere: true, hasAliases: true},
	{key: "spark.io.compression.codec", everywhere: true, hasAliases: true},
	{key: "spark.kryo.registrator", everywhere: true, needsKryo: true},
	{key: "spark.kryo.classesToRegister", everywhere: true, needsKryo: true},
	{key: "spark.plugins", everywhere: true},
	{key: "spark.extraListeners"},
	{key: extensionsKey, optional: true, enteredLater: true},
	{key: "spark.sql.queryExecutionListeners", optional: true, queriesNeedFrom: 2},
	{key: "spark.sql.streaming.streamingQueryListeners", optional: true},
	{key: "spark.sql.sources.commitProtocolClass", optional: true, queriesNeedFrom: 4, enteredLater: true},
	{key: "spark.sql.parquet.output.committer.class", optional: true, queriesNeedFrom: 4, enteredLater: true},
}

func namesClasses(key string) bool {
	return isCatalog(key) || slices.ContainsFunc(classSettings, func(known classSetting) bool { return known.key == key })
}

// startContext does the loading that a new SparkContext does.
func (s *session) startContext(c *call) {
	if s.started {
		return
	}
	s.started = !c.IsSpeculative()
	if buffer := c.VM().JDK("sun/nio/ch/DirectBuffer"); buffer != nil && isSpark3OrLater(c) && !c.VM().Exported("sun/nio/ch") {
		failure := buffer.Failure(link.IllegalAccess, link.IllegalAccessError,
			"Spark's StorageUtils uses it, and only spark-submit, from 3.3, opens the JDK's packages for it")
		failure.Java = 11
		c.Fail(failure)
	}
	if s.needsUser {
		registry.CurrentUser(c)
	}
	s.loadNamedClasses(c, driverName)
	if s.settings.isTrue("spark.eventLog.enabled") {
		c.Step("makes Spark open spark.eventLog.dir", func() { s.openPath(c, s.setting("spark.eventLog.dir")) })
	}
}

// loadForQueries does the loading that a session's first query does.
func (s *session) loadForQueries(c *call) {
	for _, known := range classSettings {
		if known.queriesNeedFrom > 0 && jarscan.VersionAtLeast(s.version, known.queriesNeedFrom) && texts.IsKnown(s.setting(known.key)) {
			for _, name := range s.settings.list(known.key) {
				s.loadNamed(c, known, name)
			}
		}
	}
}

// isDriverSink picks the settings that name a class to which the driver sends its metrics.
func isDriverSink(key string) bool {
	return texts.HasAnyPrefix(key, "spark.metrics.conf.*.sink.", "spark.metrics.conf.driver.sink.") && strings.HasSuffix(key, ".class")
}

// isSpark3OrLater goes by a class that came with it.
func isSpark3OrLater(c *call) bool {
	return len(c.StartLoader().Copies(sparkPackage+"api/plugin/SparkPlugin", c.VM().Java.Release)) > 0
}

func (s *session) loadNamedClasses(c *call, process string) {
	all := slices.Clone(classSettings)
	for _, key := range slices.Sorted(maps.Keys(s.settings)) {
		if isCatalog(key) {
			all = append(all, classSetting{key: key, optional: true, enteredLater: true})
		} else if isDriverSink(key) {
			all = append(all, classSetting{key: key})
		}
	}
	usesKryo := strings.Contains(s.settings.get(serializerKey), "Kryo")
	for _, known := range all {
		if process == executorName && !known.everywhere || known.key == "spark.plugins" && !isSpark3OrLater(c) {
			continue
		}
		for _, name := range s.settings.list(known.key) {
			load := func() {
				if process == executorName && precedesUserLoader(c, known.key) {
					defer c.SetContextLoader(c.ContextLoader())
					c.SetContextLoader(c.LoaderValue(c.StartLoader().Parent))
				}
				s.loadNamed(c, known, name)
			}
			switch {
			case known.hasAliases && !strings.Contains(name, "."):
			case known.optional, known.needsKryo && !usesKryo, slices.Contains(s.unsure, known.key):
				c.Guess(load)
			default:
				load()
			}
		}
	}
}

// precedesUserLoader picks what an executor makes before it can see --jars. Spark 4 makes the shuffle
// manager later; a class that came with that change tells.
func precedesUserLoader(c *call, key string) bool {
	return key == serializerKey ||
		key == shuffleManagerKey && len(c.StartLoader().Copies(sparkPackage+"shuffle/ShuffleManager$", c.VM().Java.Release)) == 0
}

func (s *session) loadNamed(c *call, known classSetting, name string) {
	c.Step("makes Spark load the class in "+known.key, func() {
		class := s.loadSetting(c, known.key, name)
		if class == nil || known.enteredLater {
			return
		}
		c.Initialize(class)
		if c.IsOpaque(class) || known.key == "spark.kryo.classesToRegister" {
			return
		}
		instance := construct(c, class)
		if o := instance.Object(); o != nil {
			scalamodel.CallAbstractMethods(c, o, sparkPackage+"serializer/KryoRegistrator", interp.Unknown)
		}
		c.Escape(instance)
	})
}

// loadSetting loads a class that a setting names. It gives nil if that fails, or if the name is empty or not known.
func (s *session) loadSetting(c *call, key, name string) *link.Class {
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if name == "" || !texts.IsKnown(name) || !certain {
		return nil
	}
	class, failure := jdkmodel.Load(c, loader, name)
	if failure != nil {
		c.Fail(failure.Through(link.Dependent{Class: key, How: "names " + name + ", as set by " + s.settings[key].from.Where}))
	}
	return class
}

// construct tries the constructors that Spark does: with the SparkConf, with nothing, and those of a commit protocol.
func construct(c *call, class *link.Class) value {
	const conf, text = "L" + sparkPackage + "SparkConf;", "Ljava/lang/String;"
	for _, parameters := range []string{conf + "Z", conf, "", text + text + "Z", text + text} {
		if constructor := class.DeclaredMethod("<init>", "("+parameters+")V"); constructor != nil {
			return c.Construct(constructor, slices.Repeat([]value{interp.NonNull}, strings.Count(parameters, ";"))...)
		}
	}
	c.Initialize(class)
	return c.SomeObject(class).Value()
}
