package interp

import (
	"jarscan/resolve/link"
)

// pendingCall is a call that waits until the entry points have run. It is one of: a summarised
// method; a resolved method on an escaped receiver; or every override that unseen code might call on one.
type pendingCall struct {
	context
	method      *methodInfo
	receiver    *Object
	resolved    *link.Method
	foreignType *classInfo
}

// worklist holds pending calls by priority. The highest go first, so that few need a second run.
type worklist [priorities][]pendingCall

func (b *worklist) add(call pendingCall) {
	queue := &b[call.priority()]
	*queue = append(*queue, call)
}

func (b *worklist) take() (call pendingCall, found bool) {
	for s := len(b) - 1; s >= 0; s-- {
		if len(b[s]) > 0 {
			call, b[s] = b[s][0], b[s][1:]
			return call, true
		}
	}
	return call, false
}

func (m *Machine) drainWorklist() {
	for call, found := m.worklist.take(); found && !m.Exhausted; call, found = m.worklist.take() {
		c := m.resume(call.context)
		switch {
		case call.method != nil:
			call.depth = 0
			c.applyOutcome(m.runSummary(call.context, call.method))
		case call.foreignType != nil:
			c.callOverrides(call.receiver, call.foreignType.Class)
		default:
			c.likelihood = min(c.likelihood, worthFollowing) / 2
			c.frequency *= openCallFrequency
			c.callEscaped(call.receiver, call.resolved)
		}
		c.finish()
	}
}

// resume makes a Call for work that was queued with this context.
func (m *Machine) resume(ctx context) *Call {
	ctx.depth = 0
	ctx.models = 0
	ctx.summarising = true
	m.region = m.newRegion(m.root, false)
	m.running = &Call{m: m, context: ctx}
	return m.running
}
