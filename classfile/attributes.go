package classfile

// The JVM ignores most damage inside these attributes, so the accessors give what can be read.

// attribute positions a reader on the body of the named attribute of the table at offset.
// The reader is empty if there is no such attribute.
func (c *Class) attribute(table uint32, name string) (body reader, found bool) {
	if table == 0 {
		return reader{}, false
	}
	r := reader{data: c.Pool.data, at: int(table)}
	for range r.count(6) {
		title := c.Pool.utf8(int(r.u16()))
		content := r.bytes(int(r.u32()))
		if title == name {
			return reader{data: r.data[:r.at], at: r.at - len(content)}, true
		}
	}
	return reader{}, false
}

// firstIndex reads an attribute that starts with an index into the pool; zero if it is absent.
func (c *Class) firstIndex(table uint32, name string) int {
	r, _ := c.attribute(table, name)
	return int(r.u16())
}

func (c *Class) classList(table uint32, name string) []string {
	r, found := c.attribute(table, name)
	if !found {
		return nil
	}
	names := make([]string, r.count(2))
	for i := range names {
		names[i] = c.Pool.ClassName(int(r.u16()))
	}
	return names
}

// SourceFile is the name of the file that the class was compiled from, if it was recorded.
func (c *Class) SourceFile() string { return c.Pool.utf8(c.firstIndex(c.attributes, "SourceFile")) }

// Signature is the class's generic signature (JVMS 4.7.9), if it has one.
func (c *Class) Signature() string { return c.Pool.utf8(c.firstIndex(c.attributes, "Signature")) }

// MemberSignature is the generic signature of one of the class's members, if it has one.
func (c *Class) MemberSignature(m *Member) string {
	return c.Pool.utf8(c.firstIndex(m.attributes, "Signature"))
}

// ConstantValue is the index of a static field's initial value, or zero.
func (c *Class) ConstantValue(field *Member) int {
	return c.firstIndex(field.attributes, "ConstantValue")
}

// Throws lists the exceptions that a method declares.
func (c *Class) Throws(method *Member) []string { return c.classList(method.attributes, "Exceptions") }

// NestHost names the class that hosts this one's nest; it is empty for a host.
func (c *Class) NestHost() string { return c.Pool.ClassName(c.firstIndex(c.attributes, "NestHost")) }

// NestMembers lists the members of the nest that this class hosts.
func (c *Class) NestMembers() []string { return c.classList(c.attributes, "NestMembers") }

// PermittedSubclasses lists who may extend a sealed class; it is nil for any other.
func (c *Class) PermittedSubclasses() []string {
	return c.classList(c.attributes, "PermittedSubclasses")
}

// RecordComponents lists the components of a record; it is nil for any other class.
func (c *Class) RecordComponents() []Member {
	r, found := c.attribute(c.attributes, "Record")
	if !found {
		return nil
	}
	components := make([]Member, r.count(6))
	for i := range components {
		components[i] = Member{Name: c.Pool.utf8(int(r.u16())), Descriptor: c.Pool.utf8(int(r.u16()))}
		components[i].attributes = r.skipAttributes()
	}
	return components
}

// InnerClass is one row of the InnerClasses attribute (JVMS 4.7.6).
type InnerClass struct {
	Name       string
	Outer      string // empty for a local or anonymous class
	SimpleName string // empty for an anonymous class
	Flags      Flags  // as written in the source, so with Static and Private
}

// InnerClasses lists every nested class that this class is, declares or mentions.
func (c *Class) InnerClasses() []InnerClass {
	r, _ := c.attribute(c.attributes, "InnerClasses")
	rows := make([]InnerClass, r.count(8))
	for i := range rows {
		rows[i] = InnerClass{
			Name: c.Pool.ClassName(int(r.u16())), Outer: c.Pool.ClassName(int(r.u16())),
			SimpleName: c.Pool.utf8(int(r.u16())), Flags: Flags(r.u16()),
		}
	}
	return rows
}

// Bootstrap is a method that links a dynamic call site or constant, as indexes into the pool.
type Bootstrap struct {
	Handle    int
	Arguments []int
}

// Bootstraps decodes the BootstrapMethods attribute (JVMS 4.7.23).
func (c *Class) Bootstraps() []Bootstrap {
	r, _ := c.attribute(c.attributes, "BootstrapMethods")
	methods := make([]Bootstrap, r.count(4))
	for i := range methods {
		methods[i] = Bootstrap{Handle: int(r.u16()), Arguments: make([]int, r.count(2))}
		for j := range methods[i].Arguments {
			methods[i].Arguments[j] = int(r.u16())
		}
	}
	return methods
}
