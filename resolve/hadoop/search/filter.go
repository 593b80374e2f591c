package search

import (
	"fmt"
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/hadoop/roles"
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
	return filter{kind: query.Kind, extends: &extends}, err
}

// apply may read every class of every jar, so it keeps only their headers.
func (f filter) apply(w *world, copies []jarscan.Copy) []jarscan.Copy {
	if f == (filter{}) {
		return copies
	}
	read := w.header
	if f.kind == roles.Driver {
		read = w.uncached
	}
	return parallel.Collect(copies, func(at jarscan.Copy) (jarscan.Copy, bool) {
		class := read(at)
		return at, class != nil && f.passes(w, at.Source, class)
	})
}

func (f filter) passes(w *world, source *jarscan.Source, class *classfile.Class) bool {
	if f.kind != "" && !w.hierarchy(source, w.header).Has(class, f.kind) {
		return false
	}
	return f.extends == nil || f.extends.Matches("java/lang/Object") ||
		slices.ContainsFunc(w.wholeHierarchy(source, w.header).Supertypes(class), f.extends.Matches)
}
