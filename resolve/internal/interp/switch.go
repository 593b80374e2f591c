package interp

import "jarscan/resolve/link"

// switchOnPatterns finds the first label, from a start, that a value matches, as the call site
// of a switch with patterns does. It gives -1 for null, and the number of labels for no match.
func (c *Call) switchOnPatterns(labels []Value, v, start Value) Value {
	first, known := start.Number()
	switch {
	case v.IsNull():
		return Number(-1).UncertainLike(v)
	case !known || first < 0 || v.MayBeNull():
		return Unknown
	}
	for i := first; i < int64(len(labels)); i++ {
		class, isType := NativeOf[*link.Class](labels[i])
		if !isType {
			return Unknown
		}
		switch matches := c.InstanceOf(v, class); matches.Uncertain() {
		case Bool(true).Uncertain():
			return Number(i).UncertainLike(v).UncertainLike(start)
		case Unknown:
			return Unknown
		default:
			start = start.UncertainLike(matches)
		}
	}
	return Number(int64(len(labels))).UncertainLike(start)
}
