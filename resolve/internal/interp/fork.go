package interp

// fork is a test whose sides have not all met again. While they have not, the paths that come from it
// hang on a [Condition].
//
// Each path has a part of its frame's runs, and a fork knows the part that all its sides have. So a path
// that has grown to that part, by merging or because the others have failed, no longer hangs on the test.
// Unlike a path's weight, which only steers effort, the part is never raised by a guess.
type fork struct {
	test
	outer  *fork
	depth  int
	part   float64
	before *Condition
}

// newFork puts a path under a fork at its instruction. Its sides are split from it afterwards.
func (p *path) newFork(sides int) {
	p.fork = &fork{test: test{sides}, outer: p.fork, depth: p.fork.depth + 1, part: p.part, before: p.condition}
}

// hang makes a path depend on a test at its instruction.
func (f *frame) hang(p *path, kind ConditionKind) {
	p.condition = newCondition(kind, p.condition, f.Method, f.body, p.pc)
}

// takeSide makes a path one side of the fork that it has just come from.
func (f *frame) takeSide(p *path, side int, kind ConditionKind) {
	f.hang(p, kind)
	p.condition.as(&p.fork.test, side)
}

// makeRare makes a path one that ordinary runs do not take. They are all left to the other paths.
func (f *frame) makeRare(p *path, kind ConditionKind) {
	if p.part > 0 {
		f.hang(p, kind)
		p.part = 0
	}
}

// drop takes a path's runs out of account: they have failed, or stand for a loop's later rounds.
func (p *path) drop() {
	for k := p.fork; k != nil; k = k.outer {
		k.part -= p.part
	}
}

// absorb adds the runs of a path that merges with this one.
func (p *path) absorb(q *path) {
	switch {
	case q.part == 0:
	case p.part == 0:
		p.fork = q.fork
		p.condition = q.condition
	default:
		p.fork = commonFork(p.fork, q.fork)
		if p.part+q.part < p.fork.part*Sure {
			p.condition = eitherOf(p.condition, q.condition)
		}
	}
	p.part += q.part
	p.leaveForks()
}

func commonFork(a, b *fork) *fork {
	for a != b {
		if a.depth < b.depth {
			a, b = b, a
		}
		a = a.outer
	}
	return a
}

// leaveForks lifts a path out of each fork whose runs are all its own.
func (p *path) leaveForks() {
	for p.part > 0 && p.part >= p.fork.part*Sure {
		p.condition = p.fork.before
		if p.fork.outer == nil {
			return
		}
		p.fork = p.fork.outer
	}
}
