package spark

import (
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
)

// userJars lists the user loader's jars in order.
func (b *builder) userJars(process string, s settings) []shipment {
	var application []shipment
	if b.application != nil {
		application = []shipment{*b.application}
	}
	switch {
	case s.isOnYARN() && s.isClusterMode():
		return b.containerJars(s)
	case process == executorName:
		return append(b.containerJars(s), application...) // executors fetch it from the driver, last
	}
	return slices.DeleteFunc(append(application, b.jars...), func(jar shipment) bool { return jar.containersOnly })
}

// containerJars lists the jars that are put in the working folder of a JVM on the cluster. Spark
// ships the first of each file name.
func (b *builder) containerJars(s settings) (kept []shipment) {
	jars := b.jars
	if b.application != nil && s.isOnYARN() && s.isClusterMode() {
		jars = append([]shipment{*b.application}, jars...)
		jars[0].link = "__app__.jar"
	}
	taken := map[string]*jarscan.Source{}
	for _, jar := range jars {
		if first := taken[jar.file]; first == nil || jar.file == "" {
			kept = append(kept, jar)
			taken[jar.file] = jar.Source
		} else if first != jar.Source {
			b.report(engine.Draft{
				Rule: lostSubmitOption, Certainty: engine.Possible, Subject: jar.Source.Path,
				Statement: jar.Source.Path + " is not shipped, since " + first.Path + " has the same file name",
				Detail:    "on the cluster all jars share one folder", Fixes: []finding.Fix{{Action: "rename one of them"}},
			})
		}
	}
	return kept
}

// addedJar opens a jar that the driver's code adds for the executors. A driver in one of YARN's
// containers looks for a plain path there.
func (b *builder) addedJar(name string, s settings) (jars []shipment) {
	origin := link.Origin{Why: "added by the driver's code"}
	if strings.HasPrefix(name, "ivy:") {
		return b.packageAt(name, s, origin)
	}
	if s.isOnYARN() && s.isClusterMode() && b.host == nil && isPlainPath(name) && !strings.Contains(name, "*") {
		for _, entry := range b.openOnCluster(executorName, []string{name}, origin, s) {
			jars = append(jars, shipment{Entry: entry})
		}
	} else if jar := b.openShipped(name, origin, false); jar != nil {
		jars = append(jars, *jar)
	}
	return jars
}

// userEntries follows manifests only where the jars stay beside their neighbours.
func (b *builder) userEntries(process string, jars []shipment) []link.Entry {
	if process == driverName && b.settings.isClusterMode() && b.seesPodFolder(b.settings) {
		return append(b.workingFolder(b.settings), entriesOf(jars)...)
	}
	if b.settings.isOnCluster(process) || b.host != nil {
		return entriesOf(jars)
	}
	classPath := &launch.ClassPath{Request: b.request, Release: b.release()}
	for _, jar := range jars {
		classPath.AddOpened(jar.Entry)
	}
	b.analysis.ReportIn([]string{process}, classPath.Drafts...)
	return classPath.Entries
}

func entriesOf(jars []shipment) (entries []link.Entry) {
	for _, jar := range jars {
		entries = append(entries, jar.Entry)
	}
	return entries
}
