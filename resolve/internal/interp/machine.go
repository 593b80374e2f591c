// Package interp is the abstract interpreter: it runs bytecode on what can be known before a
// launch, and records each linkage failure that the run can meet as a [ReachedFailure].
//
// Make a [Machine] with [New], hand it entry points with [Machine.Run], and call
// [Machine.Finish] for the failures. A machine belongs to one goroutine.
//
// The machine keeps a heap, so constants, strings, class literals, arrays and the identity of
// objects flow through calls and fields. Where it can decide a branch it takes one side; where
// it cannot it takes both, each with a share of the likelihood, and merges them where they meet.
// A linkage failure that some handler could recover from is thrown, as the JVM would throw it.
// Any other is recorded and the run goes on, so that one run finds every gap.
//
// Following each call with its own arguments would never end, so a method has a budget.
// Past it, the call is summarised: its arguments escape, and the method runs once on what all
// such calls have in common. A call on an unknown receiver reaches every escaped instance, as in
// rapid type analysis (Bacon and Sweeney, 1996).
//
// Code that the machine does not follow, the JDK's above all, is opaque: it returns an unknown
// value and may call back into its arguments, unless a [Model] says what it does.
//
// Blind spots: a class whose name comes from a file or the network, classes defined at run time,
// native code, and the order in which threads really run.
package interp

import (
	"jarscan/resolve/link"
)

// Config says what a machine runs, and how far it looks.
type Config struct {
	VM *link.VM
	// Loader is the context class loader at the start.
	Loader *link.Loader
	// Own tells the user's own classes from libraries. Nil means none.
	Own func(*link.Class) bool
	// FollowPlatform makes the code of platform entries run. Otherwise it is opaque.
	FollowPlatform bool
	// Opaque picks further classes whose code is not followed. Nil means none.
	Opaque func(*link.Class) bool
	// LikelyOnly leaves out the library code that is not likely to run. What is left is a fraction
	// of the work, and holds nearly every failure that is sure.
	LikelyOnly bool
	// NameUnknown, if set, gives a new mark for an unknown part of a string; see [Call.PartialString].
	NameUnknown func() string
	// Cancelled, once it is closed, makes the machine stop as if it had run out of steps. It may be nil.
	Cancelled <-chan struct{}
	// Models are searched in order.
	Models []Models
}

// Machine is one JVM under abstract interpretation.
type Machine struct {
	Config
	// Exhausted is set when the machine ran out of steps, so that failures may be missing.
	Exhausted bool
	// Steps counts the instructions run so far.
	Steps int

	classes          []*classInfo  // by Class.ID
	methods          []*methodInfo // by Method.ID
	fields           []fieldUse    // by Field.ID
	texts            map[string]*Object
	globals          map[any]*Object
	root             *region
	region           *region     // of the path that is running
	clock            uint32      // orders allocations, forks and writes
	lastInvalidation uint32      // when code that was not followed last had the chance to write
	failures         *failureSet // of the innermost class initialiser that is running, or of the whole run
	running          *Call
	absence          *link.Class // NoClassDefFoundError
	worklist         worklist
	extended         bool // see Call.ExtendClassPath
	coldCalls        []coldCall
	methodsReached   int // methods whose code has been prepared
	named            namedClasses
	paths            pool[path]
	frames           pool[frame]
	calls            pool[Call]
}

// maxSteps bounds a run. It is about a hundred times what Hadoop or Spark take when run whole.
const maxSteps = 100_000_000

// New returns a machine in which nothing has run.
func New(config Config) *Machine {
	root := &region{}
	return &Machine{
		Config: config, root: root, region: root, failures: &failureSet{},
		texts: map[string]*Object{}, globals: map[any]*Object{},
	}
}

// Run runs an entry point as a thread of its own. origin says why; it ends up in [Trace.Origin].
func (m *Machine) Run(origin any, entry func(*Call)) {
	c := &Call{m: m, context: context{trace: &Trace{Origin: origin}, likelihood: 1, enclosingLikelihood: 1, frequency: 1}}
	m.running = c
	entry(c)
	c.finish()
}

// Finish runs the calls that were put off, and returns the failures in the order of their discovery.
func (m *Machine) Finish() []*ReachedFailure {
	m.drainWorklist()
	for !m.Exhausted && (m.makeNamedClasses() || m.runColdCalls()) {
		m.drainWorklist()
	}
	return m.failures.list
}

func (m *Machine) isCancelled() bool {
	select {
	case <-m.Cancelled:
		return true
	default:
		return false
	}
}

func (m *Machine) tick() uint32 {
	m.clock++
	return m.clock
}
