package schema

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/texts"
)

const instanceSpace = "http://www.w3.org/2001/XMLSchema-instance"

// Violation is a place where a document departs from its schema.
type Violation struct {
	Node      *document.Node
	Complaint string
	// Foreign marks an element of a namespace that Oozie does not come with. A server may have
	// been given its schema.
	Foreign bool
}

// Validate lists a document's violations, with at most one for the children of each element.
func Validate(root *document.Node) []Violation {
	v := &validator{patterns: map[string]*regexp.Regexp{}}
	v.root(root)
	return v.violations
}

type validator struct {
	violations []Violation
	patterns   map[string]*regexp.Regexp
}

func (v *validator) complain(n *document.Node, format string, args ...any) {
	v.violations = append(v.violations, Violation{Node: n, Complaint: fmt.Sprintf(format, args...)})
}

func (v *validator) root(n *document.Node) {
	schema := schemas()[n.Space]
	switch {
	case n.Space == "":
		v.complain(n, "<%s> has no xmlns attribute to name its schema", n.Name)
	case schema == nil:
		v.violations = append(v.violations, Violation{n, "Oozie has no schema " + n.Space + knownVersions(n.Space), true})
	case schema().Roots[n.Name] == "":
		v.complain(n, "%s has no element <%s>", n.Space, n.Name)
	default:
		v.element(schema(), n, schema().Roots[n.Name])
	}
}

func knownVersions(space string) string {
	family := space[:strings.LastIndex(space, ":")+1]
	if versions := Versions(family); strings.Count(family, ":") == 3 && len(versions) > 0 {
		return "; its versions are " + strings.Join(versions, ", ")
	}
	return ""
}

func (v *validator) element(s *Schema, n *document.Node, typeName string) {
	t, hasParts := s.Types[typeName]
	v.attributes(n, t.Attributes)
	switch {
	case !hasParts || t.Text:
	case n.Text != "":
		v.complain(n, "<%s> cannot hold text", n.Name)
	case n.Padded && t.Content == nil:
		v.complain(n, "<%s> cannot hold even a blank or a line break: end its tag with />", n.Name)
	}
	m := &matcher{validator: v, schema: s, parent: n, rest: n.Children}
	if fits := t.Content == nil || m.repeat(t.Content); !fits || len(m.rest) > 0 {
		m.complainOfRest()
	}
}

func (v *validator) attributes(n *document.Node, allowed []Attribute) {
	given := map[string]bool{}
	for _, attr := range n.Attrs {
		i := slices.IndexFunc(allowed, func(a Attribute) bool { return a.Name == attr.Name.Local })
		switch {
		case attr.Name.Space == instanceSpace:
		case i < 0 || attr.Name.Space != "":
			v.complain(n, "<%s> has no attribute %s in %s", n.Name, attr.Name.Local, n.Space)
		case !v.matches(allowed[i].Pattern, attr.Value):
			v.complain(n, "%s=%q is not a name: use letters, digits, - and _, and start with a letter", attr.Name.Local, attr.Value)
		}
		given[attr.Name.Local] = true
	}
	for _, attribute := range allowed {
		if attribute.Required && !given[attribute.Name] {
			v.complain(n, "<%s> needs the attribute %s", n.Name, attribute.Name)
		}
	}
}

func (v *validator) matches(pattern, value string) bool {
	if pattern == "" {
		return true
	}
	if v.patterns[pattern] == nil {
		v.patterns[pattern] = regexp.MustCompile("^(?:" + pattern + ")$")
	}
	return v.patterns[pattern].MatchString(value)
}

// matcher fits an element's children to its content. XML schemas are deterministic, so it never
// has to go back.
type matcher struct {
	*validator
	schema *Schema
	parent *document.Node
	rest   []*document.Node
	// expected lists what could have come in place of rest.
	expected []*Particle
}

func (m *matcher) repeat(p *Particle) bool {
	for count := 0; count == 0 || p.Repeats; count++ {
		before := len(m.rest)
		fits := m.once(p)
		if len(m.rest) == before {
			return fits || count >= p.Min
		}
		if !fits {
			return false
		}
	}
	return true
}

func (m *matcher) once(p *Particle) bool {
	if p.Name != "" || p.Spaces != nil {
		return m.child(p)
	}
	before := len(m.rest)
	mayBeEmpty := !p.Choice
	for i := range p.Items {
		fits := m.repeat(&p.Items[i])
		if p.Choice && len(m.rest) < before || !p.Choice && !fits {
			return fits
		}
		mayBeEmpty = mayBeEmpty || fits
	}
	return mayBeEmpty
}

func (m *matcher) child(p *Particle) bool {
	if len(m.rest) == 0 || !m.takes(p, m.rest[0]) {
		m.expected = append(m.expected, p)
		return false
	}
	if p.Spaces != nil {
		m.root(m.rest[0])
	} else {
		m.element(m.schema, m.rest[0], p.Type)
	}
	m.rest = m.rest[1:]
	m.expected = m.expected[:0]
	return true
}

func (m *matcher) takes(p *Particle, n *document.Node) bool {
	if n.Space == m.parent.Space {
		return n.Name == p.Name
	}
	return n.Space != "" && (slices.Contains(p.Spaces, "##other") || slices.Contains(p.Spaces, n.Space))
}

func (m *matcher) complainOfRest() {
	var names []string
	for _, p := range m.expected {
		name := "<" + p.Name + ">"
		if p.Spaces != nil {
			name = "an element with an xmlns of its own"
		}
		names = texts.AppendNew(names, name)
	}
	expected := cmp.Or(strings.Join(names, " or "), "nothing more")
	if len(m.rest) == 0 {
		m.complain(m.parent, "<%s> ends too soon: %s expects %s", m.parent.Name, m.parent.Space, expected)
	} else {
		m.complain(m.rest[0], "<%s> cannot stand here in <%s>: %s expects %s", m.rest[0].Name, m.parent.Name, m.parent.Space, expected)
	}
}
