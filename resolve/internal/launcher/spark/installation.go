package spark

import (
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/shellenv"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// An installation is Spark as a machine has it.
type installation struct {
	// version is Spark's, and scala the binary version of its Scala, such as 2.12. Either may be unknown.
	version, scala string
	// origin says how it was found, for people.
	origin string
	// isSnapshot is set if it is not on this machine, as a built-in profile is not either.
	isSnapshot, isBuiltIn bool
	// java is the release that a snapshot recorded or spark-env.sh selects, or zero.
	java int
	// The parts of a class path: Spark's folder of settings and its jars, HADOOP_CONF_DIR with
	// YARN_CONF_DIR, and SPARK_DIST_CLASSPATH.
	conf, jars, hadoopConf, distribution []link.Entry
	// system holds them in that order, as spark-submit's own JVM has them.
	system *link.Loader
	// takesHadoopPath is set if the caller's HADOOP_CLASSPATH gets into SPARK_DIST_CLASSPATH.
	takesHadoopPath bool
	// lacksHadoopConf is set if the launch surely has neither HADOOP_CONF_DIR nor YARN_CONF_DIR.
	lacksHadoopConf bool

	defaults     settings
	defaultsFile string
	// defaultsError says why the file could not be read. It matters only to a launch that uses the file.
	defaultsError error
	// places holds what each element of an extraClassPath in the defaults stands for.
	places map[string][]link.Entry
	// variables reads the environment as spark-env.sh leaves it. It is nil if there is no script to speak of.
	variables func(name string) string
	// submitOptions are for spark-submit's own JVM, from conf/java-opts and SPARK_SUBMIT_OPTS.
	submitOptions string
	// misread is set if the script was saved for Windows, and lacksJava if that has spoilt its JAVA_HOME.
	misread   *shellenv.Misreading
	lacksJava bool
	// gaps are about what could not be read.
	gaps []engine.Draft
}

// The kinds of origin that tell the parts of an installation's class path apart. Its jars have none.
// Snapshots store their values, so those must not change.
const (
	fromConf         link.OriginKind = "Spark configuration"
	fromHadoopConf   link.OriginKind = hadoopConfVariable
	fromYARNConf     link.OriginKind = yarnConfVariable
	fromDistribution link.OriginKind = distVariable
)

var (
	jarOrigin  = link.Origin{Why: "one of Spark's jars"}
	confOrigin = link.Origin{Kind: fromConf, Why: "Spark's configuration"}
)

// variableOrigin is that of the entries which an environment variable lists.
func variableOrigin(name string) link.Origin {
	return link.Origin{Kind: link.OriginKind(name), Why: "in " + name}
}

func newInstallation(entries []link.Entry, origin string) *installation {
	s := &installation{origin: origin, jars: entries}
	s.assemble()
	if core := s.holder("org/apache/spark/SparkContext.class"); core != nil {
		coordinates := core.Coordinates()
		s.version = coordinates.Version
		_, s.scala, _ = strings.Cut(coordinates.Artifact, "_")
	}
	return s
}

// assemble makes the system loader of the parts.
func (s *installation) assemble() {
	s.system = &link.Loader{Name: "system", Entries: slices.Concat(s.conf, s.jars, s.hadoopConf, s.distribution)}
}

func (s *installation) holder(file string) *jarscan.Source {
	// Asking a jar for a file indexes it, so the one with the likely name is asked first.
	for _, byName := range []bool{true, false} {
		for _, entry := range s.system.Entries {
			if byName == isSparkCore(entry.Source.Path) && entry.Source.Has(file) {
				return entry.Source
			}
		}
	}
	return nil
}

func (s *installation) hasSpark() bool { return s.holder("org/apache/spark/SparkContext.class") != nil }

func (s *installation) String() string {
	if s == nil {
		return "no Spark"
	}
	return strings.TrimSpace("Spark "+s.version) + " (" + s.origin + ")"
}

// atLeast compares Spark's version. An unknown one counts as the newest.
func (s *installation) atLeast(least ...int) bool { return jarscan.VersionAtLeast(s.version, least...) }

// asPassed is a word of the java command as spark-class passes it on. From 3.4 that drops carriage
// returns, which scripts with Windows line ends leave there.
func (s *installation) asPassed(word string) string {
	if s.atLeast(3, 4) {
		return strings.ReplaceAll(word, "\r", "")
	}
	return word
}

func (s *installation) selectJava(r *request.Request) (launch.Runtime, error) {
	if s == nil {
		return launch.Select(r, launch.Choice{}, launch.UsualRelease)
	}
	usual := 8
	if s.atLeast(3, 5) {
		usual = 17
	}
	if s.isBuiltIn && s.java == 0 {
		return launch.Assume(r, usual)
	}
	own := launch.Choice{Release: s.java, From: environmentScript}
	if s.isSnapshot && !s.isBuiltIn {
		own.From = launch.FromSnapshot
	}
	return launch.Select(r, own, usual)
}
