package roles

import (
	"jarscan/classfile"
	"jarscan/jarscan/parallel"
)

// Hierarchy answers questions about supertypes. It is as safe for concurrent use as its lookup.
type Hierarchy struct {
	lookup func(name string) *classfile.Class
	bases  []base
	byRole parallel.Memo[Role, *Subtypes]
}

// NewHierarchy takes a function that finds a class by its internal name, or gives nil.
// It is asked for a class many times, so it should keep its answers.
func NewHierarchy(lookup func(name string) *classfile.Class) *Hierarchy {
	return &Hierarchy{lookup: lookup, bases: bases}
}

const object = "java/lang/Object"

// maxSupertypes ends the search in a hierarchy far larger than any real one.
const maxSupertypes = 256

// Supertypes lists all the supertypes of a class once, nearest first, without java/lang/Object.
// It includes those that cannot be found. A cyclic hierarchy does no harm.
func (h *Hierarchy) Supertypes(class *classfile.Class) []string {
	var names []string
	seen := map[string]bool{"": true, object: true}
	add := func(name string) {
		if !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	for next := 0; ; next++ {
		if class != nil {
			add(class.Super)
			for _, name := range class.Interfaces {
				add(name)
			}
		}
		if next == len(names) || len(names) >= maxSupertypes {
			return names
		}
		class = h.lookup(names[next])
	}
}
