package jdkmodel

import "jarscan/resolve/internal/interp"

// composition is the Native of two functions or consumers joined into one. Its slots hold them in
// the order in which they run.
type composition struct{}

func addFunctions(t table) {
	t.add(function, "andThen", compose(function, 0, 1))
	t.add(function, "compose", compose(function, 1, 0))
	t.add(consumer, "andThen", compose(consumer, 0, 1))
	t.add(function, "apply", on(func(c *call, o *interp.Object, _ composition) value {
		return apply(c, function, "apply", c.Peek(o, 1), apply(c, function, "apply", c.Peek(o, 0), c.Arg(1)))
	}))
	t.add(consumer, "accept", on(func(c *call, o *interp.Object, _ composition) value {
		apply(c, consumer, "accept", c.Peek(o, 0), c.Arg(1))
		return apply(c, consumer, "accept", c.Peek(o, 1), c.Arg(1))
	}))
}

// compose joins the arguments at two positions.
func compose(functional string, first, second int) interp.Model {
	return func(c *call) value {
		o := newObject(c, functional, composition{})
		c.Store(o, 0, c.Arg(first))
		c.Store(o, 1, c.Arg(second))
		return o.Value()
	}
}
