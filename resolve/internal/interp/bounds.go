package interp

// checkBounds lets a handler see that an array's index is, or may be, out of bounds. The array
// and the index are the first of pops operands. It reports whether the path goes on.
func (f *frame) checkBounds(p *path, pops int) bool {
	length := Length(p.slots[p.top-pops])
	index := p.slots[p.top-pops+1]
	n, lengthKnown := length.Number()
	i, indexKnown := index.Number()
	switch known := lengthKnown && indexKnown; {
	case known && i >= 0 && i < n:
		return true
	case known && !length.isUncertain() && !index.isUncertain():
		f.begin(p)
		f.ThrowIfCaught(f.NewObject(f.m.VM.JDK("java/lang/ArrayIndexOutOfBoundsException"), nil))
	case f.own:
		f.begin(p)
		f.MayThrowUnchecked()
	default:
		return true
	}
	return f.routeExceptions(p)
}

// ThrowIfCaught throws an exception if it is known and a handler may recover from it. Otherwise the
// call goes on: a crash is no linkage failure, and would leave the rest of the program unchecked.
func (c *Call) ThrowIfCaught(exception *Object) {
	if exception != nil {
		if guarded, _ := c.m.guards(c.Here(), exception.Class); guarded {
			c.throwValue(exception.Value())
			return
		}
	}
	c.MayThrowUnchecked()
}
