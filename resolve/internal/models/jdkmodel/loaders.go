package jdkmodel

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/classnames"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

const loaderClass = "java/lang/ClassLoader"

func addLoaders(t table) {
	t.add(classClass, "forName", func(c *call) value {
		if c.ArgType(0) != stringType {
			return interp.Unknown // the form that takes a module gives null for an absent class
		}
		if len(c.Args) == 1 {
			return ForName(c, c.Arg(0), callerLoader(c), true)
		}
		initialize, known := c.Arg(1).Number()
		return ForName(c, c.Arg(0), c.Arg(2), initialize != 0 || !known)
	})
	t.add(loaderClass, "loadClass", func(c *call) value { return ForName(c, c.Arg(1), c.Arg(0), false) })
	t.add(loaderClass, "findSystemClass", func(c *call) value { return ForName(c, c.Arg(1), c.LoaderValue(systemLoader(c)), false) })
	t.add(lookup, "findClass", func(c *call) value { return ForName(c, c.Arg(1), callerLoader(c), false) })
	t.add("java/net/URLClassLoader", "addURL", func(c *call) value {
		if !isCustomLoader(c.Arg(0)) {
			c.ExtendClassPath()
		}
		return interp.Unknown
	})
	t.add(loaderClass, "getSystemClassLoader", func(c *call) value { return c.LoaderValue(systemLoader(c)) })
	t.add(loaderClass, "getParent", on(func(c *call, _ *interp.Object, loader *link.Loader) value {
		if loader.Parent == nil {
			return interp.Unknown
		}
		return c.LoaderValue(loader.Parent)
	}))
	t.add(thread, "getContextClassLoader", (*call).ContextLoader)
	t.add(thread, "setContextClassLoader", func(c *call) value {
		if _, isCurrent := interp.NativeOf[currentThread](c.Arg(0)); isCurrent {
			c.SetContextLoader(c.Arg(1))
		}
		return interp.Unknown
	})
}

// systemLoader is the one that reads the class path.
func systemLoader(c *call) *link.Loader {
	loader := c.StartLoader()
	for loader != nil && loader.Parent != nil && !loader.Parent.Bootstrap && !loader.Parent.Extension {
		loader = loader.Parent
	}
	return loader
}

// systemLoaderClass is the class of an object that is the system loader, or else nil.
func systemLoaderClass(c *call, o *interp.Object) *link.Class {
	if o == nil || o.Native != any(systemLoader(c)) {
		return nil
	}
	return cmp.Or(c.VM().JDK("jdk/internal/loader/ClassLoaders$AppClassLoader"), c.VM().JDK("sun/misc/Launcher$AppClassLoader"))
}

func callerLoader(c *call) value {
	if caller := c.Caller(); caller != nil {
		return c.LoaderValue(caller.Method.Class.Loader)
	}
	return c.ContextLoader()
}

// loaderOf is the loader that a value stands for. If that is not certain it is the likeliest one,
// which may hold less than the real one does.
func loaderOf(c *call, v value) (loader *link.Loader, certain bool) {
	if loader, ok := interp.NativeOf[*link.Loader](v); ok || v.IsNull() {
		return loader, true
	}
	return c.StartLoader(), false
}

func isCustomLoader(loader value) bool {
	return slices.ContainsFunc(loader.Objects(), func(o *interp.Object) bool {
		_, isModelled := o.Native.(*link.Loader)
		return !isModelled
	})
}

// ForName loads a class by its binary name, as Class.forName does, for each string that name may be.
func ForName(c *interp.Call, name, loaderValue interp.Value, initialize bool) interp.Value {
	loader, certain := loaderOf(c, loaderValue)
	return c.Each(name, func(o *interp.Object) value {
		var text string
		if o != nil {
			text, _ = o.Native.(string)
		}
		if text == "" {
			if handsOver(c, loaderValue) {
				c.Note(unknownLoader("a class whose name is not known"))
			}
			c.MayFail()
			return interp.NonNull
		}
		class, failure := Load(c, loader, text)
		switch {
		case failure != nil && c.InPlugin() && !c.IsExpected() && !classnames.IsName(text):
			// It is the value of another option, whose key the plug-in's parser has lost.
			c.MayFail()
			return interp.NonNull
		case failure != nil && !certain:
			// A loader of the program's own making may know more; one that merely cannot be identified does not.
			c.MayFail()
			if handsOver(c, loaderValue) && failure.Kind == link.MissingClass && len(failure.Via) == 0 {
				c.Note(unknownLoader(text))
			}
			if isCustomLoader(loaderValue) {
				c.MayThrow(failure.Throws, 0.5)
			} else {
				c.Suppose(0.5, func() { c.Fail(failure) })
			}
			return interp.NonNull
		case failure != nil:
			c.Global(lastMiss{}, objectClass).Native = failure
			c.Fail(failure)
			return interp.NonNull
		case initialize:
			c.Initialize(class)
		}
		return c.Mirror(class)
	})
}

// lastMiss is the key of the global whose Native is the failure of the latest lookup by name that failed.
type lastMiss struct{}

// blameLastMiss sees through code that catches a ClassNotFoundException, and later throws one of its own.
func blameLastMiss(c *call, exception *interp.Object, message value) {
	if exception.Class.Name != link.ClassNotFoundException {
		return
	}
	text, _ := message.Text()
	if failure, missed := c.Global(lastMiss{}, objectClass).Native.(*link.Failure); missed && slices.Contains(strings.Fields(text), failure.Subject) {
		c.Blame(exception, failure)
	}
}

// Load asks a loader for a class by binary name. An absent one fails with ClassNotFoundException.
func Load(c *interp.Call, loader *link.Loader, name string) (*link.Class, *link.Failure) {
	internal := classfile.InternalName(name)
	if name == "" || strings.Contains(name, "/") {
		return nil, &link.Failure{
			Kind: link.MissingClass, Throws: link.ClassNotFoundException, Subject: name, Class: internal, Loader: loader,
			Detail: "it is not a binary name",
		}
	}
	return c.LoadByName(loader, internal)
}
