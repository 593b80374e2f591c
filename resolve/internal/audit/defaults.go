package audit

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/jvms"
	"jarscan/resolve/link"
)

// A conflict is a concrete class that inherits two default methods of one signature.
type conflict struct {
	class  *link.Class
	method *link.Method
	at     int // in the auditor's occurrences
}

// checkConflicts takes a conflict to be met if some audited code calls that method, on a type that
// an instance of the class can have.
func (a *auditor) checkConflicts(g *graph) {
	if len(a.conflicts) == 0 {
		return
	}
	for _, caller := range g.own {
		for _, u := range caller.uses {
			if u.op.IsCall() && u.class.state == loadable {
				for _, c := range a.conflicts[u.member] {
					a.checkCall(u, c)
				}
			}
		}
	}
}

func (a *auditor) checkCall(u use, c conflict) {
	o := &a.occurrences[c.at]
	named, _ := a.vm.Load(a.loader, u.class.name)
	if !o.latent || named == nil {
		return
	}
	switch {
	case u.op == classfile.Invokeinterface && c.class.IsSubtypeOf(named):
		// Some releases throw another error through an interface.
		if _, failure := c.class.SelectInterface(c.method, named); failure != nil {
			o.Failure = o.Throwing(failure.Throws)
			o.latent = false
		}
	case u.op == classfile.Invokevirtual && c.class.IsSubtypeOf(named):
		o.latent = false
	case u.op == classfile.Invokevirtual && named.IsSubtypeOf(c.class):
		_, failure := named.Select(c.method)
		o.latent = failure == nil
	}
}

// conflictingDefaults gives the signatures for which the class inherits two default methods, and no other.
// What a concrete superclass inherits is that class's fault.
func (n *node) conflictingDefaults() []signature {
	n.compared.Do(func() { n.conflicts = n.listConflicting() })
	return n.conflicts
}

func (n *node) listConflicting() (candidates []signature) {
	if n.super == nil {
		return nil
	}
	if n.super.flags.Has(classfile.Abstract) {
		candidates = append(candidates, n.super.conflictingDefaults()...)
	}
	for _, i := range n.interfaces {
		candidates = append(candidates, i.conflictingDefaults()...)
	}
	// Any other conflict has one side outside the first supertype that brings interfaces.
	first := len(n.super.allInterfaces)
	if first == 0 && len(n.interfaces) > 0 {
		first = 1 + len(n.interfaces[0].allInterfaces)
	}
	for _, i := range n.allInterfaces[first:] {
		for _, s := range i.members {
			if !s.flags().Has(jvms.NotVirtual | classfile.Abstract) {
				candidates = append(candidates, s)
			}
		}
	}
	candidates = slices.DeleteFunc(candidates, func(s signature) bool { return !n.inheritsTwo(s) })
	slices.Sort(candidates)
	return slices.Compact(candidates)
}

func (n *node) inheritsTwo(s signature) bool {
	if m, found := jvms.InstanceMethod(n, s.declaredIn); found && !m.Flags.Has(classfile.Private) {
		return false
	}
	return len(jvms.Defaults(n, s.declaredIn)) > 1
}
