// Package python works out what a Python script does with a library, without running it.
//
// [Run] evaluates the script and the local modules that it imports, on what is known before the
// launch: constants, arguments, the environment and small files. Anything else is [Unknown], and a
// string keeps a mark for each unknown part. A [Library] stands in for the API of interest, and is
// told of each call with its [Place].
//
// Where a test cannot be decided, each side runs under a [Condition], and their effects are joined
// (branches.go). A side that can only raise, or exit with an error, is taken for a check that passes.
//
// Blind spots: code that is not read is taken to leave the script's lists and dicts alone, a
// generator runs to its end when it is called, and a set is a list.
package python

import (
	"cmp"
	"fmt"
	"slices"

	"jarscan/resolve/internal/python/syntax"
)

// Launch is how a script is started.
type Launch struct {
	// Script is the main file's name, and Source its content.
	Script string
	Source []byte
	// Module is its dotted name under python -m, or else empty.
	Module string
	// Arguments follow the script. Nil stands for unknown ones.
	Arguments []string
	// Getenv gives a variable's value, which may be [None] or [Unknown].
	Getenv func(name string) Value
	// Dir is the absolute working folder. It is empty if the script runs on another machine.
	Dir string
	// Path is sys.path, less the installed packages.
	Path []string
	// Sites are the folders of installed packages.
	Sites []string
	Files Files
	// IsTrial makes the run a trial (trials.go).
	IsTrial bool
}

// Files reads the elements of sys.path: folders, archives and single modules.
type Files interface {
	// Read gives a file within an element. An absent one is [io/fs.ErrNotExist].
	Read(element, name string) ([]byte, error)
	// List names what lies at the top of an element.
	List(element string) []string
}

// Library stands in for the packages that a check is about.
type Library interface {
	// Packages names them. Their own source is never read, but that of the installed packages which require the first is.
	Packages() []string
	// MayLack reports whether only some vendors' builds of them have a module.
	MayLack(module string) bool
	// Attribute gives an attribute of a value that is not known, or nil. Of is the value's
	// dotted name if it was imported, with "()" if it comes from a call.
	Attribute(of, name string) Value
	// Pass is told of a call of code that is not read. It gives the result, or nil.
	Pass(callee string, a Args) Value
}

// A Gap is something that matters, and could not be followed.
type Gap struct {
	Frame
	// Cause is a clause.
	Cause string
}

// Result is what a run has met besides the library.
type Result struct {
	Gaps []Gap
	// Unread names the imported packages that the script calls, and whose source was not read.
	Unread []string
	// AlwaysFails says that no run of a trial ends well.
	AlwaysFails bool
	// Work counts the steps of evaluation.
	Work int
}

// A Machine is one run of a script. It belongs to one goroutine.
type Machine struct {
	launch  Launch
	library Library
	result  Result

	state
	frame   *frame
	handler *handler
	// end is where the runs that exit meet.
	end *meeting
	// risks counts what has run and may have thrown.
	risks        int
	steps, depth int

	modules, standIns map[string]*module
	// installed has the distributions in each element of sys.path.
	installed map[string][]string
	// named has what stands in for parts of the standard library, by their dotted names.
	named   map[string]Value
	environ *Dict
	path    *List
	// written has the files that the script opens for writing.
	written map[string]bool
	// handed are the functions that code which is not read may call at any time.
	handed []handedFunction
}

// The limits of a run.
const (
	maxSteps = 2_000_000
	maxDepth = 5000
	// MaxFileSize bounds a script, a module and a file that they read.
	MaxFileSize = 4 << 20
)

// Run evaluates a script. The library is made first, with the machine that it may call back.
func Run(launch Launch, library func(*Machine) Library) Result {
	m := &Machine{
		launch: launch, modules: map[string]*module{}, standIns: map[string]*module{}, installed: map[string][]string{}, written: map[string]bool{},
		frame: &frame{},
	}
	m.addStandardLibrary()
	m.library = library(m)
	m.gather(func(end *meeting) Value {
		m.end = end
		main := m.newModule("__main__", launch.Script)
		main.name, main.source = launch.Module, launch.Source
		m.execute(main)
		return None
	})
	if !m.isExhausted() {
		m.result.AlwaysFails, m.dead = m.dead, false
		m.callHanded()
	}
	m.result.Work = m.steps
	return m.result
}

// A Frame is a line of a function, or of a module's top level.
type Frame struct {
	Function, File string
	Line           int
}

type frame struct {
	Frame
	caller *frame
	scope  *scope
	// function is nil at a module's top level.
	function *function
	// returned, broken and continued are where each kind of jump leads.
	returned, broken, continued *meeting
	yielded                     *List
}

// A Place is a moment of a run.
type Place struct {
	// Stack has the outermost frame first.
	Stack     []Frame
	condition *Condition
	handler   *handler
}

// Here is the place of the call that is being made.
func (m *Machine) Here() Place {
	p := Place{condition: m.condition, handler: m.handler}
	for f := m.frame; f.caller != nil; f = f.caller {
		if !f.isHidden() {
			p.Stack = append(p.Stack, f.Frame)
		}
	}
	slices.Reverse(p.Stack)
	m.charge(len(p.Stack))
	return p
}

// Frame is the innermost one.
func (p Place) Frame() Frame { return p.Stack[len(p.Stack)-1] }

// Condition is what a failure at the place hangs on, or nil if it ends every run. Ask once the run is over.
func (p Place) Condition() *Condition {
	for h := p.handler; h != nil && p.condition == nil; h = h.outer {
		if h.recovery != nil {
			return h.recovery
		}
	}
	return p.condition
}

// Gap records that something at the current line could not be followed.
func (m *Machine) Gap(cause string) { m.addGap(Gap{m.line(), cause}) }

func (m *Machine) addGap(gap Gap) {
	const maxGaps = 20
	if len(m.result.Gaps) < maxGaps && !slices.Contains(m.result.Gaps, gap) {
		m.result.Gaps = append(m.result.Gaps, gap)
	}
}

// MayThrow says that the call which is being made can fail, so that handlers may run.
func (m *Machine) MayThrow() { m.risks++ }

// charge counts work. Past the limit nothing more runs.
func (m *Machine) charge(steps int) {
	if !m.isExhausted() && m.steps+steps > maxSteps {
		m.Gap(fmt.Sprintf("it takes more than the limit of %d steps", maxSteps))
	}
	m.steps += steps
}

func (m *Machine) isExhausted() bool { return m.steps > maxSteps }

// isStopped reports whether no run gets here.
func (m *Machine) isStopped() bool { return m.dead || m.isExhausted() }

// execute runs a module's top level.
func (m *Machine) execute(of *module) {
	body, err := syntax.Parse(of.source)
	if err != nil {
		m.addGap(Gap{Frame{File: of.file}, err.Error()})
		return
	}
	m.charge(len(of.source) / 64)
	m.frame = &frame{Frame: Frame{Function: cmp.Or(of.name, "the script"), File: of.file}, caller: m.frame, scope: of.scope}
	m.block(body)
	m.frame = m.frame.caller
}
