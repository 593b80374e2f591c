package maven

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"jarscan/jarscan"
	"jarscan/jarscan/pom"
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
		m := r.modelOf(project)
		m.err = cmp.Or(m.err, m.checkName(c))
		r.models[c] = m
	}
	return r.models[c]
}

// checkName refuses a POM that says it is another package, as Ivy does.
func (m *model) checkName(c jarscan.Coordinates) error {
	own := m.values.Coordinates(m.project.Coordinates)
	named := jarscan.Coordinates{Group: cmp.Or(own.Group, c.Group), Artifact: cmp.Or(own.Artifact, c.Artifact), Version: cmp.Or(own.Version, c.Version)}
	if named == c || m.partial || isSnapshot(c.Version) || isSnapshot(named.Version) {
		return nil
	}
	return fmt.Errorf("its POM is that of %s, so Ivy refuses it", named)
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
