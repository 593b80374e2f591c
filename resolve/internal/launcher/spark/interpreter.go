package spark

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kballard/go-shellquote"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/python/pyspark"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

// An interpreter is a python command. Its script starts spark-submit itself, with its own settings as --conf.
type interpreter struct {
	// module is the name after -m, or empty.
	module string
	// words is what the launch has in PYSPARK_SUBMIT_ARGS.
	words string
	// version is that of the Spark which the script was expected to start, if it has asked.
	version string
	// lacksGateway is set if those words do not end as PySpark needs.
	lacksGateway bool
}

const (
	submitVariable = "PYSPARK_SUBMIT_ARGS"
	// gateway stands in the place of the application jar for a JVM that serves Python.
	gateway = "pyspark-shell"
)

var pythonName = texts.LazyPattern(`^python(?:[23](?:\.\d+)?)?$`)

// parsePython reads Python's own options, up to the script or the module.
func parsePython(name string, words []string, exists func(file string) bool) (submission, error) {
	s := submission{interpreter: &interpreter{}}
	for len(words) > 0 && s.resource == "" {
		word := words[0]
		words = words[1:]
		switch {
		case word == "-" || strings.HasPrefix(word, "-c"):
			return s, fmt.Errorf("%s is given no script file: save the code in one", name)
		case word == "-m" && len(words) > 0:
			s.interpreter.module, words = words[0], words[1:]
			stem := strings.ReplaceAll(s.interpreter.module, ".", "/")
			if s.resource = stem + ".py"; !exists(s.resource) && exists(stem+"/__main__.py") {
				s.resource, s.interpreter.module = stem+"/__main__.py", s.interpreter.module+".__main__"
			}
		case word == "-W" || word == "-X":
			words = words[min(1, len(words)):]
		case !strings.HasPrefix(word, "-"):
			s.resource = word
		}
	}
	if s.resource == "" {
		return s, fmt.Errorf("the %s command names no script", name)
	}
	s.arguments = append([]string{}, words...)
	return s, nil
}

// startFromScript reads the script for the spark-submit command that it runs, as pyspark's launch_gateway does.
func (l *command) startFromScript() error {
	launch, err := (&builder{command: l, analysis: &engine.Analysis{}}).pythonLaunch()
	if err != nil {
		return err
	}
	var start pyspark.Start
	given := l.request
	pipHome := l.pipHome(launch.Path, launch.Sites)
	started := given.WithEnvironment(func(name string) string {
		if value, isSet := start.Environment[name]; isSet && (texts.IsKnown(value) || name == submitVariable) {
			return value
		} else if name == "SPARK_HOME" {
			return cmp.Or(given.Getenv(name), pipHome)
		}
		return given.Getenv(name)
	})
	version := sync.OnceValue(func() string {
		l.submission.interpreter.version = expectedVersion(started)
		return l.submission.interpreter.version
	})
	if starts := pyspark.Read(launch, pyspark.Spark{Setting: settings{}.get, Version: version}).Starts(); len(starts) > 0 {
		start = starts[0].Request.(pyspark.Start)
	}
	l.request = started
	for _, s := range start.Settings {
		if value := knownItems(s.Key, s.Value); strings.HasPrefix(s.Key, keyPrefix) && texts.IsKnown(s.Key) && value != "" {
			l.submission.options = append(l.submission.options, option{"--conf", s.Key + "=" + value})
		}
	}
	return l.submission.takeSubmitVariable(l.request.Getenv(submitVariable))
}

// expectedVersion is that of the Spark which is named or found, or else of the usual guess.
func expectedVersion(r *request.Request) string {
	if found, _ := findInstallation(r); found != nil { // an error comes again when the platform is picked
		return found.version
	}
	usual, _ := profileNamed(profilePrefix + usualLine)
	return usual.Version
}

// pipHome finds the Spark that comes with the pyspark package.
func (l *command) pipHome(paths ...[]string) string {
	for _, element := range slices.Concat(paths...) {
		if home := filepath.Join(l.request.Path(element), "pyspark"); jarsFolder(home) != "" {
			return home
		}
	}
	return ""
}

// knownItems leaves the computed ones out of a list of jars. Any other value that is computed is left out whole.
func knownItems(key, value string) string {
	separator := ","
	switch {
	case texts.IsKnown(value):
		return value
	case startupOptions[key] == "":
		return ""
	case strings.HasSuffix(key, extraClassPath):
		separator = string(os.PathListSeparator)
	}
	return strings.Join(slices.DeleteFunc(strings.Split(value, separator), func(item string) bool { return !texts.IsKnown(item) }), separator)
}

func (s *submission) takeSubmitVariable(text string) error {
	if s.interpreter.words = text; text == "" {
		return nil
	}
	words, err := shellquote.Split(text)
	if err != nil {
		return errors.New(submitVariable + " ends in a backslash, or inside quotes")
	}
	parsed, _ := parseArguments(words) // one that is cut short lacks the last word
	for _, o := range parsed.options {
		key, value := o.setting()
		if known := knownItems(key, value); known != "" && texts.IsKnown(key) {
			s.options = append(s.options, option{o.name, strings.TrimSuffix(o.value, value) + known})
		}
	}
	if texts.IsKnown(text) {
		s.unknown = parsed.unknown
		s.interpreter.lacksGateway = parsed.unknown == "" && parsed.resource != gateway
	}
	return nil
}

// reportUnseenStart notes that the JVM may get jars which are not known, so that a missing class is no error.
func (b *builder) reportUnseenStart(job *pyspark.Job) {
	script := b.submission.resource
	report := func(cause string) {
		draft := unseen(script, "the class path that "+script+" asks for is not fully known", cause)
		draft.MayCure = blamesBundledLibrary
		b.report(draft)
	}
	starts := job.Starts()
	if len(starts) == 0 && len(job.Steps) > 0 {
		report("code that was not read starts Spark")
	}
	if !texts.IsKnown(b.submission.interpreter.words) {
		report("it computes " + submitVariable)
	}
	var first map[string]string
	for _, step := range starts {
		jars := map[string]string{}
		for _, s := range step.Request.(pyspark.Start).Settings {
			if !texts.IsKnown(s.Key) && strings.HasPrefix(jarsKey, strings.Split(s.Key, unresolved)[0]) || startupOptions[s.Key] != "" && !texts.IsKnown(s.Value) {
				report(lineOf(s.Frame) + " gives a setting that is not known here")
			} else if startupOptions[s.Key] != "" {
				jars[s.Key] = s.Value
			}
		}
		if first == nil {
			first = jars
		} else if !maps.Equal(first, jars) {
			report("it is not known whether " + lineOf(starts[0].Frame()) + " or " + lineOf(step.Frame()) + " starts Spark")
		}
	}
}
