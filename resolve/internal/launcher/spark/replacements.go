package spark

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
)

// checkReplacements looks at the user's jars that come before Spark's in the system loader. Spark
// is presumed to work on its own, so its code is followed only if one of them takes something away.
func (b *builder) checkReplacements(driver *engine.Process) {
	system := driver.Loader.Parent
	if system == b.spark.system {
		return
	}
	lacksMembers := false
	for _, entry := range system.Entries {
		if entry.Platform {
			continue
		}
		if replaced, lost := b.lostMember(system, entry.Source); replaced != nil {
			lacksMembers = true
			b.report(engine.Draft{
				Rule: replacedLibrary, Certainty: engine.Possible, Subject: entry.Source.Path,
				Statement: entry.Source.Label() + " takes the place of Spark's " + replaced.Label(),
				Detail:    "it is " + entry.Why + ", so Spark's own code runs on it too, and it lacks " + lost,
			}, driverName)
		}
	}
	b.checkJackson(system)
	if lacksMembers {
		startup := *driver
		startup.Models = nil
		startup.Opaque = nil
		startup.Own = nil
		startup.LikelyOnly = true
		startup.Roots = []engine.Root{{Lead: []finding.Step{{Where: "Spark", Action: "starts"}}, Run: startSpark}}
		startup.Concerns = func(failure *interp.ReachedFailure) bool {
			copies := system.Copies(failure.Class, b.release())
			return !failure.Speculative && len(copies) > 1 && !copies[0].Platform
		}
		b.analysis.Check(&startup)
	}
}

// lostMember finds a member that a jar of Spark's has, and that the user's copy of its class lacks.
func (b *builder) lostMember(system *link.Loader, jar *jarscan.Source) (replaced *jarscan.Source, member string) {
	release := b.release()
	vm := link.NewVM(link.Options{Java: b.runtime.API})
	for name, hidden := range launch.ReplacedClasses(system, jar, release) {
		theirs, err := hidden.Class(name, release)
		ours, _ := vm.Load(system, name)
		if err != nil || ours == nil || !theirs.Flags.Has(classfile.Public) {
			continue
		}
		for _, m := range slices.Concat(theirs.Fields, theirs.Methods) {
			if m.Flags.Has(classfile.Public) && ours.FindMethod(m.Name, m.Descriptor) == nil && ours.FindField(m.Name, m.Descriptor) == nil {
				return hidden, ours.MemberFailure("", "", m.Name, m.Descriptor, "").Subject
			}
		}
	}
	return nil, ""
}

// startSpark runs Spark's own code for a new SparkContext. The way through that has many branches,
// so the objects that every start initialises are named too.
func startSpark(c *call) {
	for _, name := range []string{"internal/config/package$", "internal/config/UI$", "util/Utils$", "storage/StorageUtils$", "rdd/RDDOperationScope$"} {
		if object, _ := c.VM().Load(c.StartLoader(), sparkPackage+name); object != nil {
			c.Maybe(1, func() { c.Initialize(object) })
		}
	}
	context, _ := c.VM().Load(c.StartLoader(), sparkPackage+"SparkContext")
	if context != nil {
		if constructor := context.DeclaredMethod("<init>", "()V"); constructor != nil {
			c.Construct(constructor)
		}
	}
}

// checkJackson does as Jackson's Scala module, which Spark registers for its first operation on an
// RDD: it refuses a jackson-databind of another minor version.
func (b *builder) checkJackson(system *link.Loader) {
	release := b.release()
	databinds := system.Copies(knownlibs.JacksonDatabind, release)
	modules := system.Copies(knownlibs.JacksonScalaModule, release)
	if len(databinds) == 0 || len(modules) == 0 || databinds[0].Platform && modules[0].Platform {
		return
	}
	databind := databinds[0].Source
	module := modules[0].Source
	have := minorVersion(databind, "jackson-databind")
	want := minorVersion(module, "jackson-module-scala")
	if have != "" && want != "" && have != want {
		b.report(engine.Draft{
			Rule: string(failurekind.MismatchedVersion), Certainty: engine.Certain, Subject: databind.Path, Related: []string{"Jackson"},
			Throws:  "com.fasterxml.jackson.databind.JsonMappingException",
			Who:     "the driver",
			Outcome: "refuse Jackson " + have + ": Spark's Scala module needs " + want,
			Detail:  databind.Label() + " is " + databinds[0].Why + ", and " + module.Label() + " is " + modules[0].Why,
			Fixes:   []finding.Fix{{Action: "take Jackson off the " + extraClassPath + "; if the job needs its own, relocate it"}},
		}, driverName)
	}
}

// minorVersion is the 2.15 of 2.15.2, if the jar is that artifact.
func minorVersion(jar *jarscan.Source, artifact string) string {
	coordinates := jar.Coordinates()
	if parts := strings.Split(coordinates.Version, "."); len(parts) > 1 && strings.HasPrefix(coordinates.Artifact, artifact) {
		return parts[0] + "." + parts[1]
	}
	return ""
}
