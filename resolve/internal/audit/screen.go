package audit

import (
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/internal/jvms"
)

// A suspect is a class that the screen could not clear.
type suspect struct {
	*node
	// unclear holds the constant-pool indexes of the references that link must resolve.
	unclear []uint16
	// incomplete marks a concrete class that seems to lack a method, or to inherit two bodies for one.
	incomplete bool
}

// screen lists the suspects among the classes that load, in class-path order.
func (g *graph) screen() []*suspect {
	for _, n := range g.externals {
		g.loads(n)
	}
	suspects := parallel.Collect(g.own, func(n *node) (*suspect, bool) {
		s := n.screen()
		if s.unclear == nil && !s.incomplete {
			return nil, false
		}
		g.prefetchLineage(n)
		n.entry.Source.Metadata() // for weighing its findings
		return new(s), true
	})
	slices.SortFunc(suspects, func(x, y *suspect) int { return x.compare(y.node) })
	return suspects
}

func (n *node) screen() suspect {
	s := suspect{node: n}
	if n.state != loadable {
		return s
	}
	for _, u := range n.uses {
		if !n.clears(u) {
			s.unclear = append(s.unclear, u.index)
		}
	}
	s.incomplete = !n.flags.Has(classfile.Abstract) && len(n.unimplemented())+len(n.conflictingDefaults()) > 0
	return s
}

// clears reports whether a use plainly resolves. One of an audited class whose supertypes fail
// is cleared too: that class has a finding of its own.
func (n *node) clears(u use) bool {
	named := u.class
	switch {
	case named.state != loadable:
		return named.entry != nil && named.super != nil && !named.needsLink
	case !n.sees(named):
		return false
	case u.op == classfile.New:
		return !named.flags.Has(classfile.Abstract | classfile.Interface)
	case !u.op.IsCall() && !u.op.IsFieldAccess():
		return true
	case u.op.IsCall() && u.onInterface != named.IsInterface():
		return false
	}
	member, found := u.find()
	if !found || jvms.StaticMismatch(u.op, member.Flags) || jvms.AssignsFinal(u.op, member.Flags) && (member.Holder != n || u.lateWrite) {
		return false
	}
	if u.op == classfile.Invokespecial && !u.onConstructor {
		if _, candidates := jvms.SelectSpecial(n, named, u.member.declaredIn); len(candidates) != 1 || candidates[0].Flags.Has(classfile.Abstract) {
			return false
		}
	}
	access := jvms.MemberAccess(n, named, member)
	return access == jvms.Allowed || access == jvms.NestmatesOnly && n.nestHost == member.Holder.nestHost && n.nestHost.state == loadable
}

// find looks up the field or method that a use names.
func (u use) find() (jvms.Member[*node], bool) {
	switch {
	case u.onConstructor:
		return u.member.declaredIn(u.class)
	case u.op.IsFieldAccess():
		return jvms.FindField(u.class, u.member.declaredIn)
	}
	return jvms.FindMethod(u.class, u.member.declaredIn)
}

// declaredIn finds a class's own member with this signature.
func (s signature) declaredIn(n *node) (jvms.Member[*node], bool) {
	s &^= flagBits
	i, _ := slices.BinarySearch(n.members, s)
	if i == len(n.members) || n.members[i]&^flagBits != s {
		return jvms.Member[*node]{}, false
	}
	return jvms.Member[*node]{Holder: n, Flags: n.members[i].flags(), Index: i}, true
}

func (n *node) declares(s signature) bool {
	_, found := s.declaredIn(n)
	return found
}

// unimplemented gives the abstract methods that the class has or inherits without a body.
// What a concrete superclass lacks is that class's fault.
func (n *node) unimplemented() []signature {
	n.listed.Do(func() { n.abstract = n.listUnimplemented() })
	return n.abstract
}

func (n *node) listUnimplemented() (abstract []signature) {
	for _, s := range n.members {
		if s.flags().Has(classfile.Abstract) {
			abstract = append(abstract, s)
		}
	}
	inherit := func(super *node) {
		for _, s := range super.unimplemented() {
			if m, _ := jvms.FindMethod(n, s.declaredIn); m.Flags.Has(jvms.NotVirtual) || m.Holder != n && m.Flags.Has(classfile.Abstract) {
				abstract = append(abstract, s)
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
	slices.Sort(abstract)
	return slices.Compact(abstract)
}
