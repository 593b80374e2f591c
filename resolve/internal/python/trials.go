package python

import (
	"slices"

	"jarscan/resolve/internal/python/syntax"
)

// A trial is a further run of a script, which shows whether it could do without something. The library makes
// that fail, with [Machine.Fail], and the script is taken to have work to do: data, and a first day in a range of dates.

// IsTrial reports whether the run is one.
func (m *Machine) IsTrial() bool { return m.launch.IsTrial }

// Fail makes the call that is being made throw, in a trial.
func (m *Machine) Fail() {
	m.MayThrow()
	for h := m.handler; h != nil; h = h.outer {
		m.jump(h.failed, None)
	}
	m.dead = true
}

// catchFailure sends the runs that have failed into each clause that may take them.
func (m *Machine) catchFailure(clauses []syntax.Handler) {
	var sides []func() Value
	for _, clause := range clauses {
		sides = append(sides, func() Value {
			m.assign(clause.Target, &Model{})
			return m.side(clause.Body)()
		})
	}
	m.fork(m.condition, sides...)
}

// Positive is a number of which nothing else is known.
var Positive Value = &Model{}

// NewRows makes a list of one or more unknown items.
func (m *Machine) NewRows() Value { return m.NewList(Unknown, more{}) }

// operateOnPositive decides a comparison with zero, or whether it is at least one. To any other operator it is unknown.
func (m *Machine) operateOnPositive(operator string, a, b Value) Value {
	standIn := Unknown
	if a == Positive && (b == 0 && slices.Contains([]string{">", "<=", "==", "!="}, operator) || b == 1 && (operator == ">=" || operator == "<")) {
		standIn = 1
	}
	if a == Positive {
		return m.operate(operator, standIn, b)
	}
	return m.operate(operator, a, Unknown)
}

// ofDates is whatever is computed from a date.
var ofDates Value = unknown{"datetime()"}

// A pending is the Native of what an executor gives in a trial. Its work is done, and may fail, once the result is asked for.
type pending func() Value

// awaited gives the results of an executor's map, or any other value as it is.
func awaited(v Value) Value {
	if results, isPending := NativeOf[pending](v); isPending {
		return results()
	}
	return v
}

// submit is an executor's submit or map. A failure stays in the future unless the result is asked for.
func (m *Machine) submit(method string, a Args) Value {
	at := *m.frame
	work := pending(func() Value {
		defer func(asking *frame) { m.frame = asking }(m.frame)
		m.frame = &at
		if method == "map" {
			return m.mapList(a)
		}
		return m.Call(m.partial(a), Args{})
	})
	if !m.IsTrial() {
		m.Maybe(Callback, func() { work() })
		return Unknown
	}
	return &Model{Native: work, Method: func(name string, _ Args) Value {
		if name == "result" {
			return work()
		}
		return Unknown
	}}
}
