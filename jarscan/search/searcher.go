package search

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/jarscan/search/roles"
)

// A searcher reads classes from the searched jars, the platform and the JDK. For a class that cannot
// be read it gives nil, and records the problem.
type searcher struct {
	opener        jarscan.Opener
	catalog       *jarscan.Catalog
	jdk, platform supplier
	headers       parallel.Memo[jarscan.Copy, *classfile.Class]
	// roles knows the hierarchy of a source's classes, and sortedNames lists them.
	roles       func(*jarscan.Source) *roles.Hierarchy
	sortedNames func(*jarscan.Source) []string

	mu         sync.Mutex
	unreadable map[string]error // by message, since a class may be read twice
}

func newSearcher(scope Scope) (*searcher, error) {
	s := &searcher{unreadable: map[string]error{}}
	s.roles = bySource(func(source *jarscan.Source) *roles.Hierarchy { return s.hierarchy(source, s.class) })
	s.sortedNames = bySource(func(source *jarscan.Source) []string { return source.ClassNames(math.MaxInt) })
	if err := s.setSuppliers(scope); err != nil {
		return nil, err
	}
	if len(scope.Paths) == 0 {
		scope.Paths = []string{"."}
	}
	s.catalog = s.opener.OpenCatalog(scope.Paths)
	return s, nil
}

func (s *searcher) close() { s.opener.Close() }

// reader is one of the three ways to read a class.
type reader func(jarscan.Copy) *classfile.Class

func (s *searcher) class(at jarscan.Copy) *classfile.Class { return s.read(at, at.Source.Class) }

func (s *searcher) uncached(at jarscan.Copy) *classfile.Class {
	return s.read(at, func(name string, release int) (*classfile.Class, error) {
		return at.Source.ClassUncached(name, release, nil)
	})
}

func (s *searcher) header(at jarscan.Copy) *classfile.Class {
	class, _ := s.headers.Get(at, func() (*classfile.Class, error) { return s.read(at, at.Source.ClassHeader), nil })
	return class
}

func (s *searcher) read(at jarscan.Copy, parse func(name string, release int) (*classfile.Class, error)) *classfile.Class {
	class, err := parse(at.Name, at.Release())
	if err == nil && class.Name != at.Name {
		err = &jarscan.InputError{
			Path: at.Source.PathOf(at.Source.ClassFile(at.Name, at.Release())),
			Err:  fmt.Errorf("it holds %s, which the JVM cannot load from this path", classfile.BinaryName(class.Name)),
		}
	}
	if err != nil {
		s.addProblem(err)
		return nil
	}
	return class
}

func (s *searcher) addProblem(problem error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unreadable[problem.Error()] = problem
}

func (s *searcher) problems() []error {
	problems := slices.Clone(s.catalog.Problems)
	for _, message := range slices.Sorted(maps.Keys(s.unreadable)) {
		problems = append(problems, s.unreadable[message])
	}
	return problems
}

// hierarchy is that of a source's classes, as far as roles go: it stops at the JDK, which has none.
func (s *searcher) hierarchy(source *jarscan.Source, read reader) *roles.Hierarchy {
	return roles.NewHierarchy(func(name string) *classfile.Class {
		if strings.HasPrefix(name, "java/") {
			return nil
		}
		return s.lookup(name, source, read, s.platform)
	}).WithLibraries()
}

// wholeHierarchy goes on into the JDK.
func (s *searcher) wholeHierarchy(source *jarscan.Source, read reader) *roles.Hierarchy {
	return roles.NewHierarchy(func(name string) *classfile.Class { return s.lookup(name, source, read, s.jdk, s.platform) })
}

// bySource keeps what compute gives for each source.
func bySource[T any](compute func(*jarscan.Source) T) func(*jarscan.Source) T {
	var memo parallel.Memo[*jarscan.Source, T]
	return func(source *jarscan.Source) T {
		value, _ := memo.Get(source, func() (T, error) { return compute(source), nil })
		return value
	}
}

// lookup finds a class in the jars, starting with the one that needs it, and then beyond them.
func (s *searcher) lookup(name string, from *jarscan.Source, read reader, suppliers ...supplier) *classfile.Class {
	if at, found := s.catalog.Locate(name, from); found {
		return read(at)
	}
	for _, supply := range suppliers {
		if class, _ := supply(name); class != nil {
			return class
		}
	}
	return nil
}
