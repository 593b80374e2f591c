package maven

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jarscan/internal/pom"
	"jarscan/jarscan"
)

// A model is a POM with what it inherits and imports.
type model struct {
	project *pom.Project
	// inheritable are the properties that a child gets. values has the built-in ones too.
	inheritable, values pom.Properties
	// managed and dependencies are as they were written, since a child's properties apply to them too.
	managed, dependencies []pom.Dependency
	// partial is set if a parent or an import is in no cache.
	partial bool
	err     error
}

const (
	// maxDepth bounds a chain of parents and imports.
	maxDepth = 32
	// maxModels bounds the POMs that are read, and maxEntries the dependencies in one model.
	maxModels  = 10_000
	maxEntries = 20_000
)

var (
	errLoop     = errors.New("its parents or imports form a loop")
	errTooDeep  = fmt.Errorf("its parents and imports are more than %d deep", maxDepth)
	errTooLarge = errors.New("there are too many dependencies")
)

// model reads the POM of a package.
func (r *reader) model(c jarscan.Coordinates) *model {
	if m, isKnown := r.models[c]; isKnown {
		return m
	}
	failed := func(err error) *model { return &model{project: &pom.Project{}, err: err} }
	switch {
	case r.depth > maxDepth:
		return failed(errTooDeep)
	case len(r.models) >= maxModels:
		return failed(errTooLarge)
	}
	r.models[c] = failed(errLoop)
	if project, err := r.readPOM(c); err != nil {
		r.models[c] = failed(err)
	} else {
		r.models[c] = r.modelOf(project)
	}
	return r.models[c]
}

func (r *reader) readPOM(c jarscan.Coordinates) (*pom.Project, error) {
	found, err := r.descriptor(c)
	if err == nil && found.extension != "pom" {
		found, err = r.find(false, file{Artifact{Coordinates: c}, "pom"})
	}
	if err != nil {
		return nil, err
	}
	return parseFile(found.path, pom.Decode)
}

// modelOf follows Ivy, where the first definition of a property holds, and the last of a managed version.
func (r *reader) modelOf(project *pom.Project) *model {
	r.depth++
	defer func() { r.depth-- }()
	m := &model{project: project, inheritable: pom.Properties{}}
	m.inheritable.Default(project.Properties)
	sections := []pom.Section{project.Section}
	for _, profile := range project.Profiles {
		if r.Ivy.atLeast(2, 5) && isActive(profile.Activation, r.Java, m.inheritable) {
			m.inheritable.Default(profile.Properties)
			sections = append(sections, profile.Section)
		}
	}
	parent := &model{}
	if project.Parent.Artifact != "" {
		parent = r.other(m, "parent", m.inheritable.Coordinates(project.Parent))
	}
	m.inheritable.Default(parent.inheritable)
	m.values = project.BuiltIn()
	maps.Copy(m.values, m.inheritable)
	m.managed = slices.Clone(parent.managed)
	for _, section := range sections {
		for _, d := range section.Managed {
			if m.values.Expand(d.Scope) != "import" {
				m.managed = append(m.managed, d)
			} else if len(m.managed) <= maxEntries {
				m.managed = append(m.managed, r.other(m, "import", m.values.Coordinates(d.Coordinates)).expandedManaged()...)
			}
		}
		m.dependencies = append(m.dependencies, section.Dependencies...)
	}
	m.dependencies = append(m.dependencies, parent.dependencies...)
	if len(m.managed)+len(m.dependencies) > maxEntries {
		m.managed, m.dependencies, m.err = nil, nil, errTooLarge
	}
	return m
}

// other reads a parent or an import of m, and notes in m what is wrong with it.
func (r *reader) other(m *model, role string, c pom.Coordinates) *model {
	other := r.model(jarscan.Coordinates(c))
	m.partial = m.partial || other.partial
	if errors.Is(other.err, ErrNotCached) {
		m.partial = true
	} else if other.err != nil && m.err == nil {
		m.err = fmt.Errorf("its %s %s: %w", role, jarscan.Coordinates(c), other.err)
	}
	return other
}

// expandedManaged gives the last entry for each module, with the properties filled in.
func (m *model) expandedManaged() []pom.Dependency {
	return slices.Collect(maps.Values(m.management()))
}

func (m *model) management() map[module]pom.Dependency {
	managed := map[module]pom.Dependency{}
	for _, d := range m.managed {
		d = m.expand(d)
		managed[module{d.Group, d.Artifact}] = d
	}
	return managed
}

// expand leaves the exclusions and the optional mark as they are, as Ivy does.
func (m *model) expand(d pom.Dependency) pom.Dependency {
	d.Coordinates, d.Classifier = m.values.Coordinates(d.Coordinates), m.values.ClassifierOf(d)
	d.Scope, d.Type = m.values.Expand(d.Scope), m.values.Expand(d.Type)
	return d
}

// declared gives the dependencies of every scope, with what is managed filled in.
func (m *model) declared(managed map[module]pom.Dependency) (declared []pom.Dependency) {
	for _, d := range m.dependencies {
		d = m.expand(d)
		defaults := managed[module{d.Group, d.Artifact}]
		d.Version, d.Scope = cmp.Or(d.Version, defaults.Version), cmp.Or(d.Scope, defaults.Scope)
		if len(d.Exclusions) == 0 {
			d.Exclusions = defaults.Exclusions
		}
		declared = append(declared, d)
	}
	return declared
}

func isOptional(d pom.Dependency) bool { return strings.EqualFold(d.Optional, "true") }

// isRunTimeScope counts a scope that Ivy does not know as compile.
func isRunTimeScope(scope string) bool {
	return scope != "test" && scope != "provided" && scope != "system"
}

// jarTypes are the packagings and types whose files are jars.
var jarTypes = []string{"", "jar", "test-jar", "bundle", "ejb", "maven-plugin", "eclipse-plugin", "jbi-component", "jbi-shared-library", "orbit", "hk2-jar"}

func (m *model) descriptor(ivy IvyVersion) descriptor {
	own := m.values.Coordinates(m.project.Coordinates)
	if m.project.Relocation != nil {
		to := m.values.Coordinates(*m.project.Relocation)
		moved := jarscan.Coordinates{Group: cmp.Or(to.Group, own.Group), Artifact: cmp.Or(to.Artifact, own.Artifact), Version: cmp.Or(to.Version, own.Version)}
		return descriptor{jar: noJar, dependencies: []dependency{{Coordinates: moved, forced: true}}}
	}
	d := descriptor{managed: map[module]string{}, partial: m.partial}
	if packaging := m.values.Expand(m.project.Packaging); packaging == "pom" {
		d.jar = optionalJar
	} else if !slices.Contains(jarTypes, packaging) {
		d.jar = noJar
	}
	managed := m.management()
	for name, entry := range managed {
		d.managed[name] = entry.Version
	}
	positions := map[jarscan.Coordinates]int{}
	for _, declared := range m.declared(managed) {
		if isOptional(declared) || !isRunTimeScope(declared.Scope) || declared.Group == own.Group && declared.Artifact == own.Artifact {
			continue
		}
		needed := dependencyOf(declared, ivy)
		if at, isRepeated := positions[needed.Coordinates]; isRepeated && ivy.atLeast(2, 5) {
			d.dependencies[at].merge(needed, ivy)
		} else {
			positions[needed.Coordinates] = len(d.dependencies)
			d.dependencies = append(d.dependencies, needed)
		}
	}
	return d
}

func dependencyOf(declared pom.Dependency, ivy IvyVersion) dependency {
	d := dependency{Coordinates: jarscan.Coordinates(declared.Coordinates), runtimeOnly: declared.Scope == "runtime", forced: true}
	if !slices.Contains(jarTypes, declared.Type) {
		d.classifiers = []string{notAJar}
	} else if declared.Classifier != "" || declared.Type != "" && declared.Type != "jar" {
		d.classifiers = []string{declared.Classifier}
	}
	for _, e := range declared.Exclusions {
		// An older Ivy takes *:* for an ordinary exclusion, which then fits the dependency's own jar too.
		if e.Group == "*" && e.Artifact == "*" && ivy.atLeast(2, 5) {
			d.intransitive = true
		} else {
			d.exclusions = append(d.exclusions, module{e.Group, e.Artifact})
		}
	}
	return d
}

// merge adds a second mention of one package in a POM. Before Ivy 2.5.2, a classified jar then hides the main one.
func (d *dependency) merge(other dependency, ivy IvyVersion) {
	if ivy.atLeast(2, 5, 2) && (len(d.classifiers) == 0 || len(other.classifiers) == 0) {
		d.classifiers = append(d.classifiers, "")
	}
	d.classifiers = append(d.classifiers, other.classifiers...)
	d.exclusions = append(d.exclusions, other.exclusions...)
	d.runtimeOnly = d.runtimeOnly && other.runtimeOnly
}
