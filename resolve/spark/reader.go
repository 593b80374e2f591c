package spark

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/internal/shellenv"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/java"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// A reader reads an installation from this machine.
type reader struct {
	request *request.Request
	hadoop  func() *platform.Platform
	gaps    []resolve.Finding
}

func newReader(r *request.Request, hadoop func() *platform.Platform) *reader {
	return &reader{request: r, hadoop: hadoop}
}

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
	jars := r.open(sparkJarWhy, filepath.Join(jarsFolder(home), "*"))
	s := newInstallation(jars, origin)
	r.configure(s, confDir, func(name string) string {
		return cmp.Or(map[string]string{"SPARK_HOME": home, confVariable: confDir}[name], r.request.Getenv(name))
	})
	return s
}

// configure applies a folder of settings to an installation that has only its jars. The class path
// follows Spark's AbstractCommandBuilder.buildClassPath.
func (r *reader) configure(s *installation, confDir string, getenv func(string) string) {
	script := shellenv.Evaluate(filepath.Join(confDir, environmentScript), shellenv.Options{Program: r.hadoopClassPath, Getenv: getenv})
	s.variables = func(name string) string {
		value, _ := script.Get(name)
		return value
	}
	if _, doubt := script.Get(distVariable); doubt != "" {
		r.gaps = append(r.gaps, unseenDistribution(doubt))
	}
	if script.Misread != nil {
		r.gaps = append(r.gaps, script.Misread.Finding())
	}
	if javaHome, doubt := script.Get("JAVA_HOME"); doubt == "" && script.Sets("JAVA_HOME") {
		s.java = jdk.ReleaseOf(javaHome)
	}
	s.setClassPath(r.open(confWhy, confDir), s.system.Entries, r.openVariables(s.variables))

	fromFile, _ := smallfile.Read(filepath.Join(confDir, "java-opts")) // Spark too passes over what is no file
	s.submitOptions = fromFile + " " + s.variables(optionsVariable)
	defaultsFile := filepath.Join(confDir, "spark-defaults.conf")
	var err error
	if s.defaults, err = readProperties(defaultsFile); err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.gaps = append(r.gaps, unreadSettings(defaultsFile, err))
	}
	s.places = r.openPlaces(s.defaults)
	s.gaps = append(s.gaps, r.gaps...)
}

func unseenDistribution(doubt string) resolve.Finding {
	finding := unseen(distVariable, distVariable+" could not be worked out", doubt)
	if shellenv.Exhausted(doubt) {
		finding.Severity, finding.Incomplete = resolve.Warning, true
	}
	return finding
}

// openVariables opens what the environment puts after Spark's jars.
func (r *reader) openVariables(getenv func(string) string) (entries []link.Entry) {
	for _, name := range []string{"HADOOP_CONF_DIR", "YARN_CONF_DIR", distVariable} {
		entries = append(entries, r.open("in "+name, elementsOf(getenv(name))...)...)
	}
	return entries
}

// elementsOf splits a class path. Spark drops empty elements, which a JVM takes for the working folder.
func elementsOf(classPath string) []string {
	return texts.NonEmpty(java.SplitPath(classPath)...)
}

// readClassPath takes Spark from a class path alone, whose jars may name others in their manifests.
func (r *reader) readClassPath(classPath, origin string) *installation {
	followed := java.ClassPath{Request: r.request, Platform: true}
	for _, entry := range r.open(sparkJarWhy, java.SplitPath(classPath)...) {
		followed.AddEntry(entry)
	}
	for i := range followed.Entries {
		followed.Entries[i].Why = sparkJarWhy
	}
	r.gaps = append(r.gaps, followed.Findings...)
	s := newInstallation(followed.Entries, origin)
	s.submitOptions, s.gaps = r.request.Getenv(optionsVariable), r.gaps
	return s
}

// openPlaces opens what a vendor has added through the defaults, which is then the platform's too.
func (r *reader) openPlaces(defaults settings) map[string][]link.Entry {
	places := map[string][]link.Entry{}
	for _, process := range []string{driverName, executorName} {
		key := keyOf(process, extraClassPath)
		for _, element := range java.SplitPath(defaults.get(key)) {
			if filepath.IsAbs(element) && places[element] == nil {
				places[element] = append([]link.Entry{}, r.open("in the "+extraClassPath+" of spark-defaults.conf", element)...)
			}
		}
	}
	return places
}

// hadoopClassPath stands in for the command with which a Spark built without Hadoop finds it.
func (r *reader) hadoopClassPath(args []string, _ func(string) string) (output string, known bool) {
	if filepath.Base(args[0]) != "hadoop" || !slices.Contains(args, "classpath") || r.hadoop().BuiltIn || r.hadoop().None {
		return "", false
	}
	var paths []string
	for _, entry := range r.hadoop().Client {
		paths = append(paths, cmp.Or(entry.Wildcard, entry.Path))
	}
	return strings.Join(slices.Compact(paths), string(filepath.ListSeparator)), true
}

// open reads no manifests, unlike [java.ClassPath]: an installation lists all of its jars itself.
func (r *reader) open(why string, elements ...string) (entries []link.Entry) {
	for _, element := range elements {
		paths, wildcard := []string{r.request.Path(element)}, ""
		if jarscan.IsWildcard(element) {
			paths, wildcard = jarscan.ExpandWildcard(paths[0]), paths[0]
		}
		sources, errs := r.request.Opener.OpenAll(paths)
		for i, err := range errs {
			if err == nil {
				entries = append(entries, link.Entry{Source: sources[i], Why: why, Platform: true, Wildcard: wildcard})
			} else if !errors.Is(err, fs.ErrNotExist) && jarscan.IsArchiveName(paths[i]) {
				r.gaps = append(r.gaps, java.Unreadable(paths[i], why, err))
			}
		}
	}
	return entries
}
