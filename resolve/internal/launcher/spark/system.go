package spark

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
)

// systemLoader is the parent of a JVM's user loader: its extraClassPath, then Spark.
func (b *builder) systemLoader(process string, s settings) *link.Loader {
	var extra, spark []link.Entry
	switch {
	case process == executorName && s.isOnKubernetes() && b.host == nil:
		spark = b.executorPodPath(s)
	case s.isOnCluster(process):
		elements, origin := extraElements(process, s)
		extra = b.openOnCluster(process, elements, origin, s)
		spark = b.sparkOnCluster(process, s)
	case b.host == nil:
		extra = b.extraHere(s)
		spark = b.spark.system.Entries
	default: // a host's JVM has started already, with its own folder on the class path
		extra = b.folderOf(b.host.Files, b.openArchives(b.host.Archives))
		spark = b.spark.system.Entries
	}
	if len(extra) == 0 && (!s.isOnCluster(process) || slices.Equal(spark, b.spark.system.Entries)) {
		return b.spark.system // whose index is then built once
	}
	entries := slices.Concat(extra, spark)
	if s.isOnYARN() && s.isOnCluster(process) && process != executorName && b.host == nil && b.lacksMaster(entries, s) {
		b.reportMissingMaster(process, s)
		entries = append(entries, b.spark.jars...) // so that one cause gives one finding
	}
	return &link.Loader{Name: "system", Entries: entries}
}

// sparkOnCluster is what follows the extraClassPath of a JVM on the cluster.
func (b *builder) sparkOnCluster(process string, s settings) []link.Entry {
	switch {
	case s.isOnYARN():
		return b.containerClassPath(process, s)
	case b.host != nil:
		return b.host.Shipped
	}
	return slices.Concat(b.spark.conf, b.spark.jars, b.spark.hadoopConf, b.distribution(process, s))
}

// distribution is the SPARK_DIST_CLASSPATH of a JVM on the cluster.
func (b *builder) distribution(process string, s settings) []link.Entry {
	if b.environmentOf(process, s)(distVariable) != "" {
		return b.inVariable(process, distVariable, s)
	}
	return b.spark.distribution
}

const (
	yarnPathVariable = "CLASSPATH"
	podPathVariable  = "SPARK_EXTRA_CLASSPATH"
)

// classPathKeys are the settings that hold a class path.
var classPathKeys = []string{
	keyOf(driverName, extraClassPath), keyOf(executorName, extraClassPath),
	executorEnvPrefix + yarnPathVariable, executorEnvPrefix + podPathVariable, executorEnvPrefix + distVariable,
	yarnMasterEnvPrefix + yarnPathVariable, podEnvPrefix + distVariable,
}

// inVariable opens the class path that the launch puts in a variable of a JVM on the cluster.
func (b *builder) inVariable(process, name string, s settings) []link.Entry {
	classPath := strings.ReplaceAll(b.environmentOf(process, s)(name), "<CPS>", ":")
	elements := slices.DeleteFunc(elementsOf(classPath), func(element string) bool {
		return strings.Trim(element, "${}") == name && element != name // what it holds already
	})
	return b.openOnCluster(process, elements, link.Origin{Why: "in the " + process + "'s " + name}, s)
}

func extraElements(process string, s settings) (elements []string, origin link.Origin) {
	if process == yarnMasterName {
		process = driverName // in client mode too, it gets the driver's
	}
	key := keyOf(process, extraClassPath)
	return elementsOf(s.get(key)), s.origin(key)
}

// extraHere opens the extraClassPath of a driver that runs on this machine.
func (b *builder) extraHere(s settings) []link.Entry {
	elements, origin := extraElements(driverName, s)
	classPath := &launch.ClassPath{Request: b.request, Release: b.release()}
	for _, element := range elements {
		if place, known := b.spark.places[element]; known {
			classPath.Entries = append(classPath.Entries, place...)
		} else {
			classPath.Add([]string{element}, origin)
		}
	}
	b.analysis.ReportIn([]string{driverName}, classPath.Drafts...)
	return classPath.Entries
}

// openOnCluster opens a class path as a node reads it. It ships nothing: a relative element
// finds only what was shipped otherwise, and an absolute one is taken to be as it is here.
func (b *builder) openOnCluster(process string, elements []string, origin link.Origin, s settings) (entries []link.Entry) {
	for _, element := range elements {
		relative := element
		for _, folder := range []string{"$PWD/", "${PWD}/", "{{PWD}}/"} {
			relative = strings.TrimPrefix(relative, folder)
		}
		place, known := b.spark.places[element]
		switch {
		case known:
			entries = append(entries, place...)
		case strings.ContainsAny(relative, "${}"+unresolved):
			b.report(unseenExtra(element, element+" is "+origin.Why+", and has a variable", "its value on the nodes is not known"), process)
		case filepath.IsAbs(element):
			entries = append(entries, b.onNodes(process, element, origin)...)
		default:
			entries = append(entries, b.inWorkingFolder(process, path.Clean(relative), origin, s)...)
		}
	}
	return entries
}

// unseenExtra is [unseen] for an element of an extraClassPath, which goes before Spark's jars.
func unseenExtra(element, message, cause string) engine.Draft {
	draft := unseen(element, message, cause)
	draft.MayCure = blamesBundledLibrary
	return draft
}

func (b *builder) onNodes(process, element string, origin link.Origin) []link.Entry {
	classPath := &launch.ClassPath{Request: b.request, Release: b.release()}
	local := element
	if b.files != nil {
		located, _ := b.locateOnNodes(element)
		local, _ = located.LocalPath()
	}
	classPath.Add([]string{local}, link.Origin{Why: origin.Why + ", and taken to be on every node"})
	if len(classPath.Entries) == 0 {
		b.report(unseenExtra(element, element+" is "+origin.Why+", and is not on this machine", "the nodes may have it"), process)
	}
	return classPath.Entries
}
