package interp

// region is a stretch of execution that may or may not happen, given its parent: one side of a
// branch that could not be decided. All paths share one heap, so regions say how far a write can
// be trusted. An object born inside the region can be overwritten; an older one keeps its old
// value as a possibility.
type region struct {
	parent      *region
	born        uint32
	rareSince   uint32 // when the innermost rare region around this one was born
	depth       int32
	hasReturned bool // a path that began in it has returned from the method
}

func (m *Machine) newRegion(parent *region, rare bool) *region {
	r := &region{parent: parent, born: m.tick(), rareSince: parent.rareSince, depth: parent.depth + 1}
	if rare {
		r.rareSince = r.born
	}
	return r
}

func (r *region) ancestor(depth int32) *region {
	for r.depth > depth {
		r = r.parent
	}
	return r
}

func (r *region) within(outer *region) bool { return r.ancestor(outer.depth) == outer }

// union is a region that covers both a and b.
func union(a, b *region) *region {
	depth := min(a.depth, b.depth)
	x, y := a.ancestor(depth), b.ancestor(depth)
	for x.parent != y.parent {
		x = x.parent
		y = y.parent
	}
	if x == y {
		return x
	}
	born := min(x.born, y.born)
	return &region{parent: x.parent, born: born, rareSince: min(a.rareSince, b.rareSince, born), depth: x.depth}
}
