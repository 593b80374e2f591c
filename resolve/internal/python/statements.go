package python

import (
	"slices"

	"jarscan/resolve/internal/python/syntax"
)

// A scope holds the variables of a module, a call, a class or an instance.
type scope struct {
	cells map[string]*Cell
	// outer is where a name is looked for next.
	outer  *scope
	module *module
	// class is set in the body of a class statement.
	class *class
}

func newScope(outer *scope) *scope {
	s := &scope{cells: map[string]*Cell{}, outer: outer}
	if outer != nil {
		s.module = outer.module
	}
	return s
}

func (s *scope) cell(name string) *Cell {
	if s.cells[name] == nil {
		s.cells[name] = &Cell{}
	}
	return s.cells[name]
}

// get gives nil for a name that is not set.
func (s *scope) get(name string) Value {
	if c := s.cells[name]; c != nil {
		return c.value
	}
	return nil
}

// holder finds the scope in which a name is set, or nil.
func (s *scope) holder(name string) *scope {
	for s != nil && s.get(name) == nil {
		s = s.outer
	}
	return s
}

func (m *Machine) block(body []syntax.Stmt) {
	for _, s := range body {
		if m.charge(1); m.isStopped() {
			return
		}
		m.frame.Line = s.Line
		m.statement(s.Node)
	}
}

// side makes one of a branch from a block.
func (m *Machine) side(body []syntax.Stmt) func() Value {
	return func() Value {
		m.block(body)
		return None
	}
}

func (m *Machine) statement(node any) {
	switch s := node.(type) {
	case *syntax.Assign:
		m.assignment(s)
	case *syntax.Update:
		m.update(s)
	case *syntax.Delete:
		if item, isItem := s.Target.(*syntax.Subscript); isItem {
			m.callMethod(m.eval(item.Of), "pop", m.eval(item.Index), None)
		}
	case *syntax.If:
		m.branch(m.eval(s.Test), m.side(s.Then), m.side(s.Else))
	case *syntax.For:
		m.forLoop(s)
	case *syntax.While:
		m.whileLoop(s)
	case *syntax.Try:
		m.try(s)
	case *syntax.With:
		m.with(s)
	case *syntax.Match:
		m.match(m.eval(s.Subject), s.Cases)
	case *syntax.Import:
		m.importStatement(s)
	case *syntax.Outer:
		m.shareVariable(s)
	case *syntax.Jump:
		m.jumpStatement(s)
	default:
		m.eval(node)
	}
}

func (m *Machine) assignment(s *syntax.Assign) {
	if name, isName := s.Targets[0].(*syntax.Name); isName && s.IsAnnotated && m.frame.scope.class != nil {
		m.frame.scope.class.annotated = append(m.frame.scope.class.annotated, name.ID)
	}
	if s.Value != nil {
		v := m.eval(s.Value)
		for _, target := range s.Targets {
			m.assign(target, v)
		}
	}
}

func (m *Machine) update(s *syntax.Update) {
	old, operand := m.eval(s.Target), m.eval(s.Value)
	switch old.(type) {
	case *List: // which others may hold too
		if s.Operator == "+" {
			m.callMethod(old, "extend", operand)
			return
		}
	case *Dict:
		m.callMethod(old, "update", operand)
		return
	}
	m.assign(s.Target, m.operate(s.Operator, old, operand))
}

func (m *Machine) assign(target syntax.Expr, v Value) {
	switch target := target.(type) {
	case *syntax.Name:
		m.Set(m.frame.scope.cell(target.ID), v)
	case *syntax.Attribute:
		m.setAttribute(m.eval(target.Of), target.Name, v)
	case *syntax.Subscript:
		m.callMethod(m.eval(target.Of), "__setitem__", m.eval(target.Index), v)
	case *syntax.Slice:
		m.callMethod(m.eval(target.Of), "__setitem__", Unknown, Unknown)
	case *syntax.Starred:
		m.assign(target.Value, v)
	case *syntax.Sequence:
		m.unpack(target.Items, Items(v))
	}
}

func (m *Machine) unpack(targets []syntax.Expr, values []Value) {
	star := slices.IndexFunc(targets, func(target syntax.Expr) bool {
		_, isStarred := target.(*syntax.Starred)
		return isStarred
	})
	if after := len(targets) - star - 1; star >= 0 && len(values) >= star+after && areSure(values) {
		rest := m.NewList(values[star : len(values)-after]...)
		values = slices.Concat(values[:star], []Value{rest}, values[len(values)-after:])
	}
	for i, target := range targets {
		if len(values) == len(targets) && areSure(values) {
			m.assign(target, values[i])
		} else {
			m.assign(target, Unknown)
		}
	}
}

func (m *Machine) shareVariable(s *syntax.Outer) {
	here := m.frame.scope
	holder := here.module.scope
	if !s.IsGlobal {
		holder = here.outer.holder(s.Name)
	}
	if holder != nil {
		here.cells[s.Name] = holder.cell(s.Name)
	}
}

func (m *Machine) jumpStatement(s *syntax.Jump) {
	switch s.Keyword {
	case "return":
		m.jump(m.frame.returned, m.evalOr(s.Value, None))
	case "break":
		m.jump(m.frame.broken, None)
	case "continue":
		m.jump(m.frame.continued, None)
	default:
		m.raise(s.Value)
	}
}

func (m *Machine) match(subject Value, cases []syntax.Case) {
	if len(cases) == 0 || !m.descend() {
		return
	}
	defer m.ascend()
	others := func() Value {
		m.match(subject, cases[1:])
		return None
	}
	test := m.branch(m.fits(subject, cases[0].Pattern), func() Value { return m.evalOr(cases[0].Guard, true) }, func() Value { return false })
	m.branch(test, m.side(cases[0].Body), others)
}

// fits decides the patterns that are constants or names.
func (m *Machine) fits(subject Value, pattern syntax.Expr) Value {
	switch pattern := pattern.(type) {
	case *syntax.Name:
		m.assign(pattern, subject)
		return true
	case *syntax.Constant, *syntax.Joined, *syntax.Attribute:
		return decide(equal(subject, m.eval(pattern)))
	case *syntax.Binary:
		if pattern.Operator == "|" && m.descend() {
			defer m.ascend()
			return m.branch(m.fits(subject, pattern.Left), func() Value { return true }, func() Value { return m.fits(subject, pattern.Right) })
		}
	}
	return Unknown
}
