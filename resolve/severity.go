package resolve

import (
	"cmp"
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// Compare orders severities, the gravest first.
func (s Severity) Compare(other Severity) int {
	order := []Severity{Error, Warning, Note}
	return cmp.Compare(slices.Index(order, s), slices.Index(order, other))
}

// witness is a fault in one process, judged.
type witness struct {
	*interp.Fault
	process  *Process
	vm       *link.VM
	severity Severity
	doubt    string // why it is no error
}

// likelyEnough allows for a path that crosses two steps which are only likely.
const likelyEnough = interp.Likely * interp.Likely * interp.Sure

// newWitness applies the rule for errors and warnings (docs/analysis.md).
func newWitness(p *Process, vm *link.VM, fault *interp.Fault) witness {
	w := witness{Fault: fault, process: p, vm: vm, severity: Error}
	switch {
	case fault.Unread:
		w.severity = Warning
	case fault.Speculative:
		w.severity, w.doubt = Warning, "nothing shows that this code runs"
	case p.Library && w.optional() != "":
		w.severity, w.doubt = Warning, w.optional()
	case fault.Own, fault.Likelihood >= interp.Sure:
	default:
		w.doubt = w.optional()
		if w.doubt == "" && fault.Likelihood < likelyEnough {
			w.doubt = "whether this code runs depends on data or settings"
		}
		if w.doubt != "" {
			w.severity = Warning
		}
	}
	return w
}

// optional quotes the evidence that the library which needs the class can do without it.
func (w witness) optional() string {
	if user := w.user(); user != nil {
		var holder *jarscan.Source
		if loaded := w.loaded(); loaded != nil {
			holder = loaded.Source
		}
		if evidence := user.Source.Metadata().Optional(w.Class, holder); evidence != "" {
			return user.Source.Label() + " may do without it: " + evidence
		}
	}
	return ""
}

// user is the entry that holds the broken reference.
func (w witness) user() *link.Entry {
	if n := len(w.Via); n > 0 {
		return w.Via[n-1].Entry
	}
	for t := w.Trace; t != nil; t = t.Caller {
		if t.Method != nil && t.Method.Class.Entry != nil {
			return t.Method.Class.Entry
		}
	}
	return nil
}

func isError(w witness) bool { return w.severity == Error }

func hasError(found []witness) bool { return slices.ContainsFunc(found, isError) }
