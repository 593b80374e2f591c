package interp

import "jarscan/resolve/link"

// A Watcher is told of the steps by which code may use the state of the whole JVM, just before each.
type Watcher interface {
	// Static is for a field of a class that is followed, once its initialiser has ended.
	Static(c *Call, field *link.Field, isWrite bool)
	// Model is for a call that a model serves.
	Model(c *Call)
	// Invoke is for a call from the user's own code of any other method.
	Invoke(c *Call, method *link.Method, args []Value)
}

// Watch gives the machine its watcher.
func (c *Call) Watch(w Watcher) { c.m.watcher = w }

func (c *Call) tellWatcher(class *classInfo, field *link.Field, isWrite bool) {
	if c.m.watcher != nil && class.stage == initialized {
		c.m.watcher.Static(c, field, isWrite)
	}
}
