// Package search finds and describes classes in jars: it is the library behind the find and show
// commands.
//
// Call [Find] or [Show]. Both match names in the jars' directories first, and read only the classes
// that match and their supertypes. A supertype that the jars lack comes from the scope's platform or
// the JDK, which are asked only then. A jar or class that cannot be read is listed among the result's
// problems, and hides nothing else.
package search

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/jarscan/search/roles"
)

// Query selects classes. Its zero value selects all.
type Query struct {
	// Pattern is as for [jarscan.ParsePattern].
	Pattern string
	// Kind keeps the classes with this role.
	Kind roles.Role
	// Extends keeps the subtypes of this class or interface, named as for [jarscan.ParseName].
	Extends string
}

// Match is a class that was found.
type Match struct {
	Name string `json:"name"` // binary name
	Jar  string `json:"jar"`  // as in [jarscan.Source.Path]
	// Abstract is set for an abstract class or an interface, which a job cannot use as it is.
	Abstract bool         `json:"abstract"`
	Roles    []roles.Part `json:"roles"`
}

func (m Match) name() string { return m.Name }

// Result holds the classes that were found, by name and then in the order of the paths.
type Result[T any] struct {
	Classes []T
	// Near are binary names close to the one asked for, if no name matched.
	Near []string
	// AbsentSuperclass is set if a filter kept no class, and might have with the jar of this one.
	AbsentSuperclass string
	// Problems say what could not be read. That of a file is a [*jarscan.InputError].
	Problems []error
	// Empty is set if there was no class to search.
	Empty bool
}

// Find lists the classes that a query selects. An error means that the query or the scope is wrong.
func Find(query Query, scope Scope) (*Result[Match], error) {
	pattern, err := jarscan.ParsePattern(query.Pattern)
	if err != nil {
		return nil, err
	}
	filter, err := newFilter(query)
	if err != nil {
		return nil, err
	}
	s, err := newSearcher(scope)
	if err != nil {
		return nil, err
	}
	defer s.close()
	candidates := s.catalog.Select(pattern.Matches)
	result := collect(s, filter.apply(s, candidates), s.match)
	if len(candidates) == 0 {
		result.Near = s.near(pattern)
	} else if len(result.Classes) == 0 {
		result.AbsentSuperclass = s.absentSuperclass(candidates)
	}
	return result, nil
}

// absentSuperclass gives the class that cannot be found, and that most of some classes extend; or nothing.
func (s *searcher) absentSuperclass(copies []jarscan.Copy) (name string) {
	counts := map[string]int{}
	for _, at := range copies {
		class := s.header(at)
		if class == nil || class.Super == "" || s.lookup(class.Super, at.Source, s.header, s.jdk, s.platform) != nil {
			continue
		}
		if counts[class.Super]++; counts[class.Super] > counts[name] {
			name = class.Super
		}
	}
	return classfile.BinaryName(name)
}

func (s *searcher) match(at jarscan.Copy, class *classfile.Class) Match {
	return Match{
		Name: classfile.BinaryName(at.Name), Jar: at.Source.Path, Abstract: class.Flags.Has(classfile.Abstract),
		Roles: append([]roles.Part{}, s.roles(at.Source).Describe(class)...),
	}
}

// collect reads and describes classes in parallel.
func collect[T interface{ name() string }](s *searcher, copies []jarscan.Copy, describe func(jarscan.Copy, *classfile.Class) T) *Result[T] {
	classes := parallel.Collect(copies, func(at jarscan.Copy) (description T, readable bool) {
		if class := s.uncached(at); class != nil {
			return describe(at, class), true
		}
		return description, false
	})
	slices.SortStableFunc(classes, func(a, b T) int { return strings.Compare(a.name(), b.name()) })
	return &Result[T]{Classes: classes, Problems: s.problems(), Empty: s.catalog.IsEmpty()}
}

func (s *searcher) near(pattern jarscan.Pattern) []string {
	speller := jarscan.NewSpeller(pattern.String())
	var names []string
	for _, at := range s.catalog.Select(speller.IsNear) {
		names = append(names, at.Name)
	}
	return speller.Nearest(names)
}
