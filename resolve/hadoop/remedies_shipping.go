package hadoop

import (
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
)

// maxSuppliers is how many of the jars that hold a class are tried.
const maxSuppliers = 2

// shipping proposes the ways to bring a jar to the processes that miss it.
func (l *command) shipping(f *engine.Draft, at *scene) []engine.Remedy {
	onYARN := slices.ContainsFunc(at.jvm.Jobs, func(submitted *job.Job) bool { return !submitted.IsLocal() })
	inClient := !onYARN || slices.Contains(f.Processes, clientName)
	inContainers := onYARN && slices.ContainsFunc(f.Processes, func(name string) bool { return name != clientName })
	var remedies []engine.Remedy
	for _, jar := range l.candidates(f.Need) {
		if !jar.IsNested() {
			remedies = append(remedies, l.naming(jar, at, inClient, inContainers)...)
		}
		packed := l.copy()
		packed.packed = append(packed.packed, jar)
		remedies = append(remedies, engine.Remedy{Fix: finding.Fix{Action: "put " + path.Base(jar.Path) + " in lib/ inside " + l.jarPath}, Launch: packed})
		if at.isLocal() && sourcesOf(f.Need.Process.Loader)[jar.Path] != nil {
			remedies = append(remedies, l.setting("run on YARN", at, job.Framework, "yarn"))
		}
	}
	return remedies
}

// candidates picks the jars worth shipping: one for each version of the class, and one that a
// command line can name if there is such.
func (l *command) candidates(need *engine.Need) []*jarscan.Source {
	var jars []*jarscan.Source
	for _, jar := range need.Suppliers {
		at := slices.IndexFunc(jars, func(other *jarscan.Source) bool {
			return other.ClassChecksum(need.Class, l.release()) == jar.ClassChecksum(need.Class, l.release())
		})
		switch {
		case jar == l.jar:
			return nil // the class is where it belongs, and something else is wrong
		case at < 0:
			jars = append(jars, jar)
		case jars[at].IsNested() || !jarscan.IsJarName(jars[at].Path):
			jars[at] = jar
		}
	}
	return jars[:min(len(jars), maxSuppliers)]
}

// naming puts a jar on HADOOP_CLASSPATH for the client, and in -libjars for containers.
func (l *command) naming(jar *jarscan.Source, at *scene, inClient, inContainers bool) []engine.Remedy {
	changed := l.copy()
	var places []string
	if inClient {
		changed.appended, places = append(changed.appended, jar), append(places, "on "+classPathVariable)
	}
	if inContainers {
		if !at.parses() {
			return nil
		}
		changed.addLibJar(jar.Path, at.session)
		places = append(places, inLibJars.Why)
	}
	name := jar.Path
	if inClient && job.Text(name).Scheme() != "" {
		name = "a local copy of " + name
	}
	return []engine.Remedy{changed.remedy("put "+name+" "+strings.Join(places, " and "), at.session)}
}

// unshadowing proposes the ways to make another copy of a class the one that is loaded.
func (l *command) unshadowing(f *engine.Draft, at *scene) []engine.Remedy {
	loaded := f.Need.Loaded
	var remedies []engine.Remedy
	theirs := slices.DeleteFunc(slices.Clone(f.Need.Suppliers), func(s *jarscan.Source) bool { return slices.Contains(l.Platform.Sources(), s) })
	switch {
	case loaded.Platform && len(theirs) == 0:
		return []engine.Remedy{{Fix: finding.Fix{Action: "build against the cluster's " + loaded.Source.Label() + ", or bring the version that you need under another package name"}}}
	case at.cache != nil && !at.isLocal():
		remedies = append(remedies, l.setting("give the job a class loader of its own", at, job.JobLoader, "true"))
		if loaded.Platform {
			remedies = append(remedies, l.setting("put the job's jars first", at, job.UserFirst, "true"))
		}
	default:
		isolated := l.copy()
		isolated.environment[loaderVariable] = "true"
		remedies = append(remedies, isolated.remedy("give the job a class loader of its own", at.session))
	}
	if at.cache == nil || at.isLocal() {
		for _, jar := range theirs[:min(len(theirs), maxSuppliers+1)] {
			if !jar.IsNested() {
				first := l.copy()
				first.first, first.environment[userFirstVariable] = append(first.first, jar), "true"
				remedies = append(remedies, first.remedy("put "+jar.Path+" before "+path.Base(loaded.Source.Path), at.session))
			}
		}
	}
	if loaded.Platform {
		return append(remedies, engine.Remedy{Fix: finding.Fix{Action: "relocate the library to a package of your own, as the Maven Shade plugin does"}})
	}
	return append(remedies, engine.Remedy{Fix: finding.Fix{Action: "replace " + loaded.Source.Label() + " with a version that fits, or leave it out"}})
}
