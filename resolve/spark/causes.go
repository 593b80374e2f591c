package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// Explain puts a finding in the terms of Spark's users.
func (l *command) Explain(f *engine.Draft) {
	if f.Need == nil || l.spark == nil || f.Need.Process.Name != driverName && f.Need.Process.Name != executorName {
		return
	}
	// In local mode the driver's JVM is the executor too.
	if slices.ContainsFunc(f.Chain, func(step finding.Step) bool { return strings.HasSuffix(step.Action, handsOver) }) &&
		slices.Equal(f.Processes, []string{driverName}) {
		f.Processes = []string{executorName}
		f.Who = "executors"
	}
	switch link.Kind(f.Rule) {
	case failurekind.MissingDataSource:
		f.Outcome = "find no data source " + f.Subject
		if f.Throws == "java.lang.Exception" {
			f.Throws = "org.apache.spark.sql.AnalysisException"
		}
	case failurekind.MissingFileSystem:
		f.Outcome = "find no file system for " + f.Subject + "://"
	}
	if cause, _ := l.diagnose(f); cause != "" {
		f.Detail = cause
	}
}

// blamesBundledLibrary reports whether a finding is of a member that one of the platform's
// libraries lacks, which another version could supply. Spark and Scala cannot be replaced so.
func blamesBundledLibrary(f *engine.Draft) bool {
	return (f.Rule == string(link.MissingMethod) || f.Rule == string(link.MissingField)) &&
		f.Need != nil && f.Need.Loaded != nil && f.Need.Loaded.Platform && !texts.HasAnyPrefix(f.Need.Class, sparkPackage, "scala/")
}

// diagnose names the usual causes, with the change to the build that mends each.
func (l *command) diagnose(f *engine.Draft) (cause, advice string) {
	need, scala := f.Need, l.spark.scala
	isSparks := need.Loaded != nil && need.Loaded.Platform
	isMissing := f.Rule == string(link.MissingClass) && len(need.Suppliers) == 0
	switch {
	case strings.Contains(need.Detail, registry.LostInMerge):
		return "", "merge the files in META-INF/services when you build the jar: Maven's ServicesResourceTransformer, sbt's MergeStrategy.concat"
	case f.Rule == string(link.LoaderConstraint) && need.Process.Loader.Order != nil:
		return userPathIsFirst + " gives the job a second copy of a class that it shares with Spark",
			"leave Spark, Scala and the logging libraries out of your jars: mark them as provided"
	case scala != "" && (isSparks || isMissing) && isScalaMismatch(f):
		return "the code was built for another Scala binary version than " + scala + ", which this Spark uses",
			"build it with Scala " + scala + ", and use libraries whose names end in _" + scala
	case strings.HasPrefix(need.Class, sparkPackage) && (isSparks || isMissing && l.hasPackageOf(need)):
		return "the code was built for another Spark than " + l.spark.version,
			"build it against Spark " + l.spark.version + ", and use connectors that were made for that release"
	case isSparks && len(need.Suppliers) > 0:
		return "Spark's own copy of the library wins", "relocate your copy of the library when you build the jar"
	case isSparks:
		return "", "build against " + need.Loaded.Source.Label() + ", or ship your own version of it and relocate that"
	}
	return "", ""
}

// isScalaMismatch picks the failures in Scala's own library, and in signatures that differ only by
// Scala's version: 2.13 made Seq mean the immutable one.
func isScalaMismatch(f *engine.Draft) bool {
	if isModule := texts.HasAnyPrefix(f.Subject, "scala.xml.", "scala.util.parsing.", "scala.collection.compat.", "scala.tools."); isModule {
		return false
	}
	if strings.HasPrefix(f.Subject, "scala.") {
		return true
	}
	if f.Rule != string(link.MissingMethod) || !strings.Contains(f.Subject, "scala.collection.") {
		return false
	}
	const old, current = "scala.collection.Seq", "scala.collection.immutable.Seq"
	other := strings.NewReplacer(old, current, current, old).Replace(f.Subject)
	class, _ := link.NewVM(f.Need.Process.Options).Load(f.Need.Loader, f.Need.Class)
	return class != nil && slices.ContainsFunc(class.Methods, func(m link.Method) bool {
		return class.MemberFailure("", "", m.Name, m.Descriptor, "").Subject == other
	})
}

// hasPackageOf tells a class that Spark has dropped from one of a module that it does not bundle.
func (l *command) hasPackageOf(need *engine.Need) bool {
	pkg := need.Class[:strings.LastIndexByte(need.Class, '/')]
	return !strings.Contains(pkg, "/avro") && slices.ContainsFunc(l.spark.system.Entries, func(entry link.Entry) bool {
		return !entry.Source.IsFolder() && slices.Contains(entry.Source.Packages(l.runtime.API.Release), pkg)
	})
}
