package maven

import (
	"fmt"
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/internal/smallfile"
)

// A descriptor is what a POM or an Ivy file says of one version of a module.
type descriptor struct {
	// dependencies are those that it needs at run time.
	dependencies []dependency
	// managed are the versions that it sets for the dependencies of its dependencies.
	managed map[module]string
	jar     jarKind
	// partial is set if the file is not at hand, or a parent or an import of it.
	partial bool
	// isDescribed is unset for a package that has no such file. from is the repository that has it.
	isDescribed bool
	from        Repository
}

type jarKind uint8

const (
	requiredJar jarKind = iota
	// optionalJar is that of a package which lists others, and may have a jar as well.
	optionalJar
	noJar
)

type dependency struct {
	jarscan.Coordinates
	// runtimeOnly ones come after the others on the class path.
	runtimeOnly bool
	// forced is set if its version holds for all that lies below the package that names it.
	forced       bool
	intransitive bool
	// classifiers name the jars that are wanted instead of the main one. One of them may be empty, or notAJar.
	classifiers []string
	// exclusions may have * for either part.
	exclusions []module
}

// notAJar is the classifier of an artifact of another type, which never reaches a class path.
const notAJar = "/"

func (d dependency) excludes(m module) bool {
	return slices.ContainsFunc(d.exclusions, func(e module) bool {
		return (e.group == "*" || e.group == m.group) && (e.artifact == "*" || e.artifact == m.artifact)
	})
}

// A reader reads descriptors, each file once. It is not safe for concurrent use.
type reader struct {
	*store
	models map[jarscan.Coordinates]*model
	// depth counts the parents and imports that are being read.
	depth int
}

func newReader(s *store) *reader { return &reader{store: s, models: map[jarscan.Coordinates]*model{}} }

// describe reads a package's descriptor. A package that has none is its jar alone.
func (r *reader) describe(c jarscan.Coordinates) (descriptor, error) {
	found, err := r.descriptor(c)
	if isAbsence(err) {
		return descriptor{partial: !r.Fetch}, nil
	} else if err != nil {
		return descriptor{}, err
	}
	if found.extension == "xml" {
		d, err := parseFile(found.path, parseIvyFile)
		d.isDescribed, d.from = true, found.from
		return d, err
	}
	m := r.model(c)
	d := m.descriptor(r.Ivy)
	d.isDescribed, d.from = true, found.from
	return d, m.err
}

// parseFile reads a file of bounded size. An error names it.
func parseFile[T any](path string, parse func([]byte) (T, error)) (parsed T, err error) {
	data, err := smallfile.ReadUpTo(path, maxDescriptor)
	if err != nil {
		return parsed, err
	}
	if parsed, err = parse(data); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return parsed, err
}
