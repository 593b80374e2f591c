package spark

import (
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/models/scalamodel"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// A session is what the driver's code has told Spark so far. It takes no account of branches.
type session struct {
	*application
	settings settings
	// unsure lists the keys whose values are not known. One that is empty or ends in a dot stands for any with that prefix.
	unsure    []string
	addedJars []string
	tasks     []task
	waiting   []*waitingFunction
	udfs      []*udf
	views     map[string]lineage
	// tables are those that the job has made in spark_catalog.
	tables          map[string]access
	selectedCatalog string
	sources         map[sourceKey]sourceLookup
	// injected are the functions that make the parts of extensions.
	injected []value
	// drivers are the JDBC drivers that options have named.
	drivers            []*link.Class
	namesUnknownDriver bool
	// made has what Spark makes only once.
	made map[string]madeOnce
	// started is set once there is a SparkContext, whose settings are then fixed.
	started bool
	// changed lists the keys that were set after that, to no effect but on code that reads them.
	changed []string
	queries queryState
}

type madeOnce struct {
	value
	isExpected bool
}

// once makes a thing at its first use. If an ordinary run may not get there, it does so again at one that it does get to.
func (s *session) once(c *call, key string, create func() value) value {
	if before, found := s.made[key]; found && (before.isExpected || !c.IsExpected()) {
		return before.value
	}
	s.made[key] = madeOnce{interp.NonNull, true} // the thing may ask for itself
	made := create()
	s.made[key] = madeOnce{made, c.IsExpected()}
	if c.Stopped() {
		delete(s.made, key)
	}
	return made
}

// setUnder models a method that takes a key and a value, or something that holds several.
func setUnder(prefix string) func(*session, *call) {
	return func(s *session, c *call) {
		key, known := c.Arg(1).Text()
		switch {
		case c.ArgType(1) == "L"+sparkPackage+"SparkConf;", c.InPlugin():
		case known && strings.HasPrefix(c.Method.Name, "setIf") && s.settings.get(prefix+key) != "":
		case known && len(c.Args) > 2:
			s.set(c, prefix+key, textOf(c.Format(c.Arg(2), c.ArgType(2))))
		case (strings.HasSuffix(c.ArgType(1), "Map;") || c.Method.Name == "setAll") && s.setAll(c, prefix, c.Arg(1)):
		case s.started && prefix == "":
			s.markUnsure(hadoopPrefix) // the others are fixed by now
			s.markUnsure(sqlPrefix)
		default:
			s.markUnsure(prefix)
		}
	}
}

// setAll takes the settings in a map or a sequence of pairs, and reports whether it knows all its keys.
func (s *session) setAll(c *call, prefix string, from value) bool {
	given := options{}
	given.setAll(c, from)
	for key, text := range given {
		if texts.IsKnown(key) {
			s.set(c, prefix+key, text)
		}
	}
	return !connector.Options(given).IsOpen()
}

// textOf is a string, or the name of a class or a path, as far as it is known.
func textOf(v value) string {
	o := v.Object()
	if o == nil {
		return unresolved
	}
	spelt, ok := textmodel.Spelling(o)
	if !ok {
		return unresolved
	}
	var text strings.Builder
	for _, part := range spelt.Parts() {
		if text.WriteString(part.Literal); part.Hole != "" {
			text.WriteString(unresolved)
		}
	}
	return text.String()
}

// stringOf is the reverse of [textOf].
func stringOf(c *call, text string) value { return textmodel.String(c, connector.WithHoles(text)) }

// sqlPrefix starts the settings that a session may change after its start.
const sqlPrefix = "spark.sql."

// setting is the value that is in force. It is unresolved if the driver's code may have changed it.
func (s *session) setting(key string) string {
	if slices.Contains(s.unsure, key) {
		return unresolved
	}
	return s.settings.get(key)
}

// settingsUnder gives those whose keys have a prefix, by the rest of the key.
func (s *session) settingsUnder(prefix string) connector.Options {
	found := connector.Options{}
	for _, key := range slices.Concat(slices.Collect(maps.Keys(s.settings)), s.unsure) {
		if strings.HasPrefix(prefix, key) && slices.Contains(s.unsure, key) && (key == "" || strings.HasSuffix(key, ".")) {
			found[unresolved] = unresolved
		} else if rest, has := strings.CutPrefix(key, prefix); has {
			found[rest] = s.setting(key)
		}
	}
	return found
}

// set takes a setting from the job. Those for Hadoop start with [hadoopPrefix].
func (s *session) set(c *call, key, text string) {
	known := texts.IsKnown(text)
	switch {
	case s.started && !texts.HasAnyPrefix(key, hadoopPrefix, sqlPrefix, "fs."):
		s.changed = append(s.changed, key)
	case !known || !c.IsExpected():
		// What was submitted may then be overridden, so it cannot be blamed either.
		s.markUnsure(key)
	case key == jarsKey:
		s.addedJars = append(s.addedJars, texts.Items(text, ",", strings.TrimSpace)...)
	default:
		s.settings[key] = setting{text, engine.CallSite(c)}
		s.unsure = slices.DeleteFunc(s.unsure, func(other string) bool { return other == key })
	}
}

// get answers for the application's own settings. Spark adds to and alters those of its own families.
func (s *session) get(c *call) value {
	if _, isEntry := interp.NativeOf[configEntry](c.Arg(1)); isEntry {
		return s.getEntry(c)
	}
	key, known := c.Arg(1).Text()
	isSparks := texts.HasAnyPrefix(key, "spark.app.id", "spark.app.name", "spark.app.attempt.", "spark.app.initial.", "spark.app.startTime",
		"spark.app.submitTime", "spark.driver.", "spark.executor.", "spark.submit.", "spark.sql.", "spark.yarn.",
		"spark.kubernetes.", "spark.hadoop.", "spark.repl.", "spark.ui.", jarsKey, filesKey, masterKey)
	if unsure := slices.Concat(s.unsure, s.changed); !known || isSparks || slices.Contains(unsure, key) || slices.Contains(unsure, "") {
		return c.Proceed()
	}
	stored, isSet := s.settings[key]
	switch {
	case c.Method.Name == "contains":
		return interp.Bool(isSet).Uncertain()
	case c.Method.Name == "getOption" && isSet:
		return scalamodel.Option(c, c.String(stored.value)).Uncertain()
	case c.Method.Name == "getOption":
		return scalamodel.Option(c, interp.Null).Uncertain()
	case !isSet:
		return c.Arg(2).Uncertain()
	case c.Method.Name == "getBoolean":
		return interp.Bool(s.settings.isTrue(key)).Uncertain()
	}
	return c.String(stored.value).Uncertain()
}

// known gives the settings, with those that the driver's code may have changed as unresolved.
func (s *session) known() settings {
	known := maps.Clone(s.settings)
	for _, key := range s.unsure {
		switch key {
		case "":
			known[executorMemory.key] = setting{value: unresolved}
		case masterKey, jarsKey, keyOf(executorName, extraClassPath): // what was submitted is still the best guess
		default:
			known[key] = setting{value: unresolved}
		}
	}
	return known
}

func (s *session) markUnsure(key string) {
	s.unsure = texts.AppendNew(s.unsure, key)
}

// addJar does as SparkContext.addJar, which serves the executors alone.
func (s *session) addJar(name string) {
	if texts.IsKnown(name) {
		s.addedJars = append(s.addedJars, name)
	} else {
		s.markUnsure(jarsKey)
	}
}

// newContext reads the constructors that take a master and an application's name, and perhaps jars.
func (s *session) newContext(c *call) {
	const text = "Ljava/lang/String;"
	if c.ArgType(1) == text && c.ArgType(2) == text {
		s.set(c, masterKey, textOf(c.Arg(1)))
		if len(c.Args) > 4 {
			s.markUnsure(jarsKey)
		}
	}
	s.startContext(c)
}

// An application holds what the models learn in one process.
type application struct {
	process *engine.Process
	// builder opens the jars that the driver adds. It is nil in any other process, and under plain java.
	builder *builder
	// analysis takes the driver's drafts. It is nil in any other process.
	analysis  *engine.Analysis
	submitted settings
	// scansEarly is set if Hadoop has looked for file systems before the user loader was made.
	scansEarly bool
	// needsUser is set if a SparkContext cannot start unless Hadoop can tell the current user.
	needsUser  bool
	isExecutor bool
	// version is Spark's, if that is known.
	version string
	// executors is set once the driver has run, if they are separate processes.
	executors *application
	// configs and texts model Hadoop's Configuration and Path.
	configs *confmodel.Configurations
	texts   *textmodel.Texts
	// sessions has one for each order of the wildcards that is run. Only the first counts.
	sessions map[*link.VM]*session
	first    *session
}

// newApplication gives a process its models.
func newApplication(p *engine.Process, submitted settings) *application {
	a := &application{process: p, submitted: submitted, sessions: map[*link.VM]*session{}, texts: &textmodel.Texts{}}
	a.configs = confmodel.New(readSite(p.Loader, p.Java.Release), false, unreadFiles{}, a.texts)
	p.Models = a.models()
	p.NameUnknown = func() string { return string(a.texts.NewHole()) }
	return a
}

func (a *application) sessionOf(c *call) *session {
	s := a.sessions[c.VM()]
	if s == nil {
		s = &session{
			application: a, settings: maps.Clone(a.submitted),
			views: map[string]lineage{}, tables: map[string]access{}, sources: map[sourceKey]sourceLookup{}, made: map[string]madeOnce{},
		}
		a.sessions[c.VM()] = s
		if a.first == nil {
			a.first = s
		}
	}
	return s
}
