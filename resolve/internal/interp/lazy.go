package interp

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// A callback is opaque code's use of one object that it was given.
type callback func(*Call)

// lazy is the Native of a stream or a comparator that opaque code has made. Its functions are called
// only when something uses it.
type lazy []callback

const comparator = "java/util/Comparator"

// callOrDefer makes the callbacks of an opaque method, or leaves them to its result if that is lazy.
func (c *Call) callOrDefer(info *methodInfo, callbacks lazy) Value {
	if len(callbacks) == 0 {
		return Unknown
	}
	_, descriptor, _ := strings.Cut(info.Descriptor, ")")
	result := classfile.ClassOf(descriptor)
	if isStream := strings.HasPrefix(result, "java/util/stream/") && strings.HasSuffix(result, "Stream"); !isStream && result != comparator {
		callbacks.run(c)
		return Unknown
	}
	c.Maybe(0.5, func() { callbacks.run(c) }) // a use that is not seen
	return c.NewObject(c.m.VM.JDK(result), callbacks).Value()
}

// Consume calls the functions of a stream that opaque code has made.
func (c *Call) Consume(stream Value) {
	held, _ := NativeOf[lazy](stream)
	held.run(c)
}

func (l lazy) run(c *Call) {
	for _, call := range l {
		call(c)
	}
}

// usedBy is the callback of a method that is given the lazy object, whose class is as given.
func (l lazy) usedBy(user *methodInfo, class *link.Class, marks origin) callback {
	// Its own methods compare with a comparator, or build on it. Any other may only keep it, as a sorted map does.
	if class.Name != comparator || user.Class == class {
		return l.run
	}
	return func(c *Call) {
		c.maybeOn(callbackOrigin(user.Method, marks), callbackShare(user.Method), func() { l.run(c) })
	}
}
