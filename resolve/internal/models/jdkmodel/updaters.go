package jdkmodel

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const updaters = "java/util/concurrent/atomic/AtomicReferenceFieldUpdater java/util/concurrent/atomic/AtomicIntegerFieldUpdater " +
	"java/util/concurrent/atomic/AtomicLongFieldUpdater"

// updater is the Native of an atomic updater of a field.
type updater struct{ *link.Field }

func addUpdaters(t table) {
	t.add(updaters, "newUpdater", ofClass(func(c *call, class *link.Class) value {
		name, _ := modelkit.LastArg(c).Text()
		if field := class.FindField(name, ""); field != nil {
			return c.NewObject(c.Method.Class, updater{field}).Value()
		}
		return interp.NonNull
	}))
	// With no other thread in the way, a swap succeeds.
	t.add("sun/misc/Unsafe", "compareAndSwapObject compareAndSwapInt compareAndSwapLong", func(c *call) value {
		c.Proceed()
		return interp.Bool(true).Uncertain()
	})
	t.add(updaters, "get", on(func(c *call, _ *interp.Object, u updater) value { return c.Field(c.Arg(1), u.Field) }))
	t.add(updaters, "set lazySet getAndSet", on(func(c *call, _ *interp.Object, u updater) value {
		old := c.Field(c.Arg(1), u.Field)
		c.SetField(c.Arg(1), u.Field, c.Arg(2))
		return old
	}))
	t.add(updaters, "compareAndSet", on(func(c *call, _ *interp.Object, u updater) value {
		matches := isExpected(c, c.Field(c.Arg(1), u.Field), 2)
		when(c, matches, func() { c.SetField(c.Arg(1), u.Field, c.Arg(3)) })
		return matches
	}))
}
