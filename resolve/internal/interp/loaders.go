package interp

import "jarscan/resolve/link"

const (
	urlClassLoader = "java/net/URLClassLoader"
	// firstWithoutURLLoader is the release from which the system loader is no URLClassLoader.
	firstWithoutURLLoader = 9
)

// contextLoader is the key of the global that holds the context class loader.
type contextLoader struct{}

// LoaderValue is the java.lang.ClassLoader object of a loader; its Native is the loader.
func (c *Call) LoaderValue(loader *link.Loader) Value {
	if loader == nil {
		return Null
	}
	if loader.IsBuiltIn() && c.m.VM.Java.Release >= firstWithoutURLLoader {
		return c.Global(loader, "java/lang/ClassLoader").Value()
	}
	return c.Global(loader, urlClassLoader).Value()
}

// mayBeLoaderOf reports whether o is a loader that a platform makes, and class one that it may be
// made of. The machine knows only that such a loader extends URLClassLoader.
func (c *Call) mayBeLoaderOf(o *Object, class *link.Class) bool {
	loader, isLoader := o.Native.(*link.Loader)
	return isLoader && !loader.IsBuiltIn() && c.IsOpaque(class) && class.IsSubtypeOf(o.Class)
}

// CheckLoaderUse throws if v is the system loader, and is used as the class that it had up to Java 8.
func (c *Call) CheckLoaderUse(v Value, class *link.Class, throws string) {
	if _, isLoader := NativeOf[*link.Loader](v); !isLoader || class.Name != urlClassLoader || v.Object().isInstanceOf(class) {
		return
	}
	failure := class.Failure(link.DroppedFeature, throws,
		"the system class loader is used as one, and has not been one since Java 9")
	failure.Java = firstWithoutURLLoader - 1
	if v.isUncertain() {
		c.Guess(func() { c.Fail(failure) })
	} else {
		c.Fail(failure)
	}
}

func (c *Call) contextLoaderHolder() *Object {
	o := c.Global(contextLoader{}, "java/lang/Thread")
	c.Reserve(o, 0, c.LoaderValue(c.m.Loader))
	return o
}

// ContextLoader is the context class loader. All threads share one.
func (c *Call) ContextLoader() Value { return c.Load(c.contextLoaderHolder(), 0) }

// SetContextLoader changes the context class loader.
func (c *Call) SetContextLoader(loader Value) { c.Store(c.contextLoaderHolder(), 0, loader) }

// StartLoader is the context class loader that the JVM started with.
func (c *Call) StartLoader() *link.Loader { return c.m.Loader }

// ExtendClassPath says that the program has added to a loader, so that from here on a missing
// class is only a guess.
func (c *Call) ExtendClassPath() {
	c.m.classPathExtended = c.m.classPathExtended || c.Likelihood() >= worthFollowing
}

// LoadByName asks a loader for a class, given its internal name, as Class.forName does. An absent class
// fails with ClassNotFoundException, while an absent supertype stays a NoClassDefFoundError.
func (c *Call) LoadByName(loader *link.Loader, name string) (*link.Class, *link.Failure) {
	class, failure := c.m.VM.Load(loader, name)
	if failure != nil && failure.Kind == link.MissingClass && len(failure.Via) == 0 {
		failure = failure.Throwing(link.ClassNotFoundException)
	}
	return class, failure
}
