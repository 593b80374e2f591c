package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/internal/python/syntax"
	"jarscan/resolve/internal/texts"
)

type class struct {
	name  string
	scope *scope
	// ancestors has the class and the script's own classes that it extends, in the order of lookup.
	ancestors []*class
	// unread names the other classes that it extends.
	unread []string
	// annotated lists the names that its body annotates. Those are its fields if it is a dataclass or the like.
	annotated, fields []string
	// members are those of an Enum.
	members []Value
}

type instance struct {
	class *class
	scope *scope
}

// A descriptor is a function under property, classmethod or staticmethod, or a field's factory.
type descriptor struct {
	kind     string
	function Value
}

func (m *Machine) defineClass(definition *syntax.Class) *class {
	c := newClass(definition.Name, m.frame.scope)
	for _, base := range m.arguments(definition.Bases).Positional {
		if own, isOwn := base.(*class); isOwn {
			// A class that several bases share comes after them all.
			c.ancestors = append(slices.DeleteFunc(c.ancestors, func(a *class) bool { return slices.Contains(own.ancestors, a) }), own.ancestors...)
			c.fields = slices.Concat(c.fields, own.fields)
			for _, name := range own.unread {
				c.unread = texts.AppendNew(c.unread, name)
			}
			m.charge(len(c.ancestors) * len(own.ancestors))
		} else {
			imported, _ := base.(unknown)
			c.unread = append(c.unread, imported.name)
		}
	}
	outer := m.frame.scope
	m.frame.scope = c.scope
	m.block(definition.Body)
	m.frame.scope = outer
	if c.extends("NamedTuple") || c.extends("BaseModel") {
		c.makeRecord()
	} else if c.isEnum() {
		m.makeMembers(c)
	}
	return c
}

func newClass(name string, outer *scope) *class {
	c := &class{name: name, scope: newScope(outer)}
	c.scope.class = c
	c.ancestors = []*class{c}
	return c
}

func (c *class) extends(ending string) bool {
	return slices.ContainsFunc(c.unread, func(name string) bool { return strings.HasSuffix(name, ending) })
}

func (c *class) isEnum() bool { return c.extends("Enum") }

// hasUnreadBase reports whether code that is not read may set an instance's attributes, and call its methods.
func (c *class) hasUnreadBase() bool {
	return c.fields == nil && !c.isEnum() && slices.ContainsFunc(c.unread, func(name string) bool {
		return !texts.HasAnyPrefix(name, builtins+"object", builtins+"Exception", "abc.", "typing.")
	})
}

func (c *class) makeRecord() {
	c.fields = append([]string{}, c.fields...)
	for _, name := range c.annotated {
		c.fields = texts.AppendNew(c.fields, name)
	}
}

func (m *Machine) makeMembers(c *class) {
	for _, name := range slices.Sorted(maps.Keys(c.scope.cells)) {
		v := c.scope.get(name)
		if _, isDescriptor := v.(descriptor); v != nil && !isDescriptor && !isCode(v) && !strings.HasPrefix(name, "_") {
			member := m.newInstance(c, []Entry{{"name", name}, {"value", v}})
			c.members = append(c.members, member)
			m.Set(c.scope.cell(name), member)
		}
	}
}

// find gives an attribute of the class as it is stored, or nil.
func (c *class) find(name string) Value { return findIn(c.ancestors, name) }

func findIn(classes []*class, name string) Value {
	for _, c := range classes {
		if v := c.scope.get(name); v != nil {
			return v
		}
	}
	return nil
}

func (m *Machine) newInstance(c *class, attributes []Entry) *instance {
	o := &instance{c, newScope(nil)}
	for _, e := range attributes {
		if name, known := knownText(e.Key); known {
			m.Set(o.scope.cell(name), without(e.Value, absent{}))
		}
	}
	return o
}

// newNamespace makes an object with just some attributes.
func (m *Machine) newNamespace(attributes []Entry) *instance {
	return m.newInstance(newClass("Namespace", nil), attributes)
}

func (m *Machine) instantiate(c *class, a Args) Value {
	if c.isEnum() {
		return m.memberOf(c, a.Get(0, "value"))
	}
	var made Value = m.newInstance(c, m.fieldsOf(c, a))
	if allocate := c.find("__new__"); allocate != nil {
		made = m.Call(m.bindTo(allocate, nil, c), a.after(c))
	}
	if c.find("__init__") != nil {
		m.Call(m.Attribute(made, "__init__"), a)
	} else if c.find("__post_init__") != nil {
		m.callMethod(made, "__post_init__")
	}
	for _, ancestor := range c.ancestors {
		for _, name := range slices.Sorted(maps.Keys(ancestor.scope.cells)) {
			if f, isPlain := c.find(name).(*function); isPlain && !f.hasRun && c.hasUnreadBase() && !strings.HasPrefix(name, "_") {
				m.hand(f, made)
			}
			m.charge(1)
		}
	}
	return made
}

func (m *Machine) memberOf(c *class, v Value) Value {
	m.charge(len(c.members))
	for _, member := range c.members {
		if same, known := equal(m.Attribute(member, "value"), v); same && known {
			return member
		}
	}
	return m.anyOf(c.members)
}

func (m *Machine) fieldsOf(c *class, a Args) (fields []Entry) {
	if c.find("__init__") != nil {
		return nil
	}
	for i, name := range c.fields {
		usual := cmp.Or(c.find(name), Unknown)
		if a.HasUnknownKeywords() {
			usual = Unknown
		} else if d, _ := usual.(descriptor); d.kind == "factory" {
			usual = Unknown
			if a.find(i, name) == nil {
				usual = m.Call(d.function, Args{})
			}
		}
		fields = append(fields, Entry{name, m.orElse(cmp.Or(a.find(i, name), usual), usual)})
	}
	m.charge(len(fields))
	return fields
}

// bindTo gives a class's attribute as an instance has it, or the class itself if that is nil.
func (m *Machine) bindTo(v Value, o *instance, c *class) Value {
	return m.Each(v, func(v Value) Value {
		d, _ := v.(descriptor)
		f, isPlain := cmp.Or(d.function, v).(*function)
		switch {
		case d.kind == "property" && o != nil:
			return m.Call(d.function, Args{Positional: []Value{o}})
		case d.kind == "classmethod" && isPlain:
			return method{f, c}
		case d.kind == "" && isPlain && o != nil:
			return method{f, o}
		}
		return cmp.Or(d.function, v)
	})
}

// Attribute is of.name.
func (m *Machine) Attribute(of Value, name string) Value {
	return m.Each(without(of, None), func(of Value) Value {
		if v := m.attributeIfAny(of, name); v != nil {
			return v
		}
		m.MayThrow()
		return m.library.Attribute("", name)
	})
}

// attributeIfAny gives nil for one that the object is not known to have.
func (m *Machine) attributeIfAny(of Value, name string) Value {
	switch of := of.(type) {
	case string:
		return cmp.Or(pathAttribute(of, name), Value(Function(func(a Args) Value { return m.stringMethod(of, name, a) })))
	case *List:
		return Function(func(a Args) Value { return m.listMethod(of, name, a) })
	case *Dict:
		return Function(func(a Args) Value { return m.dictMethod(of, name, a) })
	case *module:
		return cmp.Or(of.scope.get(name), m.loaded(of.name+"."+name))
	case *class:
		if v := of.find(name); v != nil {
			return m.bindTo(v, nil, of)
		} else if name == "__name__" {
			return of.name
		}
	case *instance:
		if own, inherited := of.scope.get(name), of.class.find(name); own != nil || inherited == nil {
			return own
		}
		return m.bindTo(of.class.find(name), of, of.class)
	case descriptor: // its setter and deleter leave it as it is
		return Function(func(Args) Value { return of })
	case *Model:
		return of.attribute(name)
	case unknown:
		return m.importedAttribute(of.name, name)
	}
	return nil
}

func (o *Model) attribute(name string) Value {
	if o.Get != nil {
		if v := o.Get(name); v != nil {
			return v
		}
	}
	if o.Method == nil {
		return Unknown
	}
	return &Model{Call: func(a Args) Value { return o.Method(name, a) }, IsVague: true}
}

func (m *Machine) setAttribute(of Value, name string, v Value) {
	m.Each(without(of, None), func(of Value) Value {
		switch of := of.(type) {
		case *instance:
			if _, isProperty := of.class.find(name).(descriptor); isProperty {
				m.Set(of.scope.cell("_"+name), Unknown) // where its setter is likely to keep it
				break
			}
			cell := of.scope.cell(name)
			cell.value = cmp.Or(cell.value, of.class.find(name)) // which a side that does not set it still sees
			m.Set(cell, v)
		case *class:
			m.Set(of.scope.cell(name), v)
		case *module:
			m.Set(of.scope.cell(name), v)
		}
		return None
	})
}

// super finds attributes in the classes after that of the running method.
func (m *Machine) super(Args) Value {
	f := m.frame.function
	if f == nil || f.owner == nil || len(f.Parameters) == 0 {
		return Unknown
	}
	receiver := m.frame.scope.get(f.Parameters[0].Name)
	o, _ := receiver.(*instance)
	c, _ := receiver.(*class)
	if o != nil {
		c = o.class
	} else if c == nil {
		return Unknown
	}
	return &Model{Get: func(name string) Value {
		if v := findIn(c.ancestors[slices.Index(c.ancestors, f.owner)+1:], name); v != nil {
			return m.bindTo(v, o, c)
		} else if name == "__new__" {
			return Function(func(Args) Value { return m.newInstance(c, nil) })
		}
		return nil
	}}
}
