package engine

import (
	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// MainRoot runs a class's main method as the java launcher does, which takes slashes for dots.
// Nil args are unknown.
func MainRoot(class string, args []string) Root {
	return Root{Run: func(c *interp.Call) { Start(c, classfile.BinaryName(class), args) }}
}

// Start loads the class of a binary name, and runs its main method. Nil args are unknown.
func Start(c *interp.Call, name string, args []string) { StartWith(c, name, args, RunMain) }

// StartWith is [Start] for a launcher that has its own way to find and call the main method.
func StartWith(c *interp.Call, name string, args []string, runMain func(*interp.Call, *link.Class, interp.Value)) {
	class := Require(c, c.StartLoader(), name)
	if class == nil {
		return
	}
	arguments := interp.NonNull
	if args != nil {
		arguments = jdkmodel.Strings(c, args)
	}
	runMain(c, class, arguments)
}

// Require loads the class of a binary name, as a launcher does. If that fails, so does the call,
// and the class is nil.
func Require(c *interp.Call, loader *link.Loader, name string) *link.Class {
	class, failure := jdkmodel.Load(c, loader, name)
	if failure != nil {
		c.Fail(failure)
		return nil
	}
	return class
}

// RunMain finds and calls the main method of a class that is loaded.
func RunMain(c *interp.Call, class *link.Class, args interp.Value) {
	callMain(c, class, class.Main, args)
}

// ReflectMain is [RunMain] for a platform, which calls the method by reflection.
func ReflectMain(c *interp.Call, class *link.Class, args interp.Value) {
	callMain(c, class, class.ReflectedMain, args)
}

func callMain(c *interp.Call, class *link.Class, find func() (*link.Method, *link.Failure), args interp.Value) {
	main, failure := find()
	if failure != nil {
		c.Fail(failure)
		return
	}
	c.Initialize(class)
	if main.Flags.Has(classfile.Static) {
		c.Invoke(main, args)
	} else {
		c.Invoke(main, jdkmodel.Instantiate(c, class), args)
	}
}
