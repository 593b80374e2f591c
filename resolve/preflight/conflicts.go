package preflight

import (
	"slices"

	"jarscan/resolve/conflicts"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// Conflicts lists the pairs of jars that define the same classes in some process, where at least
// one of the two is the user's.
func (t *Target) Conflicts() []conflicts.Conflict {
	var all []conflicts.Conflict
	var compared [][]link.Entry
	seen := map[[2]conflicts.Jar]bool{}
	for _, process := range t.result.Processes {
		entries := searchOrder(process)
		if slices.ContainsFunc(compared, func(other []link.Entry) bool { return slices.Equal(other, entries) }) {
			continue
		}
		compared = append(compared, entries)
		for _, c := range conflicts.Among(entries, process.Java) {
			if pair := [2]conflicts.Jar{c.Winner, c.Shadowed}; !seen[pair] {
				all, seen[pair] = append(all, c), true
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
