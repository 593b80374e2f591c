package scalamodel

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const futureClass = "scala/concurrent/Future"

// future is the Native of a Future: its work, which is run where its result is awaited, since that is where a
// failure surfaces. Where it is made, its function is only a callback that may come.
type future func(c *call) value

func newFuture(c *call, work future) value {
	c.Proceed()
	return modelkit.Instance(c, futureClass, work).Value()
}

func resultOf(c *call, awaited value) value {
	if work, known := interp.NativeOf[future](awaited); known {
		return work(c)
	}
	return interp.Unknown
}

func addFutures(m interp.Models) {
	m.Add(futureClass+"$", "apply", func(c *call) value {
		body := c.Arg(1)
		return newFuture(c, func(c *call) value { return apply(c, body) })
	})
	m.Add(futureClass+"$", "sequence", func(c *call) value {
		all, _ := Elements(c, c.Arg(1))
		return newFuture(c, func(c *call) value {
			for _, each := range all {
				c.Escape(resultOf(c, each))
			}
			return interp.Unknown
		})
	})
	m.Add("scala/concurrent/Await$", "result", func(c *call) (result value) {
		// A future that meets a linkage error never completes.
		c.Translating(func(thrown *link.Class) *link.Class {
			if thrown.Extends("java/lang/LinkageError") {
				return c.VM().JDK("java/util/concurrent/TimeoutException")
			}
			return thrown
		}, func() { result = resultOf(c, c.Arg(1)) })
		c.Proceed()
		return result
	})
}

// callFuture serves the steps of a for comprehension.
func callFuture(c *call) (answer value, known bool) {
	before, isFuture := interp.NativeOf[future](c.Arg(0))
	name, next := c.Method.Name, c.Arg(1)
	if !isFuture || name != "map" && name != "flatMap" {
		return interp.Unknown, false
	}
	return newFuture(c, func(c *call) value {
		result := apply(c, next, before(c))
		if name == "flatMap" {
			return resultOf(c, result)
		}
		return result
	}), true
}
