package spark

import (
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/scalamodel"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// A session is what the driver's code has told Spark so far. It takes no account of branches.
type session struct {
	*application
	settings settings
	// unsure lists the keys whose values are not known. An empty one stands for any key.
	unsure    []string
	addedJars []string
	tasks     []task
	waiting   []*waitingFunction
	udfs      []*udf
	views     map[string]lineage
	// started is set once there is a SparkContext, whose settings are then fixed.
	started bool
	// changed lists the keys that were set after that, to no effect but on code that reads them.
	changed []string
	// fileSystems has what Hadoop's own files set, once it is needed.
	fileSystems settings
	queries     queryState
}

// setUnder models a method that takes a key and a value, or something that holds several.
func setUnder(prefix string) func(*session, *call) {
	return func(s *session, c *call) {
		key, known := c.Arg(1).Text()
		switch {
		case c.ArgType(1) == "L"+sparkPackage+"SparkConf;":
		case known && strings.HasPrefix(c.Method.Name, "setIf") && s.settings.get(prefix+key) != "":
		case known && len(c.Args) > 2:
			s.set(c, prefix+key, textOf(c.Arg(2)))
		case s.started:
			s.markUnsure(hadoopPrefix) // the others are fixed by now
		default:
			s.markUnsure(prefix)
		}
	}
}

// textOf is a string as far as it is known.
func textOf(v value) string {
	if o := v.Object(); o != nil {
		if text, ok := o.Spelling(); ok {
			return text
		}
	}
	return unresolved
}

// set takes a setting from the job. Those for Hadoop start with [hadoopPrefix].
func (s *session) set(c *call, key, text string) {
	known := texts.IsKnown(text)
	switch {
	case s.started && !texts.HasAnyPrefix(key, hadoopPrefix, "spark.sql."):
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
	submitted settings
	// scansEarly is set if Hadoop has looked for file systems before the user loader was made.
	scansEarly bool
	// needsUser is set if a SparkContext cannot start unless Hadoop can tell the current user.
	needsUser bool
	// sessions has one for each order of the wildcards that is run. Only the first counts.
	sessions map[*link.VM]*session
	first    *session
}

func newApplication(submitted settings) *application {
	return &application{submitted: submitted, sessions: map[*link.VM]*session{}}
}

func (a *application) sessionOf(c *call) *session {
	s := a.sessions[c.VM()]
	if s == nil {
		s = &session{application: a, settings: maps.Clone(a.submitted), views: map[string]lineage{}}
		a.sessions[c.VM()] = s
		if a.first == nil {
			a.first = s
		}
	}
	return s
}
