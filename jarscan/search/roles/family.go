package roles

import (
	"slices"
	"sync"

	"jarscan/classfile"
)

// Family is the subtypes of some types. It keeps its answer for each supertype, so testing all the
// classes of a hierarchy takes one look at each, however deep it is. It is as safe for concurrent
// use as its [Hierarchy].
type Family struct {
	hierarchy *Hierarchy
	isFounder func(name string) bool
	known     sync.Map // name to whether it is a founder or has one among its supertypes
}

// Family returns the family of the types whose internal names pass a test.
func (h *Hierarchy) Family(isFounder func(name string) bool) *Family {
	return &Family{hierarchy: h, isFounder: isFounder}
}

// Includes reports whether one of a class's supertypes is a founder. It needs only headers.
func (f *Family) Includes(class *classfile.Class) bool {
	return f.isMember(class.Super) || slices.ContainsFunc(class.Interfaces, f.isMember)
}

func (f *Family) isMember(name string) bool {
	if member, found := f.known.Load(name); found {
		return member.(bool)
	}
	// Membership flows down from the founders, so a cycle needs no care of its own.
	subtypes, pending := f.explore(name)
	members := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if !members[pending[0]] {
			members[pending[0]], pending = true, append(pending, subtypes[pending[0]]...)
		}
	}
	for met := range subtypes {
		f.known.Store(met, members[met])
	}
	return members[name]
}

// explore goes up from a type as far as the answers that are known. It gives the direct subtypes of
// each type that it met, and the types that are members for certain.
func (f *Family) explore(start string) (subtypes map[string][]string, members []string) {
	subtypes = map[string][]string{start: nil}
	for pending := []string{start}; len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		member, known := f.known.Load(name)
		if member == true || name != "" && f.isFounder(name) {
			members = append(members, name)
		} else if !known {
			for _, super := range f.directSupertypes(name) {
				if _, met := subtypes[super]; !met {
					pending = append(pending, super)
				}
				subtypes[super] = append(subtypes[super], name)
			}
		}
	}
	return subtypes, members
}

func (f *Family) directSupertypes(name string) []string {
	if name == "" || name == object {
		return nil
	}
	class := f.hierarchy.lookup(name)
	if class == nil {
		return nil
	}
	return append([]string{class.Super}, class.Interfaces...)
}
