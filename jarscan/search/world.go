package search

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/internal/parallel"
	"jarscan/jarscan"
	"jarscan/jarscan/search/roles"
)

// world is the searched jars and what surrounds them. Its readers give nil for a class that
// cannot be read, and note why.
type world struct {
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

func newWorld(scope Scope) (*world, error) {
	w := &world{unreadable: map[string]error{}}
	w.roles = bySource(func(source *jarscan.Source) *roles.Hierarchy { return w.hierarchy(source, w.class) })
	w.sortedNames = bySource(func(source *jarscan.Source) []string { return source.ClassNames(math.MaxInt) })
	if err := w.setSuppliers(scope); err != nil {
		return nil, err
	}
	if len(scope.Paths) == 0 {
		scope.Paths = []string{"."}
	}
	w.catalog = w.opener.OpenCatalog(scope.Paths)
	return w, nil
}

func (w *world) close() { w.opener.Close() }

// reader is one of the three ways to read a class.
type reader func(jarscan.Copy) *classfile.Class

func (w *world) class(at jarscan.Copy) *classfile.Class { return w.read(at, at.Source.Class) }

func (w *world) uncached(at jarscan.Copy) *classfile.Class {
	return w.read(at, at.Source.ClassUncached)
}

func (w *world) header(at jarscan.Copy) *classfile.Class {
	class, _ := w.headers.Get(at, func() (*classfile.Class, error) { return w.read(at, at.Source.ClassHeader), nil })
	return class
}

func (w *world) read(at jarscan.Copy, parse func(name string, release int) (*classfile.Class, error)) *classfile.Class {
	class, err := parse(at.Name, at.Release())
	if err == nil && class.Name != at.Name {
		err = &jarscan.InputError{
			Path: at.Source.PathOf(at.Source.ClassFile(at.Name, at.Release())),
			Err:  fmt.Errorf("it holds %s, which the JVM cannot load from this path", classfile.BinaryName(class.Name)),
		}
	}
	if err != nil {
		w.note(err)
		return nil
	}
	return class
}

func (w *world) note(problem error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.unreadable[problem.Error()] = problem
}

func (w *world) problems() []error {
	problems := slices.Clone(w.catalog.Problems)
	for _, message := range slices.Sorted(maps.Keys(w.unreadable)) {
		problems = append(problems, w.unreadable[message])
	}
	return problems
}

// hierarchy is that of a source's classes, as far as roles go: it stops at the JDK, which has none.
func (w *world) hierarchy(source *jarscan.Source, read reader) *roles.Hierarchy {
	return roles.NewHierarchy(func(name string) *classfile.Class {
		if strings.HasPrefix(name, "java/") {
			return nil
		}
		return w.lookup(name, source, read, w.platform)
	})
}

// wholeHierarchy goes on into the JDK.
func (w *world) wholeHierarchy(source *jarscan.Source, read reader) *roles.Hierarchy {
	return roles.NewHierarchy(func(name string) *classfile.Class { return w.lookup(name, source, read, w.jdk, w.platform) })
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
func (w *world) lookup(name string, from *jarscan.Source, read reader, beyond ...supplier) *classfile.Class {
	if at, found := w.catalog.Locate(name, from); found {
		return read(at)
	}
	for _, supply := range beyond {
		if class, _ := supply(name); class != nil {
			return class
		}
	}
	return nil
}
