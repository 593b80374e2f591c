package jarscan

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan/parallel"
)

// Catalog is every class at or under some paths, however it is packed. Unlike a class path, it has
// no Java release, and no copy of a class hides another.
type Catalog struct {
	// Problems are the inputs that could not be read, each an [*InputError].
	Problems []error

	parts    []catalogPart
	packages func() map[string][]*Source
}

// catalogPart is some or all of a source. Its prefixes end in a slash.
type catalogPart struct {
	source *Source
	except []string // folders that are parts of their own
	only   []string // packages and classes; nil for all
}

// newestRelease sees all the classes of a multi-release jar.
const newestRelease = math.MaxInt

// ErrNoClasses is the cause of the error for input that is readable and holds no classes.
var ErrNoClasses = errors.New("it holds no classes")

// OpenCatalog opens what [Discover] finds, and the jars and class folders inside each jar.
func (o *Opener) OpenCatalog(paths []string) *Catalog {
	found, problems := Discover(paths)
	pieces := make([]Catalog, len(found))
	parallel.For(len(found), func(i int) { pieces[i].add(o.Open(found[i])) })
	c := &Catalog{Problems: problems}
	for _, piece := range pieces {
		c.parts, c.Problems = append(c.parts, piece.parts...), append(c.Problems, piece.Problems...)
	}
	c.narrowFolders(paths)
	c.packages = sync.OnceValue(c.indexPackages)
	if len(c.Problems) == 0 && c.IsEmpty() {
		c.Problems = []error{inputError(strings.Join(paths, ", "), ErrNoClasses)}
	}
	return c
}

// classFolders are where wars, Spring Boot jars and Hadoop job jars keep their own classes.
var classFolders = [...]string{"WEB-INF/classes/", "BOOT-INF/classes/", "classes/"}

// add takes in a source and all that is inside it. It reports whether to go on to its neighbours.
func (c *Catalog) add(source *Source, err error) (more bool) {
	if err != nil {
		c.Problems = append(c.Problems, err)
		return !errors.Is(err, errTooManyJars)
	}
	part := catalogPart{source: source}
	if source.IsFolder() { // Discover has listed what is inside
		c.parts = append(c.parts, part)
		return true
	}
	var jars []string
	for file := range source.files.names() {
		if !isClassFile(file) {
			if IsArchiveName(file) {
				jars = append(jars, file)
			}
		} else if folder := source.classFolderOf(file, part.except); folder != "" {
			part.except = append(part.except, folder)
		}
	}
	c.parts = append(c.parts, part)
	for _, folder := range part.except {
		c.parts = append(c.parts, catalogPart{source: source.Sub(folder)})
	}
	slices.Sort(jars)
	for _, file := range slices.Compact(jars) {
		if !c.add(source.Nested(file)) {
			return false
		}
	}
	return true
}

// classFolderOf gives the class folder, if it is a new one, that a class file is in.
func (s *Source) classFolderOf(file string, known []string) string {
	for _, folder := range classFolders {
		if strings.HasPrefix(file, folder) && !slices.Contains(known, folder) {
			// "classes" may also be the name of a package.
			if class, err := s.parse(file, parseHeader); err != nil || !strings.HasPrefix(class.Name, folder) {
				return folder
			}
		}
	}
	return ""
}

// narrowFolders keeps a class folder from listing the classes of another that lies inside it, and
// those outside the paths, which may be just some of its packages.
func (c *Catalog) narrowFolders(paths []string) {
	var folders []*catalogPart
	for i := range c.parts {
		if c.parts[i].source.IsFolder() {
			folders = append(folders, &c.parts[i])
		}
	}
	for _, part := range folders {
		root := part.source.Path
		for _, other := range folders {
			if inside := below(root, other.source.Path); inside != "" {
				part.except = append(part.except, inside+"/")
			}
		}
		if !slices.ContainsFunc(paths, func(path string) bool { return below(path, root) != "" }) {
			for _, path := range paths {
				part.only = append(part.only, strings.TrimSuffix(below(root, path), classSuffix)+"/")
			}
		}
	}
}

func (p *catalogPart) includes(class string) bool {
	under := func(prefix string) bool { return strings.HasPrefix(class+"/", prefix) }
	return !slices.ContainsFunc(p.except, under) && (p.only == nil || slices.ContainsFunc(p.only, under))
}

// IsEmpty reports whether the catalog has no classes.
func (c *Catalog) IsEmpty() bool {
	for _, part := range c.parts {
		for range part.source.StoredClasses(newestRelease) {
			return false
		}
	}
	return true
}

// Copy is a class in one source.
type Copy struct {
	Name   string // internal
	Source *Source
}

// Release is the Java release to read the class for: one that sees the base version, if there is one.
func (c Copy) Release() int {
	if base := firstMultiRelease - 1; c.Source.versions() == nil || c.Source.HasClass(c.Name, base) {
		return base
	}
	return newestRelease
}

// Select lists the classes whose internal names pass a test, each once, by source and then in stored order.
// It runs the test concurrently, and reads no class.
func (c *Catalog) Select(test func(name string) bool) []Copy {
	selected := make([][]Copy, len(c.parts))
	parallel.For(len(c.parts), func(i int) { selected[i] = c.parts[i].selectClasses(test) })
	return slices.Concat(selected...)
}

func (p *catalogPart) selectClasses(test func(name string) bool) (copies []Copy) {
	stretches := stretchesOf(p.source.files)
	passed := make([][]string, len(stretches))
	parallel.For(len(stretches), func(i int) {
		for name := range p.source.classesAmong(stretches[i], newestRelease) {
			if test(name) && p.includes(name) {
				passed[i] = append(passed[i], name)
			}
		}
	})
	seen := map[string]bool{}
	for _, name := range slices.Concat(passed...) {
		if !seen[name] {
			copies = append(copies, Copy{name, p.source})
			seen[name] = true
		}
	}
	return copies
}

// Locate finds a class by its internal name: in the preferred source, else in the first that has it.
func (c *Catalog) Locate(name string, preferred *Source) (found Copy, ok bool) {
	if preferred.HasClass(name, newestRelease) {
		return Copy{name, preferred}, true
	}
	for _, source := range c.packages()[classfile.PackageOf(name)] {
		if source.HasClass(name, newestRelease) {
			return Copy{name, source}, true
		}
	}
	return Copy{}, false
}

func (c *Catalog) indexPackages() map[string][]*Source {
	packages := make([][]string, len(c.parts))
	parallel.For(len(c.parts), func(i int) { packages[i] = c.parts[i].source.Packages(newestRelease) })
	index := map[string][]*Source{}
	for i, part := range c.parts {
		for _, name := range packages[i] {
			if sources := index[name]; len(sources) == 0 || sources[len(sources)-1] != part.source {
				index[name] = append(sources, part.source)
			}
		}
	}
	return index
}

// Sources lists the catalog's jars and class folders, each before those that are packed inside it.
func (c *Catalog) Sources() []*Source {
	sources := make([]*Source, len(c.parts))
	for i, part := range c.parts {
		sources[i] = part.source
	}
	return sources
}
