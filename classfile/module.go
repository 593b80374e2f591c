package classfile

// ModuleInfo is what a module-info class declares (JVMS 4.7.25).
// Packages and classes are in internal form; module names have dots.
type ModuleInfo struct {
	Name     string
	Open     bool // every package is open
	Requires []Requirement
	Exports  []Grant
	Opens    []Grant
	Provides []Provision
}

// Requirement is one requires clause.
type Requirement struct {
	Module string
	Static bool
}

// Grant is one exports or opens clause.
type Grant struct {
	Package string
	To      []string // empty if it is granted to everyone
}

// Provision is one provides clause.
type Provision struct {
	Service   string
	Providers []string
}

// Module decodes the Module attribute. It is nil for any class but module-info.
func (c *Class) Module() *ModuleInfo {
	const open, static = 0x20, 0x40
	r, found := c.attribute(c.attributes, "Module")
	if !found {
		return nil
	}
	m := &ModuleInfo{Name: c.Pool.Text(int(r.u16())), Open: r.u16()&open != 0}
	r.u16() // version
	for range r.count(6) {
		name, flags, _ := c.Pool.Text(int(r.u16())), r.u16(), r.u16()
		m.Requires = append(m.Requires, Requirement{name, flags&static != 0})
	}
	m.Exports = c.readGrants(&r)
	m.Opens = c.readGrants(&r)
	c.readTexts(&r) // the services that it uses
	for range r.count(4) {
		m.Provides = append(m.Provides, Provision{c.Pool.Text(int(r.u16())), c.readTexts(&r)})
	}
	return m
}

func (c *Class) readGrants(r *reader) []Grant {
	grants := make([]Grant, r.count(6))
	for i := range grants {
		name, _ := c.Pool.Text(int(r.u16())), r.u16()
		grants[i] = Grant{name, c.readTexts(r)}
	}
	return grants
}

func (c *Class) readTexts(r *reader) []string {
	var texts []string
	for range r.count(2) {
		texts = append(texts, c.Pool.Text(int(r.u16())))
	}
	return texts
}
