package interp

import (
	"jarscan/classfile"
	"jarscan/resolve/link"
)

// guards reports whether a handler on the trace may recover from an exception. If none does, it
// gives what the exception has become on leaving the innermost running class initialiser.
func (m *Machine) guards(t *Trace, exception *link.Class) (guarded bool, leavesAs *link.Class) {
	for ; t != nil && exception != nil && !t.detached; t = t.Caller {
		switch {
		case t.initializing != nil:
			if !exception.Extends("java/lang/Error") {
				exception = m.VM.JDK(initializerError)
			}
			if t.initializing.stage == initializing {
				return false, exception
			}
		case t.wraps != nil:
			if exception = t.wraps(exception); exception == nil {
				return true, nil
			}
		case t.body != nil:
			if exception, guarded = m.passHandlers(t, exception); exception == nil {
				return guarded, nil
			}
		}
	}
	return false, nil
}

// passHandlers gives what leaves a method when an exception is thrown at a step, or nil if the
// method deals with it. Unless it plainly gives up it may recover: only running it shows how it ends.
func (m *Machine) passHandlers(t *Trace, exception *link.Class) (leaves *link.Class, mayRecover bool) {
	b := t.body
	for i, h := range b.Handlers {
		if !b.covers(i, t.pc) || !m.catches(b, i, exception) {
			continue
		}
		if b.handlerEnding(h) != throws {
			return nil, !b.exitsWithError(h, t.Method)
		}
		if h.Catches != "" {
			exception = m.rethrown(b, int(h.Target), exception)
		}
	}
	return exception, false
}

// exitsWithError reports whether a handler runs straight to an exit status that is not zero. A method
// from the command line's arguments to an int, such as Tool.run, returns such a status.
func (b *body) exitsWithError(h classfile.Handler, method *link.Method) bool {
	for pc := int(h.Target); pc+1 < len(b.Instructions); pc++ {
		in, next := b.Instructions[pc], b.Instructions[pc+1]
		if !in.Op.FallsThrough() || in.Op.IsConditional() {
			break
		}
		if in.Op == classfile.Iconst && in.A != 0 && (next.Op == classfile.Invokestatic && b.isExit(int(next.A)) ||
			next.Op == classfile.Ireturn && method.Descriptor == "([Ljava/lang/String;)I") {
			return true
		}
	}
	return false
}

// rethrown is what a handler that always throws makes of an exception: the first one that it creates.
func (m *Machine) rethrown(b *body, pc int, caught *link.Class) *link.Class {
	for ; pc < len(b.Instructions) && b.Instructions[pc].Op != classfile.Athrow; pc++ {
		if class := m.madeBy(b, pc); class != nil {
			return class
		}
	}
	return caught
}

// isGuarded is a quick form of guards, for the commonest failure alone.
func (c *Call) isGuarded() bool {
	m, b, pc := c.m, c.body, c.pc
	if c.guarded || b == nil || len(b.Handlers) == 0 {
		return c.guarded
	}
	if m.noClassDef == nil {
		m.noClassDef = m.VM.JDK(link.NoClassDefFoundError)
	}
	for i, h := range b.Handlers {
		if b.covers(i, pc) && m.catches(b, i, m.noClassDef) && b.handlerEnding(h) == returnsNormally && !b.exitsWithError(h, c.Method) {
			return true
		}
	}
	return false
}
