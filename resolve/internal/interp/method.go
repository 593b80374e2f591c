package interp

import (
	"jarscan/classfile"
	"jarscan/resolve/link"
)

// methodInfo is what the machine knows of a method, beyond what the linker does.
type methodInfo struct {
	*link.Method
	class  *classInfo
	model  Model
	body   *body
	damage *link.Failure
	opaque bool
	risks  risk
	arity  int
	wide   []bool
	types  []*link.Class // of an opaque method's arguments

	expected, likely, unlikely budget // as used up so far
	frequency                  float32
	hasThrown                  *link.Class // in some run, for sure
	lastCost                   int
	hasRun                     bool
	summary                    []Value // what the arguments of all summarised calls have in common
	summarised                 prioritySet
}

func (info *methodInfo) isWide(argument int) bool {
	return argument < len(info.wide) && info.wide[argument]
}

// mayLeaveOut is false for favoured code, and for class initialisers, which run only once.
func (m *Machine) mayLeaveOut(info *methodInfo) bool {
	return !m.favours(info.class) && info.Name != "<clinit>"
}

func (m *Machine) method(method *link.Method) *methodInfo {
	slot := at(&m.methods, method.ID)
	if *slot != nil {
		return *slot
	}
	info := &methodInfo{Method: method, class: m.class(method.Class)}
	*slot = info
	info.opaque = info.class.opaque || !method.Class.File.HasCode(method.Member)
	info.arity, _, info.wide = measure(method.Descriptor, !method.Flags.Has(classfile.Static))
	for _, isWide := range info.wide {
		if isWide {
			info.arity--
		}
	}
	info.model = m.modelFor(info)
	if info.opaque {
		info.risks = declaredRisks(method)
	}
	return info
}

// prepare decodes a method's code on its first run.
func (m *Machine) prepare(info *methodInfo) *link.Failure {
	if info.body != nil || info.damage != nil {
		return info.damage
	}
	code, err := info.Class.File.Code(info.Member)
	if err != nil {
		info.damage = info.Class.Failure(link.UnverifiableClass, link.VerifyError, info.Name+": "+err.Error())
		return info.damage
	}
	slots, _, _ := measure(info.Descriptor, !info.Flags.Has(classfile.Static))
	var valid bool
	if info.body, valid = newBody(info.class, code, slots); !valid {
		info.damage = info.Class.Failure(link.UnverifiableClass, link.VerifyError, info.Name+" has too few local variables")
	}
	info.body.isCommand = info.Name == "main" && info.Descriptor == "([Ljava/lang/String;)V" || info.Descriptor == "([Ljava/lang/String;)I"
	return info.damage
}

// HasRun reports whether the machine has been through a method's code.
func (m *Machine) HasRun(method *link.Method) bool {
	return method.ID < len(m.methods) && m.methods[method.ID] != nil && m.methods[method.ID].hasRun
}

// TraceAt is a trace of one step: an instruction of a method that may never have run.
func (m *Machine) TraceAt(method *link.Method, instruction int) *Trace {
	info := m.method(method)
	if m.prepare(info) != nil {
		return &Trace{Method: method}
	}
	return &Trace{Method: method, body: info.body, pc: instruction}
}
