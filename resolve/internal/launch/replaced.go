package launch

import (
	"iter"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/link"
)

// ReplacedClasses yields each class that a loader takes from a user's jar in place of a different
// copy of the platform's, with the platform's jar that holds that copy.
func ReplacedClasses(loader *link.Loader, jar *jarscan.Source, release int) iter.Seq2[string, *jarscan.Source] {
	return func(yield func(string, *jarscan.Source) bool) {
		for _, class := range jar.ClassNames(release) {
			copies := loader.Copies(class, release)
			at := slices.IndexFunc(copies, func(at link.Location) bool { return at.Platform })
			if at <= 0 || copies[0].Source != jar || strings.HasSuffix(class, "-info") {
				continue
			}
			hidden := copies[at].Source
			if jar.ClassChecksum(class, release) != hidden.ClassChecksum(class, release) && !yield(class, hidden) {
				return
			}
		}
	}
}
