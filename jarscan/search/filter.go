package search

import (
	"fmt"
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/jarscan/search/roles"
)

// filter is the part of a query that needs the hierarchy.
type filter struct {
	kind    roles.Role
	extends *jarscan.Pattern
}

func newFilter(query Query) (filter, error) {
	if query.Kind != "" && !slices.Contains(roles.All(), query.Kind) {
		return filter{}, fmt.Errorf("%q is not a role; the roles are %v", query.Kind, roles.All())
	}
	if query.Extends == "" {
		return filter{kind: query.Kind}, nil
	}
	extends, err := jarscan.ParseName(query.Extends)
	if err == nil && extends.Matches("java/lang/Object") { // also above the supertypes that cannot be found
		return filter{kind: query.Kind}, nil
	}
	return filter{kind: query.Kind, extends: &extends}, err
}

// apply may read every class of every jar, so it keeps only their headers.
func (f filter) apply(s *searcher, copies []jarscan.Copy) []jarscan.Copy {
	if f == (filter{}) {
		return copies
	}
	read := s.header
	if f.kind == roles.Driver {
		read = s.uncached
	}
	testFor := bySource(func(source *jarscan.Source) func(*classfile.Class) bool { return f.test(s, source) })
	return parallel.Collect(copies, func(at jarscan.Copy) (jarscan.Copy, bool) {
		class := read(at)
		return at, class != nil && testFor(at.Source)(class)
	})
}

// test is the filter for the classes of one source.
func (f filter) test(s *searcher, source *jarscan.Source) func(*classfile.Class) bool {
	hierarchy := s.hierarchy(source, s.header)
	subtypes := s.wholeHierarchy(source, s.header).Subtypes(func(name string) bool { return f.extends.Matches(name) })
	return func(class *classfile.Class) bool {
		return (f.kind == "" || hierarchy.Has(class, f.kind)) && (f.extends == nil || subtypes.Includes(class))
	}
}
