package python

import (
	"cmp"
	"slices"
)

// A Condition is something undecided, on which a piece of the script hangs.
type Condition struct {
	Kind ConditionKind
	Frame
}

// ConditionKind says what is undecided.
type ConditionKind uint8

const (
	// Branch is a test.
	Branch ConditionKind = iota
	// Loop is a loop whose rounds are not known.
	Loop
	// Handler is an except clause, which may or may not run.
	Handler
	// Guard is an except clause that goes on after a failure.
	Guard
	// Callback is code that is not read, and may call what it has been given.
	Callback
	// Receiver is an object that may or may not be the library's.
	Receiver
)

func (m *Machine) conditionHere(kind ConditionKind) *Condition {
	return &Condition{kind, m.line()}
}

// A Cell holds a value that may change. It is nil until it is set. All changes go through
// [Machine.Set], so that one side of a test can be undone before the next runs.
type Cell struct{ value Value }

// Get gives the cell's value.
func (c *Cell) Get() Value { return c.value }

type change struct {
	cell *Cell
	old  Value
}

// state is what the runs that get to a place have in common.
type state struct {
	trail     []change
	condition *Condition
	// dead is set once those runs have jumped elsewhere, or failed.
	dead    bool
	meeting *meeting
}

// Set changes a cell.
func (m *Machine) Set(c *Cell, v Value) {
	m.trail = append(m.trail, change{c, c.value})
	c.value = v
}

func (m *Machine) undo(mark int) {
	for _, made := range slices.Backward(m.trail[mark:]) {
		made.cell.value = made.old
	}
	m.trail = m.trail[:mark]
}

// A meeting is where runs come together: the end of a test, a loop, a function or the script.
type meeting struct {
	outer    *meeting
	mark     int
	arrivals []arrival
	// isBypassed says that some runs have jumped past it, on the condition bypass.
	isBypassed bool
	bypass     *Condition
}

type arrival struct {
	changed   map[*Cell]Value
	result    Value
	condition *Condition
}

// jump sends the runs that are here to a meeting.
func (m *Machine) jump(to *meeting, result Value) {
	if m.isStopped() || to == nil {
		return
	}
	for passed := m.meeting; passed != to && passed != nil; passed = passed.outer {
		passed.isBypassed = true
		passed.bypass = cmp.Or(m.condition, passed.bypass)
	}
	changed := map[*Cell]Value{}
	for _, made := range m.trail[to.mark:] {
		changed[made.cell] = made.cell.value
	}
	m.charge((len(m.trail) - to.mark) / 8)
	to.arrivals = append(to.arrivals, arrival{changed, result, m.condition})
	m.dead = true
}

// gather runs body, and goes on with all the runs that get to its end or jump there.
func (m *Machine) gather(body func(end *meeting) Value) Value {
	before := m.condition
	end := &meeting{outer: m.meeting, mark: len(m.trail)}
	m.meeting = end
	m.jump(end, body(end))
	m.meeting = end.outer
	m.undo(end.mark)
	m.condition = before
	if m.dead = len(end.arrivals) == 0; m.dead {
		return Unknown
	}
	var why *Condition
	for _, a := range slices.Backward(end.arrivals) {
		if a.condition != before {
			why = a.condition
		}
	}
	if end.isBypassed {
		m.condition = cmp.Or(end.bypass, why, before)
	}
	return m.merge(end.arrivals, cmp.Or(why, before, m.conditionHere(Branch)))
}

func (m *Machine) merge(arrivals []arrival, why *Condition) (result Value) {
	merged := map[*Cell]bool{}
	for _, a := range arrivals {
		result = m.join(result, a.result, why)
		for cell := range a.changed {
			if merged[cell] {
				continue
			}
			merged[cell] = true
			var joined Value
			for _, other := range arrivals {
				joined = m.join(joined, cmp.Or(other.changed[cell], cell.value), why)
			}
			m.Set(cell, joined)
		}
	}
	m.charge(len(merged) * len(arrivals) / 8)
	return result
}

// fork runs the sides of something undecided, each from the same state.
func (m *Machine) fork(on *Condition, sides ...func() Value) Value {
	if m.isStopped() {
		return Unknown
	}
	return m.gather(func(end *meeting) Value {
		for _, side := range sides {
			m.restart(end, on)
			m.jump(end, side())
		}
		return nil
	})
}

// restart goes back to the state at the start of a meeting's code, for other runs.
func (m *Machine) restart(end *meeting, on *Condition) {
	m.undo(end.mark)
	m.dead = false
	m.condition = on
}

// Maybe runs body as something that only some runs do.
func (m *Machine) Maybe(kind ConditionKind, body func()) { m.maybeOn(m.conditionHere(kind), body) }

func (m *Machine) maybeOn(on *Condition, body func()) {
	m.fork(on, func() Value { body(); return None }, func() Value { return None })
}

// branch runs the side that a test picks, or both.
func (m *Machine) branch(test Value, then, otherwise func() Value) Value {
	switch answer, known := truth(test); {
	case !known:
		return m.fork(m.conditionHere(Branch), then, otherwise)
	case answer:
		return then()
	}
	return otherwise()
}

// Each runs body for each value of a choice, or for the value itself, and joins the results.
func (m *Machine) Each(v Value, body func(Value) Value) Value {
	c, isChoice := v.(*choice)
	if !isChoice {
		return cmp.Or(body(v), Unknown)
	}
	var sides []func() Value
	for _, alternative := range c.values {
		sides = append(sides, func() Value { return cmp.Or(body(alternative), Unknown) })
	}
	m.charge(len(sides))
	return m.fork(c.condition, sides...)
}

const maxAlternatives = 16

// join gives a value that may be either. A variable that one side leaves unset has the other's value.
func (m *Machine) join(a, b Value, why *Condition) Value {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	switch a := a.(type) {
	case *items:
		return m.joinItems(a, b.(*items), why)
	case *entries:
		return m.joinEntries(a, b.(*entries), why)
	}
	values := slices.Clone(alternatives(a))
	for _, v := range alternatives(b) {
		values = addAlternative(values, v)
	}
	switch {
	case len(values) == 1:
		return values[0]
	case len(values) <= maxAlternatives:
		return &choice{values, why}
	case slices.ContainsFunc(values, isCode):
		return m.computedCode()
	case slices.Contains(values, Value(absent{})):
		return &choice{[]Value{Unknown, absent{}}, why}
	}
	return Unknown
}

func addAlternative(values []Value, v Value) []Value {
	for i, other := range values {
		if both := cmp.Or(blend(other, v), blend(v, other)); both != nil {
			values[i] = both
			return values
		}
	}
	return append(values, v)
}

// blend gives one value for two, or nil. Numbers are not kept apart, since a loop would make ever more of them.
func blend(a, b Value) Value {
	_, isNumber := b.(int)
	if a == b {
		return a
	}
	switch a := a.(type) {
	case int, unknown:
		if isNumber || IsUnknown(b) {
			return Unknown
		}
	case *Model:
		if a.Join != nil {
			return a.Join(b)
		}
	}
	return nil
}
