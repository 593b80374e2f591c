package python

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/internal/python/syntax"
)

// descend counts one more level of evaluation, or reports that the limit has been reached.
func (m *Machine) descend() bool {
	if m.depth >= maxDepth {
		m.Gap("it is nested too deeply")
		return false
	}
	m.depth++
	return true
}

func (m *Machine) ascend() { m.depth-- }

func (m *Machine) evalOr(e syntax.Expr, otherwise Value) Value {
	if e == nil {
		return otherwise
	}
	return m.eval(e)
}

func (m *Machine) eval(e syntax.Expr) Value {
	if m.charge(1); m.isStopped() || !m.descend() {
		return Unknown
	}
	defer m.ascend()
	switch e := e.(type) {
	case *syntax.Name:
		return m.variable(e.ID)
	case *syntax.Constant:
		return cmp.Or(Value(e.Value), None)
	case *syntax.Joined:
		text := Value("")
		for _, part := range e.Parts {
			text = m.concat(text, m.eval(part))
		}
		return text
	case *syntax.Attribute:
		return m.Attribute(m.eval(e.Of), e.Name)
	case *syntax.Subscript:
		return m.index(m.eval(e.Of), m.eval(e.Index))
	case *syntax.Slice:
		return m.slice(m.eval(e.Of), m.evalOr(e.Low, None), m.evalOr(e.High, None))
	case *syntax.Call:
		callee, a := m.eval(e.Function), m.arguments(e.Arguments)
		m.frame.Line = e.Line
		return m.Call(callee, a)
	case *syntax.Unary:
		return negate(e.Operator, m.eval(e.Operand))
	case *syntax.Binary:
		return m.binary(e)
	case *syntax.Conditional:
		return m.branch(m.eval(e.Test), func() Value { return m.eval(e.Then) }, func() Value { return m.eval(e.Else) })
	case *syntax.Sequence:
		return m.NewList(m.arguments(e.Items).Positional...)
	case *syntax.Dict:
		return m.newDict(m.arguments(e.Pairs).Keywords)
	case *syntax.Comprehension:
		return m.comprehension(e)
	case *syntax.Yield:
		m.yield(m.arguments([]syntax.Expr{e.Value}))
	case *syntax.Function:
		return m.define(e)
	case *syntax.Class:
		return m.defineClass(e)
	case *syntax.Decorated:
		return m.decorate(m.eval(e.Decorator), m.eval(e.Value))
	case *syntax.Opaque:
		m.arguments(e.Parts)
	}
	return Unknown
}

func (m *Machine) variable(name string) Value {
	if holder := m.frame.scope.holder(name); holder != nil {
		return holder.get(name)
	}
	stars := m.frame.scope.module.stars
	for _, from := range stars {
		if model, isModel := m.library.Attribute(from, name).(*Model); isModel && m.isLibrary(from) {
			return model
		}
	}
	switch builtin := m.named[builtins+name]; {
	case slices.Contains([]string{"all", "any", "filter", "reversed"}, name) && !slices.ContainsFunc(stars, m.isLibrary):
		return m.standIn("builtins", name)
	case builtin != nil:
		return builtin
	case len(stars) > 0 && !strings.HasSuffix(name, "Error") && name != "Exception" && name != "object":
		m.MayThrow()
		return unknown{stars[len(stars)-1] + "." + name}
	}
	m.MayThrow()
	return unknown{builtins + name}
}

func (m *Machine) binary(e *syntax.Binary) Value {
	if e.Operator == ":=" {
		v := m.eval(e.Right)
		m.assign(e.Left, v)
		return v
	}
	left := m.eval(e.Left)
	if e.Operator != "and" && e.Operator != "or" {
		return m.operate(e.Operator, left, m.eval(e.Right))
	}
	right := func() Value { return m.eval(e.Right) }
	return m.Each(left, func(left Value) Value {
		if e.Operator == "or" {
			return m.branch(left, func() Value { return left }, right)
		}
		return m.branch(left, right, func() Value {
			if IsUnknown(left) {
				return false // which is all that a later test asks of it
			}
			return left
		})
	})
}

func (m *Machine) comprehension(e *syntax.Comprehension) Value {
	f := m.frame
	line, scope, outer := f.Line, f.scope, f.yielded
	made := m.NewList()
	f.scope, f.yielded = newScope(scope), made
	m.block([]syntax.Stmt{e.Loop})
	f.Line, f.scope, f.yielded = line, scope, outer
	if e.IsDict {
		return m.newDict(m.entriesOf(made))
	}
	return made
}

// yield adds to what a generator or a comprehension makes. An entry of a dict becomes a pair.
func (m *Machine) yield(a Args) {
	for _, entry := range a.Keywords {
		a.Positional = append(a.Positional, m.NewList(entry.Key, entry.Value))
	}
	if made := m.frame.yielded; made != nil {
		m.extend(made, a.Positional)
	}
}
