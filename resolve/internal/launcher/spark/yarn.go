package spark

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// checkYARNMaster checks the application master of client mode, whose JVM has settings of its own.
func (b *builder) checkYARNMaster(s settings) {
	key := keyOf(yarnMasterName, memory)
	if stored, isSet := s[key]; isSet && b.isLiteral(stored.value) && parseSize(stored.value, mebibyte) == 0 {
		b.refuseSize(key)
	}
	if b.checkClusterOptions(yarnMasterName, s); !b.refused {
		b.startProcess(yarnMasterName, s)
	}
	// It runs none of the job's code, so the rest of its class path matters only if Spark is not there.
	if b.host == nil && b.lacksMaster(b.sparkLibraries(yarnMasterName, s), s) {
		b.systemLoader(yarnMasterName, s)
	}
}

// containerClassPath follows Client.populateClasspath in Spark's module for YARN.
func (b *builder) containerClassPath(process string, s settings) []link.Entry {
	var userFirst []link.Entry
	if s.isTrue("spark.yarn.user.classpath.first") {
		userFirst = entriesOf(b.containerJars(s))
	}
	last := b.inVariable(process, yarnPathVariable, s)
	if b.host != nil {
		return slices.Concat(b.workingFolder(s), userFirst, b.host.Shipped, last)
	}
	return slices.Concat(
		b.workingFolder(s), shippedFrom(slices.Concat(b.spark.conf, b.spark.hadoopConf), b.spark.shipsFirst), userFirst,
		b.sparkLibraries(process, s), b.applicationClassPath(process, s), b.spark.distribution,
		shippedFrom(b.spark.conf, isXML), shippedFrom(b.spark.hadoopConf, anyFile), last,
	)
}

// shipsFirst picks the files of settings that go before Spark's jars in a container.
func (s *installation) shipsFirst(file string) bool {
	logging := []string{"log4j.properties"}
	if s.atLeast(3, 3) {
		logging = []string{"log4j2.properties", "log4j2.xml", "log4j2.yaml", "log4j2.yml", "log4j2.json", "log4j2.jsn"}
	}
	return file == "metrics.properties" || slices.Contains(logging, file)
}

func isXML(file string) bool { return strings.HasSuffix(file, ".xml") }

// applicationClassPath is what the site lists for YARN's and MapReduce's containers, if Spark adds that.
func (b *builder) applicationClassPath(process string, s settings) (entries []link.Entry) {
	// From 3.1, a Spark that bundles Hadoop leaves the cluster's off the class path.
	populates := s.isTrue(populateKey) || s.get(populateKey) == "" && (!b.spark.atLeast(3, 1) || !b.spark.bundlesHadoop())
	if !populates {
		return nil
	}
	hadoop := b.hadoop()
	site, _ := hadoop.Conf() // it holds what could be read
	for key := range s {
		if bare, found := strings.CutPrefix(key, hadoopPrefix); found {
			site.Set(bare, s.get(key), conf.Origin{})
		}
	}
	site.Unset("mapreduce.application.framework.path") // Spark ships no such archive

	// A profile is no evidence of the cluster's own jars, so only what the site adds to them counts.
	guessed := map[string]bool{}
	if hadoop.BuiltIn {
		for _, entry := range hadoop.Standard() {
			guessed[entry.Path] = true
		}
	}
	lacksMapReduce := b.lacksMapredHome(process, site, s)
	for _, entry := range hadoop.Container(site) {
		switch {
		case guessed[entry.Path], lacksMapReduce && entry.Kind == platform.InMapReduceClassPath:
		case entry.Source != nil:
			entries = append(entries, entry.Linked())
		case entry.InWorkDir:
			entries = append(entries, b.shippedAs(entry.Path, entry.Linked().Origin, s)...)
		case !errors.Is(entry.Err, fs.ErrNotExist):
			b.report(unseen(entry.Path, entry.Path+" is in "+entry.Why+", and was not read", entry.Err.Error()), process)
		}
	}
	return entries
}

// lacksMapredHome reports whether a container's class path needs a variable that nothing gives it.
// That can be told only from site files that set the NodeManagers up too.
func (b *builder) lacksMapredHome(process string, site *conf.Configuration, s settings) bool {
	hadoop := b.hadoop()
	isIndependent := func(item string) bool { return !strings.Contains(item, platform.MapredHome) }
	passed := site.Trimmed("yarn.nodemanager.env-whitelist") + site.Trimmed("yarn.nodemanager.admin-env")
	return !hadoop.BuiltIn && hadoop.AtLeast(3, 0) && site.Trimmed("yarn.nodemanager.aux-services") != "" &&
		!slices.ContainsFunc(site.Strings(platform.MapReduceKey), isIndependent) &&
		isIndependent(passed) && b.environmentOf(process, s)(platform.MapredHome) == ""
}

func (s *installation) bundlesHadoop() bool {
	return slices.ContainsFunc(s.jars, func(entry link.Entry) bool {
		return texts.HasAnyPrefix(filepath.Base(entry.Source.Path), "hadoop-common", "hadoop-client-api")
	})
}
