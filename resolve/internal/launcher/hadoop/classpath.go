package hadoop

import (
	"errors"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/link"
)

// The origins of what a job jar brings.
var (
	theJobJar    = link.Origin{Why: "the job jar"}
	inJobClasses = link.Origin{Why: "classes/ in the job jar"}
	inJobLib     = link.Origin{Why: "in lib/ of the job jar"}
)

// addPlatform adds the platform's entries that could be read to a class path, and drafts about the others.
func addPlatform(to *launch.ClassPath, entries ...platform.Entry) {
	for _, e := range entries {
		switch {
		case e.Source != nil:
			to.Entries = append(to.Entries, e.Linked())
		case errors.Is(e.Err, platform.ErrUnknownPlace):
			to.Drafts = append(to.Drafts, platform.UnknownClassPath(e.Path, e.Path+" is "+e.Origin().Why+", and could not be looked into", e.Err.Error()))
		case e.Err != nil:
			to.Drafts = append(to.Drafts, launch.Unreadable(e.Path, e.Origin(), e.Err))
		}
	}
}

// AddUnpacked adds what Hadoop unpacks from a job jar: classes/, and the files directly in lib/
// that takes accepts. It returns classes/, or nil if the jar has none.
func AddUnpacked(to *launch.ClassPath, jar *jarscan.Source, takes func(name string) bool) (classes *jarscan.Source) {
	if slices.ContainsFunc(jar.Files(), func(file string) bool { return strings.HasPrefix(file, "classes/") }) {
		classes = jar.Sub("classes/")
		to.AddSource(classes, inJobClasses)
	}
	to.AddNested(jar, "lib/", inJobLib, takes)
	return classes
}

func entriesFor(sources []*jarscan.Source, origin link.Origin) []link.Entry {
	var path launch.ClassPath
	for _, source := range sources {
		path.AddSource(source, origin)
	}
	return path.Entries
}
