package preflight

import (
	"slices"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conflicts"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// Conflicts compares the jars and class folders at or under paths, which are in class-path order.
// It follows no manifest Class-Path, and fails if there is no class to compare.
func Conflicts(paths []string, java *jdk.API) (*finding.Conflicts, error) {
	return conflicts.Find(paths, java)
}

// Conflicts lists the pairs of jars that define the same classes in some process, where at least
// one of the two is the user's.
func (t *Target) Conflicts() []finding.Conflict {
	var all []finding.Conflict
	var compared [][]link.Entry
	seen := map[[2]finding.Jar]bool{}
	for _, process := range t.result.Processes {
		entries := searchOrder(process)
		if slices.ContainsFunc(compared, func(other []link.Entry) bool { return slices.Equal(other, entries) }) {
			continue
		}
		compared = append(compared, entries)
		for _, c := range conflicts.Among(entries, process.Java) {
			if pair := [2]finding.Jar{c.Winner, c.Shadowed}; !seen[pair] {
				seen[pair] = true
				all = append(all, c)
			}
		}
	}
	return request.Hide(t.request.Secrets, all)
}

// searchOrder lists a process's entries as they are searched for a class of an ordinary library.
func searchOrder(process *engine.Process) []link.Entry {
	var entries []link.Entry
	for _, loader := range loadersOf(process) {
		if loader.Order != nil && loader.Order("library/Class") == link.ChildFirst {
			entries = slices.Concat(loader.Entries, entries)
		} else {
			entries = append(entries, loader.Entries...)
		}
	}
	return entries
}
