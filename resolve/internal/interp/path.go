package interp

import (
	"math"
	"slices"
)

// path is one way through a method.
type path struct {
	pc, top int
	slots   []Value // local variables, then the operand stack up to top
	// weight is its share of the method's runs. It is zero on a rare path: one that follows an
	// exception, ends in one, or goes against an uncertain value.
	weight      float32
	order       int // twice the instruction that it waits at; odd after a loop's end
	region      *region
	speculative bool
	handling    *handling

	fork      *fork   // the innermost one that it comes from
	part      float64 // see fork
	condition *Condition
}

func (m *Machine) newPath(size int) *path {
	p := m.paths.take()
	*p = path{slots: slices.Grow(p.slots[:0], size)[:size]}
	return p
}

func (p *path) push(v Value) {
	p.slots[p.top] = v
	p.top++
}

func (p *path) pop() Value {
	p.top--
	return p.slots[p.top]
}

// pushSized pushes a value that takes 0, 1 or 2 slots.
func (p *path) pushSized(v Value, size int) {
	if size > 0 {
		p.push(v)
	}
	if size > 1 {
		p.push(Unknown)
	}
}

// split copies a path into a region of its own.
func (f *frame) split(p *path, weight float32) *path {
	q := f.m.newPath(len(p.slots))
	slots := q.slots
	*q = *p
	q.slots, q.weight = slots, weight
	copy(q.slots, p.slots[:p.top])
	q.region = f.m.newRegion(p.region, weight == 0 && p.weight > 0)
	return q
}

// end drops a path that comes to nothing. The others become that much more likely.
func (f *frame) end(p *path) {
	f.live -= p.weight
	p.drop()
	f.m.paths.put(p)
}

// jump sends a path from the instruction that it is at to target.
func (f *frame) jump(p *path, target int) {
	order := 2 * target
	if target <= p.pc {
		if i := f.body.loopAt(target); i >= 0 {
			order = 2*f.body.loops[i].end + 1
		}
	}
	p.pc = target
	f.enqueue(p, order)
}

// enqueue makes a path wait for its turn, merging it with one that waits at the same place.
func (f *frame) enqueue(p *path, order int) {
	p.order = order
	i := len(f.pending)
	// Of loops that end together, the inner one goes round first.
	for i > 0 && (f.pending[i-1].order < order || f.pending[i-1].order == order && f.pending[i-1].pc > p.pc) {
		i--
	}
	if i > 0 && f.pending[i-1].order == order && f.pending[i-1].pc == p.pc {
		f.pending[i-1] = f.merge(f.pending[i-1], p)
	} else {
		f.pending = slices.Insert(f.pending, i, p)
	}
	f.nextOrder = min(f.nextOrder, order)
}

func (f *frame) merge(p, q *path) *path {
	if q.weight > p.weight {
		p, q = q, p
	}
	combine := f.m.join
	if q.weight == 0 && p.weight > 0 {
		combine = f.m.joinRare
	} else {
		p.region = union(p.region, q.region)
		if p.handling != q.handling {
			p.handling = nil
		}
	}
	p.top = min(p.top, q.top)
	for i, v := range q.slots[:p.top] {
		if p.slots[i] != v {
			p.slots[i] = combine(p.slots[i], v).withOrigin(p.condition.origin() | q.condition.origin())
		}
	}
	p.absorb(q)
	p.weight += q.weight
	p.speculative = p.speculative && q.speculative
	f.m.paths.put(q)
	return p
}

// next takes the path whose turn it is, or nil when the method is done.
func (f *frame) next() *path {
	for len(f.pending) > 0 {
		p := f.pending[len(f.pending)-1]
		f.pending = f.pending[:len(f.pending)-1]
		f.nextOrder = math.MaxInt
		if n := len(f.pending); n > 0 {
			f.nextOrder = f.pending[n-1].order
		}
		f.widenRegion(p)
		p.leaveForks()
		if p.order%2 == 0 || f.repeatsLoop(p) {
			return p
		}
		f.end(p)
	}
	return nil
}

// widenRegion lifts a path out of each region whose other paths have all merged with it or ended.
func (f *frame) widenRegion(p *path) {
	for r := p.region; r != f.region && r.rareSince == r.parent.rareSince && !r.parent.hasReturned; r = r.parent {
		isPendingIn := func(q *path) bool { return (q.weight > 0 || p.weight == 0) && q.region.within(r.parent) }
		if r.parent == f.region && f.result.usually || slices.ContainsFunc(f.pending, isPendingIn) {
			return
		}
		p.region = r.parent
	}
}
