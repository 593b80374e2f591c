package roles

import (
	"slices"
	"sync"

	"jarscan/classfile"
)

// Subtypes tells the subtypes of some base types. It keeps its answer for each supertype, so testing all the
// classes of a hierarchy takes one look at each, however deep it is. It is as safe for concurrent
// use as its [Hierarchy].
type Subtypes struct {
	hierarchy *Hierarchy
	isBase    func(name string) bool
	known     sync.Map // name to whether it is a base type or has one among its supertypes
}

// Subtypes returns the subtypes of the types whose internal names pass a test.
func (h *Hierarchy) Subtypes(isBase func(name string) bool) *Subtypes {
	return &Subtypes{hierarchy: h, isBase: isBase}
}

// Includes reports whether one of a class's supertypes is a base type. It needs only headers.
func (s *Subtypes) Includes(class *classfile.Class) bool {
	return s.isMember(class.Super) || slices.ContainsFunc(class.Interfaces, s.isMember)
}

func (s *Subtypes) isMember(name string) bool {
	if member, found := s.known.Load(name); found {
		return member.(bool)
	}
	// Membership flows down from the base types, so a cycle needs no care of its own.
	subtypes, pending := s.explore(name)
	members := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if !members[pending[0]] {
			members[pending[0]] = true
			pending = append(pending, subtypes[pending[0]]...)
		}
	}
	for met := range subtypes {
		s.known.Store(met, members[met])
	}
	return members[name]
}

// explore goes up from a type as far as the answers that are known. It gives the direct subtypes of
// each type that it met, and the types that are members for certain.
func (s *Subtypes) explore(start string) (subtypes map[string][]string, members []string) {
	subtypes = map[string][]string{start: nil}
	for pending := []string{start}; len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		member, known := s.known.Load(name)
		if member == true || name != "" && s.isBase(name) {
			members = append(members, name)
		} else if !known {
			for _, super := range s.directSupertypes(name) {
				if _, met := subtypes[super]; !met {
					pending = append(pending, super)
				}
				subtypes[super] = append(subtypes[super], name)
			}
		}
	}
	return subtypes, members
}

func (s *Subtypes) directSupertypes(name string) []string {
	if name == "" || name == object {
		return nil
	}
	class := s.hierarchy.lookup(name)
	if class == nil {
		return nil
	}
	return append([]string{class.Super}, class.Interfaces...)
}
