package python

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/python/syntax"
)

// A handler is a try statement whose body is running.
type handler struct {
	outer *handler
	// condition is that of the statement itself.
	condition *Condition
	// names has the exceptions that each clause takes.
	names [][]string
	// chosen is the clause that surely runs, or -1.
	chosen int
	// failed is where the failure of a trial leads, or nil if no clause takes it.
	failed *meeting
	// recovery is set, once the clauses have run, if one of them goes on after a failure of the library.
	recovery *Condition
}

// unrelatedExceptions are those that neither a library's failure nor an absent package raises.
var unrelatedExceptions = strings.Fields(`ArithmeticError AssertionError ConnectionError EOFError FileExistsError FileNotFoundError IOError
	IndexError JSONDecodeError KeyError KeyboardInterrupt LookupError NotImplementedError OSError PermissionError StopIteration SystemExit
	TimeoutError UnicodeDecodeError ValueError ZeroDivisionError`)

// exceptionNames spells the classes in an except clause or a raise.
func exceptionNames(e syntax.Expr) (names []string) {
	switch e := e.(type) {
	case *syntax.Name:
		return []string{e.ID}
	case *syntax.Attribute:
		return []string{e.Name}
	case *syntax.Call:
		if _, isCall := e.Function.(*syntax.Call); !isCall {
			return exceptionNames(e.Function)
		}
	case *syntax.Sequence:
		for _, item := range e.Items {
			names = append(names, exceptionNames(item)...)
		}
		return names
	}
	return []string{"BaseException"}
}

func (m *Machine) takesFailures(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, isOwn := m.frame.scope.module.scope.get(name).(*class)
		return !isOwn && !slices.Contains(unrelatedExceptions, name)
	})
}

func (m *Machine) try(s *syntax.Try) {
	h := &handler{outer: m.handler, condition: m.condition, chosen: -1}
	var takers []syntax.Handler
	for i, clause := range s.Handlers {
		if h.names = append(h.names, exceptionNames(clause.Type)); m.takesFailures(h.names[i]) {
			takers = append(takers, clause)
		}
	}
	m.gather(func(end *meeting) Value {
		risks, mayThrow := m.risks, false
		m.gather(func(failed *meeting) Value {
			if m.handler = h; len(takers) > 0 {
				h.failed = failed
			}
			m.block(s.Body)
			mayThrow = m.risks > risks
			h.names, h.failed = nil, nil // the else block throws past the clauses, but is skipped if one of them runs
			m.block(s.Else)
			m.handler = h.outer
			m.jump(end, None)
			return None
		})
		if !m.dead {
			m.catchFailure(takers)
			m.jump(end, None)
			mayThrow = false
		}
		for i, clause := range s.Handlers {
			if h.chosen == i {
				m.restart(end, h.condition)
			} else if m.frame.Line = clause.Line; mayThrow {
				m.restart(end, m.conditionHere(Handler))
			} else {
				continue
			}
			guard := m.conditionHere(Guard)
			if m.runClause(clause, end) && h.recovery == nil && m.takesFailures(exceptionNames(clause.Type)) {
				h.recovery = guard
			}
		}
		return nil
	})
	wasDead := m.dead
	m.dead = false
	m.block(s.Finally)
	m.dead = m.dead || wasDead
}

// runClause reports whether some run gets out of an except clause without failing.
func (m *Machine) runClause(clause syntax.Handler, end *meeting) (recovers bool) {
	m.assign(clause.Target, Unknown)
	var inner *meeting
	m.gather(func(at *meeting) Value {
		inner = at
		m.block(clause.Body)
		return None
	})
	// A test may be of a variable that the body had set by then, which only a trial sees.
	endsInTest := false
	for _, s := range clause.Body {
		_, endsInTest = s.Node.(*syntax.If)
	}
	recovers = !m.dead || inner.isBypassed || endsInTest
	m.jump(end, None)
	return recovers
}

// throw raises an exception that a clause around it may name. It reports whether the runs have gone there.
func (m *Machine) throw(name string) (isCaught bool) {
	for h := m.handler; h != nil && h.condition == m.condition && !m.isStopped(); h = h.outer {
		if i := slices.IndexFunc(h.names, func(names []string) bool { return slices.Contains(names, name) }); i >= 0 {
			h.chosen = i
			m.dead = true
			return true
		}
	}
	m.MayThrow()
	return false
}

// missing is the value of what is not there. The run goes on, since a crash would leave the rest unchecked.
func (m *Machine) missing(exception string) Value {
	m.throw(exception)
	return Unknown
}

func (m *Machine) raise(e syntax.Expr) {
	name := exceptionNames(e)[0]
	if call, isCall := e.(*syntax.Call); isCall && name == "SystemExit" {
		m.exit(m.arguments(call.Arguments))
	} else if name == "SystemExit" {
		m.exit(Args{})
	} else if m.evalOr(e, None); !m.throw(name) {
		m.fail()
	}
}

// fail ends the runs that are here, unless those are all: then the rest is still worth checking, but for a trial.
func (m *Machine) fail() { m.dead = m.dead || m.condition != nil || m.IsTrial() }

func (m *Machine) exit(a Args) Value {
	if isError, known := truth(a.Get(0, "status")); isError && known {
		m.fail()
	} else {
		m.jump(m.end, None)
	}
	return Unknown
}

// suppressor is the Native of contextlib.suppress.
type suppressor struct{}

func (m *Machine) with(s *syntax.With) {
	context := m.eval(s.Context)
	if _, suppresses := NativeOf[suppressor](context); suppresses {
		m.try(&syntax.Try{Body: s.Body, Handlers: []syntax.Handler{{Line: m.frame.Line}}})
		return
	}
	m.assign(s.Target, m.Each(context, func(context Value) Value {
		switch context := context.(type) {
		case *instance:
			return m.callMethod(context, "__enter__")
		case *List: // what a generator has yielded
			return m.index(context, 0)
		}
		return context
	}))
	m.block(s.Body)
	if o, isOwn := context.(*instance); isOwn {
		m.callMethod(o, "__exit__", None, None, None)
	}
}
