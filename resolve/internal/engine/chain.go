package engine

import (
	"fmt"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// maxChain is the longest chain that a finding holds; the middle of a longer one is left out.
const maxChain = 60

func (f processFailure) chain() []finding.Step {
	steps := Chain(f.Trace)
	if awaitsAction(steps) {
		last := len(steps) - 1
		steps[last].Action = "uses " + f.Subject
		if len(f.Via) > 0 {
			steps[last].Action = "uses " + classfile.BinaryName(f.Via[0].Class)
		}
	}
	for _, need := range f.Via {
		steps = append(steps, finding.Step{Where: classfile.BinaryName(need.Class), Action: need.How, Jar: jarOf(need.Entry)})
	}
	return steps
}

// Chain lists the steps from a root to the place of a trace. The last one has no action.
func Chain(trace *interp.Trace) []finding.Step {
	var stack []*interp.Trace
	for t := trace; t != nil; t = t.Caller {
		// The compiler's bridge to a generic method is no step that a reader would know.
		if t == trace || !t.IsCode() || !t.Method.Flags.Has(classfile.Bridge) {
			stack = append(stack, t)
		}
	}
	slices.Reverse(stack)
	steps := []finding.Step{}
	for _, t := range stack {
		last := len(steps) - 1
		open := awaitsAction(steps)
		switch lead, _ := t.Origin.([]finding.Step); {
		case t.IsCode():
			if open {
				steps[last].Action = reaching(t.Method)
			}
			steps = append(steps, stepAt(t))
		case t.HasAction() && (open || last >= 0 && isModel(t.Caller) && t.Caller.Caller.IsCode()):
			// A model's own account says more than its name.
			steps[last].Action = t.Action
		case t.Method != nil && open:
			steps[last].Action = reaching(t.Method)
		default:
			steps = append(steps, lead...)
		}
	}
	if extra := len(steps) - maxChain; extra > 0 {
		steps = slices.Replace(steps, maxChain/2, maxChain/2+extra+1, finding.Step{Where: fmt.Sprintf("%d more calls", extra+1), Omitted: extra + 1})
	}
	return steps
}

// awaitsAction reports whether a chain ends in a step that does not yet say what happens there.
func awaitsAction(steps []finding.Step) bool {
	return len(steps) > 0 && steps[len(steps)-1].Action == ""
}

func isModel(t *interp.Trace) bool {
	return t != nil && t.Caller != nil && t.Method != nil && !t.HasAction() && !t.IsCode()
}

// AtLine runs body as what a line of a script does. The step needs no action.
func AtLine(c *interp.Call, line finding.Step, body func()) {
	c.TaggedStep([]finding.Step{line}, "", body)
}

// caller is the innermost step that is bytecode or a line of a script, or nil.
func caller(c *interp.Call) *interp.Trace {
	for t := c.Here(); t != nil; t = t.Caller {
		if _, isLine := t.Origin.([]finding.Step); t.IsCode() || isLine && t.Caller != nil {
			return t
		}
	}
	return nil
}

// CallSite is the line that called a model, with no action. It is empty if a root did.
func CallSite(c *interp.Call) finding.Step {
	switch t := caller(c); {
	case t == nil:
		return finding.Step{}
	case t.IsCode():
		return stepAt(t)
	default:
		return t.Origin.([]finding.Step)[0]
	}
}

// ChainToCallSite lists the steps from a root to the [CallSite].
func ChainToCallSite(c *interp.Call) []finding.Step { return Chain(caller(c)) }

// stepAt is the place of a step of a trace that is code, with no action.
func stepAt(t *interp.Trace) finding.Step {
	class := t.Method.Class
	return finding.Step{Where: t.Method.String(), File: class.File.SourceFile(), Line: t.Line(), Jar: jarOf(class.Entry)}
}

func reaching(method *link.Method) string {
	switch method.Name {
	case "<clinit>":
		return "initialises " + method.Class.String()
	case "<init>":
		return "constructs " + method.Class.String()
	default:
		return "calls " + method.String()
	}
}

func jarOf(entry *link.Entry) string {
	if entry == nil {
		return ""
	}
	return entry.Source.Path
}
