package python

import "embed"

// standIns has, for some modules that are not read, Python that does as a part of them does. There the name
// unknown is [Unknown].
//
//go:embed standins/*.py
var standIns embed.FS

// standIn gives what stands in for an attribute of a module, or nil.
func (m *Machine) standIn(of, name string) Value {
	found, isTried := m.standIns[of]
	if !isTried {
		if source, err := standIns.ReadFile("standins/" + of + ".py"); err == nil {
			found = m.newModule(of, of)
			found.source, found.isStandIn = source, true
			found.scope.cell("unknown").value = Unknown
			found.scope.cell("_sections").value = Function(m.parseINI)
			// Its definitions outlast the side of a test on which it is first used.
			outer, risks := m.state, m.risks
			m.state = state{}
			m.execute(found)
			m.state, m.risks = outer, risks
		}
		m.standIns[of] = found
	}
	if found == nil {
		return nil
	}
	v := found.scope.get(name)
	if IsUnknown(v) {
		return nil
	}
	return v
}

// isHidden reports whether a frame is a stand-in's, which no report names.
func (f *frame) isHidden() bool { return f.scope != nil && f.scope.module.isStandIn }

// line is the running one of the script's own code.
func (m *Machine) line() Frame {
	f := m.frame
	for f.isHidden() {
		f = f.caller
	}
	return f.Frame
}
