package interp

import "jarscan/resolve/link"

// EnterPlugin runs body as a call that a platform makes into a library which the job has selected, such as a
// data source. The arguments are partly made up, so an exception that is due to no failure is taken to be rare, and
// does not stop the call. A chain shows the action, unless it is empty.
func (c *Call) EnterPlugin(action string, body func()) {
	if c.dead {
		return
	}
	first, rarely, guessed := len(c.thrown), c.rarely, c.guessed
	c.Step(action, func() {
		c.inPlugin = true
		body()
	})
	fails := false
	for i := range c.thrown[first:] {
		if t := &c.thrown[first+i]; t.reached == nil {
			t.share = 0
		} else if t.share > 0 {
			fails = true
		}
	}
	if !fails {
		c.dead, c.rarely, c.guessed = false, rarely, guessed
	}
}

// InPlugin reports whether the way here passes through [Call.EnterPlugin].
func (c *Call) InPlugin() bool { return c.inPlugin }

// HasRunCodeOf reports whether any code of a class has been followed, and whether a plug-in has led there.
func (m *Machine) HasRunCodeOf(class *link.Class) (hasRun, inPlugin bool) {
	info := m.class(class)
	return info.hasRun, info.inPlugin
}

// A caughtFailure is the latest that was thrown to a handler, on a way that an ordinary run takes.
type caughtFailure struct {
	reached *ReachedFailure
	step    int
}

// LastCaught is the latest failure that an ordinary run has thrown to a handler, or nil.
func (c *Call) LastCaught() *ReachedFailure { return c.m.caught.reached }

// Uncatch records such a failure, where it turns out that the program cannot do without what failed.
func (c *Call) Uncatch(reached *ReachedFailure) { c.record(reached) }

// maxSearchSteps is how many instructions may run between the end of a search for a class and giving up.
const maxSearchSteps = 300

// blameSearch explains a method that can only throw, by the class that it has just failed to load. Plug-ins
// often try several ways to make the class that an option names, and give up only after the last.
func (c *Call) blameSearch(result outcome) {
	caught := c.m.caught
	if !c.inPlugin || !c.IsExpected() || caught.reached == nil || !caught.reached.InPlugin || c.m.Steps > caught.step+maxSearchSteps {
		return
	}
	for i := range result.thrown {
		if t := &result.thrown[i]; t.reached == nil && t.share >= Likely {
			t.reached = caught.reached
		}
	}
}
