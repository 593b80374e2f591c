package java

import (
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
)

// addMainJar does what -jar does, and returns the manifest; an empty one if the launcher would give up.
func (b *builder) addMainJar(path *launch.ClassPath) *jarscan.Manifest {
	if b.line.origin.Kind != byDefault.Kind {
		certainty := engine.Possible
		if b.line.origin.Kind == fromVariable.Kind {
			certainty = engine.Noteworthy // it may be set for other programs
		}
		b.drafts = append(b.drafts, engine.Draft{
			Rule: ignoredOption, Certainty: certainty, Subject: "-jar",
			Statement: "-jar makes the JVM ignore what is " + b.line.origin.Why,
			Detail:    "with -jar, the class path is that jar and the Class-Path of its manifest",
			Fixes:     []finding.Fix{{Action: "put the jar on the class path too, and name its main class in place of -jar"}},
		})
	}
	_, manifest := b.addRunnable(path, b.line.program, link.Origin{Why: "the -jar file"}, "Main-Class")
	if manifest == nil {
		return &jarscan.Manifest{}
	}
	for _, header := range []string{"Add-Exports", "Add-Opens"} {
		for pair := range strings.FieldsSeq(manifest.Get(header)) {
			b.options.Grant(pair, header == "Add-Opens")
		}
	}
	return manifest
}

// addRunnable adds a jar that the JVM cannot start without, and whose manifest must name a class
// under header. It returns nil after noting what is wrong.
func (b *builder) addRunnable(path *launch.ClassPath, name string, origin link.Origin, header string) (*jarscan.Source, *jarscan.Manifest) {
	jar, err := b.request.Opener.Open(b.request.Path(name))
	var manifest *jarscan.Manifest
	if err == nil && header == "Main-Class" {
		manifest, err = jar.ManifestOn(b.runtime.API.Release)
	} else if err == nil { // the JVM's own code reads an agent's
		manifest, err = jar.Manifest()
	}
	fail := func(cause, fix string) {
		b.drafts = append(b.drafts, engine.Draft{
			Rule: launch.UnrunnableJar, Certainty: engine.Certain, Subject: name,
			Statement: "the JVM cannot run " + name, Detail: cause, Fixes: []finding.Fix{{Action: fix}},
		})
	}
	switch {
	case launch.IsUnusable(err):
		fail(err.Error(), "correct the path, or build the jar again")
	case err != nil:
		b.drafts = append(b.drafts, launch.Unreadable(name, origin, err))
	case jar.IsFolder():
		fail("it is a folder", "put it on the class path, and name the main class")
	case len(manifest.Attributes) > 0 && !jar.Has(jarscan.ManifestFile):
		fail("the launcher, unlike a class loader, finds a manifest only if its name is in capitals", "rename it to "+jarscan.ManifestFile)
	case strings.HasPrefix(strings.ToLower(manifest.Ignored), strings.ToLower(header)+":"):
		fail("its manifest ends with "+header+" and no line break, so the JVM drops that line", "end the manifest with a line break")
	case launch.ClassIn(manifest, header) == "":
		fail("it has no main manifest attribute "+header, "add "+header+" to its META-INF/MANIFEST.MF")
	default:
		path.AddOpened(link.Entry{Source: jar, Origin: origin})
		return jar, manifest
	}
	return nil, nil
}
