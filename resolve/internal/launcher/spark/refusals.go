package spark

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/texts"
)

// optionsSince gives the release that brought each of the newer options.
var optionsSince = map[string][]int{"--remote": {3, 4}, "--load-spark-defaults": {4, 0}, "--driver-default-class-path": {4, 0}}

// checkOptions refuses what Spark's parser of the command line does.
func (b *builder) checkOptions() {
	const misplaced = "take it out, or put it after the application jar if it is the application's"
	if name := b.submission.unknown; isOption(strings.TrimSuffix(name, "=")) {
		b.refuse(name, "no value follows it, or only --name=value may be one word", "give it a value as the next word, or take it out")
	} else if name != "" {
		b.refuse(name, "spark-submit has no option "+name, misplaced)
	}
	if python := b.submission.interpreter; python != nil && python.lacksGateway {
		b.refuse(submitVariable, "its options are not followed by "+gateway, "end it with "+gateway)
	}
	_, hasProxy := b.submission.last("--proxy-user")
	if _, hasPrincipal := b.submission.last("--principal"); hasProxy && hasPrincipal {
		b.refuse("--proxy-user", "it does not go with --principal", "take one of them out")
	}
	for _, o := range b.submission.options {
		if since := optionsSince[o.name]; since != nil && b.spark != nil && !b.spark.atLeast(since...) {
			b.refuse(o.name, fmt.Sprintf("spark-submit has that option only from Spark %d.%d", since[0], since[1]), misplaced)
		}
		if o.isConf() && !strings.Contains(o.value, "=") {
			b.refuse(o.name, "what follows it has no =", "write it as KEY=VALUE, with no spaces around the =")
		}
	}
}

// checkMode refuses a master or a deploy mode as SparkSubmit.prepareSubmitEnvironment does. It trims neither.
func (b *builder) checkMode() {
	givenMaster, hasMaster := b.settings[masterKey]
	givenMode, hasMode := b.settings[deployModeKey]
	master := givenMaster.value
	mode := givenMode.value
	isOldYARN := master == "yarn-client" || master == "yarn-cluster"
	switch {
	case b.isUnresolved(master + mode):
	case hasMode && mode != "client" && mode != "cluster":
		b.refuse("--deploy-mode", "it is neither client nor cluster", "correct it")
	case isOldYARN && b.spark.version != "" && b.spark.atLeast(3, 0):
		b.refuse(master, "Spark 3.0 dropped that master", "give --master yarn --deploy-mode "+strings.TrimPrefix(master, "yarn-"))
	case isOldYARN && hasMode && master != "yarn-"+mode:
		b.refuse(master, "it contradicts the deploy mode, which is "+mode, "give --master yarn")
	case hasMaster && master != "yarn" && !isOldYARN && !texts.HasAnyPrefix(master, "local", "spark", "k8s://", "mesos"):
		b.refuse("--master", "a master is yarn, or starts with local, spark, k8s:// or mesos", "correct it")
	case b.settings.isOnThisMachine() && mode == "cluster":
		b.refuse("--deploy-mode", "a local master has no cluster mode", "take it out, or give the cluster's master")
	case mode == "cluster" && (b.submission.shell != "" || b.submission.interpreter != nil):
		b.refuse("--deploy-mode", "a shell, or a script that starts the JVM itself, has no cluster mode", "take it out, or give a script to spark-submit")
	case b.settings.isStandalone() && mode == "cluster" && b.submission.isScript():
		b.refuse("--deploy-mode", "a standalone cluster has no cluster mode for Python or R", "take it out")
	case b.settings.isOnYARN() && b.spark.lacksHadoopConf:
		b.refuse("--master "+master, "neither "+hadoopConfVariable+" nor "+yarnConfVariable+" is set, here or in "+environmentScript,
			"set "+hadoopConfVariable+" to the folder that holds the cluster's yarn-site.xml")
	}
}

// checkSwitch refuses a setting that is neither true nor false.
func (b *builder) checkSwitch(key string, s settings) {
	if _, isSet := s[key]; isSet && b.isLiteral(s.get(key)) && !s.isTrue(key) && !strings.EqualFold(s.get(key), "false") {
		b.refuse(key, "it is neither true nor false", "correct it; a comment needs a line of its own")
	}
}

// checkDriverOptions refuses a size of the heap among the driver's options, as the launcher does.
func (b *builder) checkDriverOptions() {
	for _, list := range b.ownOptions(driverName, b.settings) {
		isHeap := func(word string) bool { return strings.HasPrefix(word, "-Xmx") }
		if slices.ContainsFunc(launch.SplitOptions(list.text), isHeap) || !b.spark.atLeast(4, 0) && strings.Contains(list.text, "Xmx") {
			b.refuse(list.name, "Spark allows no -Xmx there", "give --driver-memory instead")
		}
	}
}

// checkClusterOptions refuses the options that Spark keeps for itself in a JVM that the driver asks for.
func (b *builder) checkClusterOptions(process string, s settings) {
	for _, list := range b.ownOptions(process, s) {
		switch {
		case list.name == keyOf(process, defaultJavaOptions) && !b.spark.atLeast(4, 0):
		case strings.Contains(list.text, "-Dspark"):
			b.refuse(list.name, "Spark allows no -Dspark there", "give its settings with --conf instead")
		case strings.Contains(list.text, "-Xmx"):
			b.refuse(list.name, "Spark allows no -Xmx there", "set "+keyOf(process, memory)+" instead")
		}
	}
}

var knownMasters = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:local|local\[(?:0*[1-9]\d*|\*)(?:\s*,\s*\d+)?]|local-cluster\[\s*\d+\s*,\s*\d+\s*,\s*\d+\s*]|spark://.*)$`)
})

// checkContext refuses what a new SparkContext does, under the settings as the driver's code left them.
func (b *builder) checkContext(driver *engine.Process, run *session) {
	s := run.known()
	if master := s[masterKey].value; texts.HasAnyPrefix(master, "local", "spark") && !knownMasters().MatchString(master) &&
		!b.isUnresolved(master) && !slices.Contains(run.unsure, masterKey) {
		b.refuse("--master", "it is none of local, local[N], local[*], local[N,FAILURES] and spark://HOST:PORT", "correct it")
	}
	b.checkSwitch(keyOf(executorName, userPathIsFirst), s)
	b.checkClusterOptions(executorName, s)
	b.checkLeastMemory(driver, s)
	if s.isOnKubernetes() && !slices.Contains(run.unsure, "") {
		b.checkImage(executorName, s)
	}
	if s.isOnYARN() && !s.isClusterMode() {
		b.checkYARNMaster(s)
	}
}

// checkUploads refuses a file that has the name of an earlier one, as YARN's client does.
func (b *builder) checkUploads() {
	taken := map[string]bool{}
	for _, jar := range b.containerJars(b.settings) {
		taken[jar.file] = true
	}
	for _, name := range b.expand(b.settings.list(filesKey, archivesKey), anyFile) {
		file := fileNameOf(name)
		if file != "" && taken[file] {
			b.refuse(name, "YARN takes one file of each name, and "+file+" is shipped already", "name it once")
		}
		taken[file] = true
	}
}

// checkSubmission reports what is wrong before any jar is opened.
func (b *builder) checkSubmission() {
	b.analysis.ReportIn(nil, b.spark.gaps...)
	if b.spark.misread != nil {
		b.report(b.spark.misread.Finding())
	}
	if b.spark.lacksJava {
		b.refuse("JAVA_HOME", environmentScript+" leaves a carriage return in it, so it names no folder", "save that file with Unix line ends")
	}
	b.checkMode()
	b.readMemory()
	b.checkCounts()
	b.checkSwitch(keyOf(driverName, userPathIsFirst), b.settings)
	if b.host == nil { // a host does not go through the launcher
		b.checkDriverOptions()
	}
	if b.settings.isOnKubernetes() && b.settings.isClusterMode() {
		b.checkImage(driverName, b.settings)
		b.checkUploadPath()
	}
	if release := b.release(); release > 8 && !b.spark.atLeast(3, 0) {
		b.report(engine.Draft{
			Rule: unsupportedJava, Certainty: engine.Possible, Subject: b.runtime.API.String(),
			Who: "Spark " + b.spark.version, Outcome: "fail on " + b.runtime.API.String(),
			Detail: "it reads class files to clean closures, and refuses those of a JDK after 8: \"Unsupported class file major version\"",
		})
	}
}

// checkFiles is for a driver that starts a SparkContext, which adds each of --files.
func (b *builder) checkFiles() {
	for _, name := range b.settings.list(filesKey) {
		file, _ := splitLink(name)
		if b.files == nil || !isPlainPath(file) || strings.ContainsAny(file, globCharacters) {
			continue
		}
		if _, err := b.locate(file).Stat(); errors.Is(err, fs.ErrNotExist) {
			b.refuse(name, "it is "+b.settings.origin(filesKey).Why+", and does not exist", "correct the path")
		}
	}
}
