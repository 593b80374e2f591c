package python

import "jarscan/resolve/internal/python/syntax"

// maxRounds is how far a loop is followed round by round.
const maxRounds = 100

// loop runs rounds, with somewhere for break and continue to go.
func (m *Machine) loop(body []syntax.Stmt, rounds func(end *meeting, round func())) {
	f := m.frame
	line, broken, continued := f.Line, f.broken, f.continued
	m.gather(func(end *meeting) Value {
		rounds(end, func() {
			if m.isStopped() {
				return
			}
			m.gather(func(next *meeting) Value {
				f.broken, f.continued = end, next
				m.block(body)
				f.Line, f.broken, f.continued = line, broken, continued
				return None
			})
		})
		return None
	})
}

func (m *Machine) forLoop(s *syntax.For) {
	over := m.eval(s.Over)
	m.loop(s.Body, func(_ *meeting, round func()) {
		m.Iterate(over, func(item Value) {
			m.assign(s.Target, item)
			round()
		})
		m.block(s.Else)
	})
}

// Iterate runs body for each item of a value, under a condition for those that it may lack.
func (m *Machine) Iterate(over Value, body func(item Value)) {
	if over == ofDates && m.IsTrial() {
		body(Unknown)
	}
	for _, item := range Items(awaited(over)) {
		switch m.charge(1); {
		case m.isStopped():
			return
		case item == more{}:
			m.repeat(func() { body(Unknown) })
		case mayBeAbsent(item):
			m.maybeOn(item.(*choice).condition, func() { body(without(item, absent{})) })
		default:
			body(item)
		}
	}
}

// repeat runs any number of rounds. A second one shows what the first has left for it.
func (m *Machine) repeat(round func()) {
	m.MayThrow()
	m.Maybe(Loop, round)
	m.Maybe(Loop, round)
}

func (m *Machine) whileLoop(s *syntax.While) {
	start := m.condition
	_, isEndless := s.Test.(*syntax.Constant)
	m.loop(s.Body, func(end *meeting, round func()) {
		for n := 0; !m.isStopped(); n++ {
			test := m.eval(s.Test)
			switch goesOn, known := truth(test); {
			case known && !goesOn:
			case known && n < maxRounds && (n < 2 || m.condition == start), n == 0 && test == ofDates && m.IsTrial():
				round()
				continue
			case isEndless && (len(end.arrivals) > 0 || end.isBypassed):
				m.dead = true // later rounds leave it as these have
			default:
				m.repeat(round)
			}
			m.block(s.Else)
			return
		}
	})
}
