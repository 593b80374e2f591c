package ownership

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/knownlibs"
)

// domains are the segments, beside those of two letters as in uk/co, that name no project.
var domains = strings.Fields("com org net edu gov dev info software")

func isDomain(segment string) bool { return len(segment) <= 2 || slices.Contains(domains, segment) }

// RootOf is the package, at or above this one, that stands for its project.
func RootOf(pkg string) string {
	start := 0
	for segment := range strings.SplitSeq(pkg, "/") {
		root := pkg[:start+len(segment)]
		if !isDomain(segment) && !slices.Contains(knownlibs.Umbrellas, root) {
			return root
		}
		start = len(root) + 1
	}
	return pkg
}

func isWellKnown(root string) bool {
	isAbove := func(umbrella string) bool { return isWithin(root, umbrella) }
	return slices.Contains(knownlibs.Roots, root) || slices.ContainsFunc(knownlibs.Umbrellas, isAbove)
}
