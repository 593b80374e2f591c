package interp

import (
	"iter"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/classnames"
	"jarscan/resolve/link"
)

// namedClasses handles reflection on a class name that the machine could not track, as when a default
// passes through a configuration object. If the program instantiates such a class, it may be any class
// whose name the program holds as a constant.
type namedClasses struct {
	pending        []namedClass
	seen           map[string]bool
	reflectiveCall *context // where the program instantiates a class that is not known
	isOwnCall      bool     // the user's own code has such a call
}

type namedClass struct {
	loader *link.Loader
	name   string
}

// NameClass notes a text that the program has in hand, in case it is the binary name of a class.
func (c *Call) NameClass(loader *link.Loader, text string) {
	if !classnames.IsName(text) {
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
	c.m.named.isOwnCall = c.m.named.isOwnCall || c.own
	if reflectiveCall := c.m.named.reflectiveCall; reflectiveCall == nil || reflectiveCall.guarded && !c.guarded {
		ctx := c.queuedContext()
		c.m.named.reflectiveCall = &ctx
	}
	return NonNull
}

// makeNamedClasses guesses at an instance of each named class that is wanted by now.
// It reports whether there was one.
func (m *Machine) makeNamedClasses() (made bool) {
	named := &m.named
	if named.reflectiveCall == nil || m.LikelyOnly {
		return false
	}
	candidates := named.pending
	named.pending = nil
	for _, next := range candidates {
		class, _ := m.VM.Load(next.loader, next.name)
		if class == nil || m.class(class).opaque || m.class(class).escaped || class.Flags.Has(classfile.Abstract) {
			continue
		}
		switch constructor := class.DeclaredMethod("<init>", "()V"); {
		case constructor == nil:
		case m.isWanted(class):
			c := m.resume(*named.reflectiveCall)
			c.Guess(func() { c.Escape(c.Construct(constructor)) })
			c.finish()
			made = true
		default:
			named.pending = append(named.pending, next)
		}
	}
	return made
}

// isWanted reports whether some call on an unknown receiver could reach an instance of a class.
func (m *Machine) isWanted(class *link.Class) bool {
	return slices.ContainsFunc(class.Lineage(), func(super *link.Class) bool {
		return len(m.class(super).openCalls) > 0 && (!m.class(super).opaque || m.class(class).own)
	})
}

// Reflects reports whether the program makes an instance of some class that is not known.
func (m *Machine) Reflects() bool { return m.named.reflectiveCall != nil }

// OwnCodeReflects is [Machine.Reflects] for the user's own code.
func (m *Machine) OwnCodeReflects() bool { return m.named.isOwnCall }

// NamedClasses yields the internal names that the program has had in hand and not been seen to use,
// each with the loader that it would ask.
func (m *Machine) NamedClasses() iter.Seq2[string, *link.Loader] {
	return func(yield func(string, *link.Loader) bool) {
		for _, next := range m.named.pending {
			if !yield(next.name, next.loader) {
				return
			}
		}
	}
}
