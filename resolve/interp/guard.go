package interp

import (
	"jarscan/classfile"
	"jarscan/resolve/link"
)

// guards reports whether a handler on the trace may recover from an exception. If none does, it
// gives what the exception has become on leaving the innermost running class initialiser.
func (m *Machine) guards(t *Trace, exception *link.Class) (guarded bool, surfaces *link.Class) {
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
			if exception = m.passHandlers(t.body, t.pc, exception); exception == nil {
				return true, nil
			}
		}
	}
	return false, nil
}

// passHandlers gives what leaves a method when an exception is thrown at pc, or nil if the method
// may recover. A handler that exits counts as recovering: only running it shows the exit status.
func (m *Machine) passHandlers(b *body, pc int, exception *link.Class) *link.Class {
	for i, h := range b.Handlers {
		if !b.covers(i, pc) || !m.catches(b, i, exception) {
			continue
		}
		if b.handlerFate(h) != throws {
			return nil
		}
		if h.Catches != "" {
			exception = m.rethrown(b, int(h.Target), exception)
		}
	}
	return exception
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
	if m.absence == nil {
		m.absence = m.VM.JDK(link.NoClassDefFoundError)
	}
	for i, h := range b.Handlers {
		if b.covers(i, pc) && m.catches(b, i, m.absence) && b.handlerFate(h) == survives {
			return true
		}
	}
	return false
}
