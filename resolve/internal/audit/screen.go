package audit

import (
	"slices"

	"jarscan/classfile"
	"jarscan/internal/parallel"
)

const notVirtual = classfile.Private | classfile.Static

// A suspect is a class that the screen could not clear.
type suspect struct {
	*node
	// doubts holds indexes into its pool.
	doubts []uint16
	// incomplete marks a concrete class that seems to lack a method, or to inherit two bodies for one.
	incomplete bool
}

// screen lists the suspects among the classes that load, in class-path order.
func (g *graph) screen() []*suspect {
	for _, n := range g.outside {
		g.loads(n)
	}
	doubted := parallel.Collect(g.own, func(n *node) (*suspect, bool) {
		s := n.screen()
		if s.doubts == nil && !s.incomplete {
			return nil, false
		}
		g.prefetchLineage(n)
		n.entry.Source.Metadata() // for weighing its findings
		return new(s), true
	})
	slices.SortFunc(doubted, func(x, y *suspect) int { return x.compare(y.node) })
	return doubted
}

func (n *node) screen() suspect {
	s := suspect{node: n}
	if n.state != loadable {
		return s
	}
	for _, u := range n.uses {
		if !n.clears(u) {
			s.doubts = append(s.doubts, u.index)
		}
	}
	s.incomplete = !n.flags.Has(classfile.Abstract) && len(n.unimplemented())+len(n.conflicting()) > 0
	return s
}

// clears reports whether a use plainly resolves. One of an audited class whose supertypes fail
// is cleared too: that class has a finding of its own.
func (n *node) clears(u use) bool {
	named := u.class
	switch {
	case named.state != loadable:
		return named.entry != nil && named.super != nil && !named.doubtful
	case !n.sees(named):
		return false
	case u.op == classfile.New:
		return !named.flags.Has(classfile.Abstract | classfile.Interface)
	case !u.op.IsCall() && !u.op.IsFieldAccess():
		return true
	case u.op.IsCall() && u.onInterface != named.flags.Has(classfile.Interface):
		return false
	}
	holder, flags := named.lookUp(u.member)
	wantStatic := u.op == classfile.Invokestatic || u.op == classfile.Getstatic || u.op == classfile.Putstatic
	writes := u.op == classfile.Putfield || u.op == classfile.Putstatic
	switch {
	case holder == nil, flags.Has(classfile.Static) != wantStatic, u.onConstructor && holder != named:
		return false
	case u.op == classfile.Invokespecial && !u.onConstructor && (flags.Has(classfile.Abstract) || !n.callsDirectly(holder, named)):
		return false
	case holder == n:
		return true
	case writes && flags.Has(classfile.Final):
		return false
	case flags.Has(classfile.Public):
		return u.op != classfile.Invokestatic || holder == named || !holder.flags.Has(classfile.Interface)
	case flags.Has(classfile.Private):
		return n.nestHost == holder.nestHost && n.nestHost.state == loadable
	}
	return n.samePackage(holder) || flags.Has(classfile.Protected) && n.extends(named)
}

// callsDirectly reports whether invokespecial runs the very method that it resolves to.
func (n *node) callsDirectly(holder, named *node) bool {
	if holder.flags.Has(classfile.Interface) {
		return holder == named
	}
	return named == n || named == n.super || !n.extends(named)
}

func (n *node) extends(other *node) bool {
	for n != nil && n != other {
		n = n.super
	}
	return n != nil
}

func (n *node) declared(s signature) (flags classfile.Flags, found bool) {
	s &^= flagBits
	// Hashes are spread evenly, so a guess lands closer, and misses the cache less, than halving does.
	i := int(s >> 32 * signature(len(n.members)) >> 32)
	for i > 0 && n.members[i-1] >= s {
		i--
	}
	for i < len(n.members) && n.members[i] < s {
		i++
	}
	if i < len(n.members) && n.members[i]&^flagBits == s {
		return n.members[i].flags(), true
	}
	return 0, false
}

func (n *node) declares(s signature) bool {
	_, found := n.declared(s)
	return found
}

// lookUp finds a member in the superclasses, else in the most specific interface, where it
// prefers a body.
func (n *node) lookUp(s signature) (holder *node, flags classfile.Flags) {
	for class := n; class != nil; class = class.super {
		if flags, found := class.declared(s); found {
			return class, flags
		}
	}
	for _, i := range n.allInterfaces {
		declared, found := i.declared(s)
		switch {
		case !found:
		case holder == nil, slices.Contains(i.allInterfaces, holder),
			flags.Has(classfile.Abstract|notVirtual) && !slices.Contains(holder.allInterfaces, i):
			holder, flags = i, declared
		}
	}
	return holder, flags
}

// unimplemented gives the abstract methods that the class has or inherits without a body.
// What a concrete superclass lacks is that class's fault.
func (n *node) unimplemented() []signature {
	n.listed.Do(func() { n.lacking = n.listUnimplemented() })
	return n.lacking
}

func (n *node) listUnimplemented() (lacking []signature) {
	for _, s := range n.members {
		if s.flags().Has(classfile.Abstract) {
			lacking = append(lacking, s)
		}
	}
	inherit := func(super *node) {
		for _, s := range super.unimplemented() {
			if holder, flags := n.lookUp(s); flags.Has(notVirtual) || holder != n && flags.Has(classfile.Abstract) {
				lacking = append(lacking, s)
			}
		}
	}
	if n.super != nil && n.super.flags.Has(classfile.Abstract) {
		inherit(n.super)
	}
	for _, i := range n.interfaces {
		if !slices.Contains(n.super.allInterfaces, i) {
			inherit(i)
		}
	}
	slices.Sort(lacking)
	return slices.Compact(lacking)
}
