package interp

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// namedClasses covers the classes that a program makes by a name which the machine loses on the
// way, as when a default goes through a configuration object. If such an instance is ever made,
// each class that the program names may be the one.
type namedClasses struct {
	pending []namedClass
	seen    map[string]bool
	maker   *context // the best witness of an instance of an unknown class
}

type namedClass struct {
	loader *link.Loader
	name   string
}

// NameClass notes a text that the program has in hand, in case it is the binary name of a class.
func (c *Call) NameClass(loader *link.Loader, text string) {
	simple := text[strings.LastIndexByte(text, '.')+1:]
	if len(simple) == len(text) || simple == "" || simple[0] < 'A' || simple[0] > 'Z' || strings.ContainsAny(text, " /[") {
		return
	}
	named := &c.m.named
	if named.seen == nil {
		named.seen = map[string]bool{}
	}
	if !named.seen[text] {
		named.seen[text] = true
		named.pending = append(named.pending, namedClass{loader, classfile.InternalName(text)})
	}
}

// UnknownInstance is an instance, made by reflection, of a class that is not known.
func (c *Call) UnknownInstance() Value {
	c.MayFail()
	if maker := c.m.named.maker; maker == nil || maker.guarded && !c.guarded {
		ctx := c.inner()
		c.m.named.maker = &ctx
	}
	return NonNull
}

// makeNamedClass guesses at an instance of one more named class. It reports whether there was one.
func (m *Machine) makeNamedClass() bool {
	named := &m.named
	if named.maker == nil || len(named.pending) == 0 {
		return false
	}
	next := named.pending[0]
	named.pending = named.pending[1:]
	class, _ := m.VM.Load(next.loader, next.name)
	if class == nil || m.class(class).opaque || class.Flags.Has(classfile.Abstract|classfile.Enum) {
		return true
	}
	c := m.resume(*named.maker)
	for i := range class.Methods {
		if method := &class.Methods[i]; method.Name == "<init>" && (method.Descriptor == "()V" || method.Flags.Has(classfile.Public)) {
			c.Guess(func() { c.Escape(c.Construct(method)) })
		}
	}
	c.finish()
	return true
}
