package interp

import (
	"jarscan/classfile"
	"jarscan/resolve/link"
)

// risk is the exceptions that code which was not followed may throw.
type risk uint8

const (
	uncheckedRisk risk = 1 << iota
	checkedRisk
	linkageRisk
	anyRisk = uncheckedRisk | checkedRisk | linkageRisk
)

func declaredRisks(method *link.Method) risk {
	if method.Flags.Has(classfile.Native) && method.Class.Entry != nil {
		return anyRisk
	}
	if len(method.Class.File.Throws(method.Member)) > 0 {
		return uncheckedRisk | checkedRisk
	}
	return uncheckedRisk
}

// handlerRisk is the risk that sends execution into a handler. probes says that the handler is
// there for a class that may be absent, so that entering it for another reason is a mere guess.
func handlerRisk(catches *link.Class) (r risk, probes bool) {
	switch {
	case catches.Name == "java/lang/Throwable":
		return checkedRisk | linkageRisk, true
	case catches.Extends("java/lang/Error"), catches.Name == link.ClassNotFoundException:
		return linkageRisk, true
	case catches.Extends("java/lang/RuntimeException"):
		return uncheckedRisk, false
	default:
		return checkedRisk, catches.Extends("java/lang/ReflectiveOperationException")
	}
}

// MayFail notes that a model could not tell what it loads or calls, so any handler may be entered.
func (c *Call) MayFail() { c.risks = anyRisk }

// takeRisks enters each handler that an unseen exception could reach, once, as a rare path.
func (f *frame) takeRisks(p *path) {
	for i := range f.body.Handlers {
		if !f.body.covers(i, p.pc) || *at(&f.entered, i) > 0 {
			continue
		}
		if catches := f.m.catchType(f.body, i); catches != nil {
			if needed, probes := handlerRisk(catches); f.risks&needed != 0 {
				if q := f.enterHandler(p, i, 0, 0, NonNull); q != nil {
					q.speculative = q.speculative || probes
					q.handling = nil
					f.sendToHandler(q, i)
				}
			}
		}
	}
}

// MayThrowUnchecked notes that a call may throw any RuntimeException, for all that is known.
func (c *Call) MayThrowUnchecked() { c.risks |= uncheckedRisk }
