package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

const initializerError = "java/lang/ExceptionInInitializerError"

// initialization is the outcome of a class's initialiser. That runs only once, perhaps on a
// path that is unlikely or guarded, so its failures are kept, and raised again at each surer use of the class.
type initialization struct {
	stage    initStage
	origin   *Trace // where the traces of failures leave the initialiser
	failures []*ReachedFailure
	fatal    *ReachedFailure // one that is sure to end the initialiser
}

type initStage uint8

const (
	fresh initStage = iota
	initializing
	initialized
)

// Initialize links and initialises a class, as its first active use does (JVMS 5.5).
func (c *Call) Initialize(class *link.Class) { c.initialize(c.m.class(class)) }

func (c *Call) initialize(class *classInfo) {
	if class.opaque {
		return
	}
	if class.stage == fresh {
		c.runInitializer(class)
	}
	if len(class.failures) > 0 && !c.dead {
		c.raiseInitFailures(class)
	}
}

func (c *Call) runInitializer(class *classInfo) {
	m := c.m
	outerFailures, outerRegion, outerCall := m.failures, m.region, m.running
	m.failures = &failureSet{}
	if m.region != m.root {
		m.region = m.newRegion(m.root, false)
	}
	class.stage, class.statics = initializing, m.allocate(class.Class, nil)
	first := &Call{m: m, context: c.queuedContext()}
	class.origin = &Trace{Caller: first.trace, initializing: class}
	first.trace = class.origin
	first.enclosingLikelihood = c.enclosingLikelihood * c.likelihood
	first.likelihood = 1
	first.condition = nil
	first.speculative = false
	first.guarded = false
	first.summarising = false
	first.own = false
	m.running = first
	first.prepareClass(class)
	first.finish()
	class.stage = initialized
	class.failures = m.failures.list
	if i := slices.IndexFunc(class.failures, (*ReachedFailure).endsInitializer); i >= 0 {
		class.fatal = class.failures[i]
	}
	m.failures = outerFailures
	m.region = outerRegion
	m.running = outerCall
}

func (f *ReachedFailure) endsInitializer() bool {
	return !f.Condition.IsOpen() && !f.Speculative && f.leavesAs != nil
}

func (c *Call) prepareClass(class *classInfo) {
	if failure := class.Link(); failure != nil {
		c.Fail(failure)
	}
	for i := range class.Fields {
		field := &class.Fields[i]
		if field.Flags.Has(classfile.Static) {
			if index := class.File.ConstantValue(field.Member); index != 0 {
				v, _ := c.constant(class.Class, index)
				c.m.storeField(class.statics, field, v)
			}
		}
	}
	if !class.IsInterface() && class.Super != nil {
		c.Initialize(class.Super)
		for _, i := range class.AllInterfaces() {
			if i.Entry != nil && slices.ContainsFunc(i.Methods, isDefaultMethod) {
				c.Initialize(i)
			}
		}
	}
	if initializer := class.DeclaredMethod("<clinit>", "()V"); initializer != nil {
		class.statics.fieldsUnknown = c.depth >= maxDepth
		info := c.m.method(initializer)
		c.runCode(info, make([]Value, info.arity)) // an old class file need not mark it static
		class.statics.fieldsUnknown = class.statics.fieldsUnknown || c.dead
	}
}

func isDefaultMethod(m link.Method) bool { return !m.Flags.Has(classfile.Abstract | classfile.Static) }

// raiseInitFailures raises the failures of a class's initialiser at the instruction that uses the class.
func (c *Call) raiseInitFailures(class *classInfo) {
	if class.fatal != nil {
		if guarded, _ := c.m.guards(c.Here(), class.fatal.leavesAs); guarded {
			c.throwFailure(c.inherit(class, class.fatal), class.fatal.leavesAs)
			return
		}
	}
	if c.isGuarded() || !c.m.failures.isBetterUse(class, c) {
		return
	}
	for _, reached := range class.failures {
		if guarded, leavesAs := c.m.guards(c.Here(), reached.leavesAs); !guarded {
			inherited := c.inherit(class, reached)
			inherited.leavesAs = leavesAs
			c.record(inherited)
		}
	}
}

// inherit moves a failure of a class's initialiser to the running instruction.
func (c *Call) inherit(class *classInfo, reached *ReachedFailure) *ReachedFailure {
	moved := *reached
	moved.Trace = reached.Trace.reparent(class.origin, c.Here())
	moved.Condition = reached.Condition.within(c.condition)
	moved.Likelihood *= c.likelihood
	moved.Speculative = moved.Speculative || c.speculative
	// A class that fails to link has no code of its own to blame.
	moved.Own = moved.Own || reached.Trace == class.origin && c.InOwnCode()
	return &moved
}
