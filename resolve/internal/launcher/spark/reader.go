package spark

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/shellenv"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// A reader reads an installation from this machine.
type reader struct {
	request *request.Request
	gaps    []engine.Draft
	// takesHadoopPath is set once the script has run a hadoop classpath that shows HADOOP_CLASSPATH.
	takesHadoopPath bool
}

func newReader(r *request.Request) *reader { return &reader{request: r} }

const environmentScript = "spark-env.sh"

// The variables that decide a launch.
const (
	confVariable    = "SPARK_CONF_DIR"
	distVariable    = "SPARK_DIST_CLASSPATH"
	optionsVariable = "SPARK_SUBMIT_OPTS"
	masterVariable  = "MASTER"
	modeVariable    = "DEPLOY_MODE"
)

func (r *reader) read(home, origin string) *installation {
	confDir := r.request.Path(cmp.Or(r.request.Getenv(confVariable), filepath.Join(home, "conf")))
	jars := r.open(jarOrigin, filepath.Join(jarsFolder(home), "*"))
	s := newInstallation(jars, origin)
	script := r.configure(s, confDir, func(name string) string {
		return cmp.Or(map[string]string{"SPARK_HOME": home, confVariable: confDir}[name], r.request.Getenv(name))
	}, r.request.HasVariable)
	s.lacksHadoopConf = jarsFolder(home) != home && !r.describesCluster() &&
		!slices.ContainsFunc([]string{hadoopConfVariable, yarnConfVariable}, func(name string) bool {
			value, doubt := script.Get(name)
			return value != "" || doubt.Reason != "" || script.Assigns(name) || !script.Sets(name) && r.request.HasVariable(name)
		})
	return s
}

// describesCluster reports whether --platform is a snapshot or a profile, so that the launch runs elsewhere.
func (r *reader) describesCluster() bool {
	info, err := os.Stat(r.request.Path(r.request.Platform))
	return err != nil || !info.IsDir()
}

// configure applies a folder of settings to an installation that has only its jars. The class path
// follows Spark's AbstractCommandBuilder.buildClassPath.
func (r *reader) configure(s *installation, confDir string, getenv func(string) string, isSet func(string) bool) *shellenv.Result {
	script := shellenv.Evaluate(filepath.Join(confDir, environmentScript), shellenv.Options{Program: r.hadoopClassPath, Getenv: getenv, IsSet: isSet})
	s.variables = func(name string) string {
		value, doubt := script.Get(name)
		if doubt.Reason != "" && slices.Contains(memoryVariables, name) {
			return unresolved
		}
		return value
	}
	if _, doubt := script.Get(distVariable); doubt.Reason != "" {
		r.gaps = append(r.gaps, unseenDistribution(doubt))
	}
	s.misread = script.Misread
	if javaHome, doubt := script.Get("JAVA_HOME"); doubt.Reason == "" && script.Sets("JAVA_HOME") {
		s.java = jdk.ReleaseOf(javaHome)
		s.lacksJava = strings.Contains(javaHome, "\r")
	}
	s.conf = r.open(confOrigin, confDir)
	s.takesHadoopPath = r.takesHadoopPath
	r.addVariables(s, s.variables)

	fromFile, _ := smallfile.Read(filepath.Join(confDir, "java-opts")) // Spark too passes over what is no file
	fromScript, _ := script.GetWords(optionsVariable)
	s.submitOptions = fromFile + " " + fromScript
	s.defaultsFile = filepath.Join(confDir, "spark-defaults.conf")
	if s.defaults, s.defaultsError = readProperties(s.defaultsFile); errors.Is(s.defaultsError, fs.ErrNotExist) {
		s.defaultsError = nil
	}
	s.places = r.openPlaces(s.defaults)
	s.gaps = append(s.gaps, r.gaps...)
	return script
}

func unseenDistribution(doubt shellenv.Doubt) engine.Draft {
	const message = distVariable + " could not be worked out"
	if doubt.Exhausted {
		return unchecked(distVariable, message, doubt.Reason)
	}
	return unseen(distVariable, message, doubt.Reason)
}

// addVariables adds what the environment puts after Spark's jars.
func (r *reader) addVariables(s *installation, getenv func(string) string) {
	open := func(name string) []link.Entry {
		return r.open(variableOrigin(name), elementsOf(s.asPassed(getenv(name)))...)
	}
	s.hadoopConf = slices.Concat(s.hadoopConf, open(hadoopConfVariable), open(yarnConfVariable))
	s.distribution = append(s.distribution, open(distVariable)...)
	s.assemble()
}

// elementsOf splits a class path. Spark drops empty elements, which a JVM takes for the working folder.
func elementsOf(classPath string) []string {
	return texts.NonEmpty(launch.SplitPath(classPath)...)
}

// readClassPath takes Spark from a class path alone, whose jars may name others in their manifests.
func (r *reader) readClassPath(classPath, origin string) *installation {
	named := r.open(jarOrigin, launch.SplitPath(classPath)...)
	followed := launch.ClassPath{Request: r.request, Platform: true}
	if java, err := newInstallation(named, origin).selectJava(r.request); err == nil { // the launch reports an unknown release
		followed.Release = java.API.Release
	}
	for _, entry := range named {
		followed.AddEntry(entry)
	}
	for i := range followed.Entries {
		followed.Entries[i].Origin = jarOrigin
	}
	r.gaps = append(r.gaps, followed.Drafts...)
	s := newInstallation(followed.Entries, origin)
	s.submitOptions = r.request.Getenv(optionsVariable)
	s.gaps = r.gaps
	return s
}

// openPlaces opens what a vendor has added through the defaults, which is then the platform's too.
func (r *reader) openPlaces(defaults settings) map[string][]link.Entry {
	places := map[string][]link.Entry{}
	for _, key := range classPathKeys {
		for _, element := range launch.SplitPath(defaults.get(key)) {
			if filepath.IsAbs(element) && places[element] == nil {
				origin := link.Origin{Why: "in the " + path.Ext(key)[1:] + " of spark-defaults.conf"}
				places[element] = append([]link.Entry{}, r.open(origin, element)...)
			}
		}
	}
	return places
}

// open reads no manifests, unlike [launch.ClassPath]: an installation lists all of its jars itself.
func (r *reader) open(origin link.Origin, elements ...string) (entries []link.Entry) {
	for _, element := range elements {
		paths := []string{r.request.Path(element)}
		wildcard := ""
		if jarscan.IsWildcard(element) {
			wildcard = paths[0]
			paths = jarscan.ExpandWildcard(paths[0])
		}
		sources, errs := r.request.Opener.OpenAll(paths)
		for i, err := range errs {
			if err == nil {
				entries = append(entries, link.Entry{Source: sources[i], Origin: origin, Platform: true, Wildcard: wildcard})
			} else if !errors.Is(err, fs.ErrNotExist) && jarscan.IsArchiveName(paths[i]) {
				r.gaps = append(r.gaps, launch.Unreadable(paths[i], origin, err))
			}
		}
	}
	return entries
}
