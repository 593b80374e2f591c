// Package scalamodel tells the interpreter what Scala's library does, where its code is not
// followed: as in Spark, which brings Scala with it. It covers what decides which code a program
// runs: its arguments, the environment, system properties, maps of options, constant lists, resources, futures, and
// the body of an App.
//
// Known gap: the other collections are opaque, and only call back the functions that they are given.
package scalamodel

import (
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

type (
	call  = interp.Call
	value = interp.Value
)

// Models is the whole table, for [interp.Config.OpaqueModels].
var Models = sync.OnceValue(func() interp.Models {
	m := interp.Models{"*": CallOpaque}
	addRuntime(m)
	addApp(m)
	addSequences(m)
	addSystemMaps(m)
	addFactories(m)
	addMaps(m)
	addFutures(m)
	addSources(m)
	addStrings(m)
	return m
})

// CallOpaque stands in for any opaque method, which may be Scala's or be handed Scala's functions.
// A launcher that has its own model for "*" ends with this.
func CallOpaque(c *interp.Call) interp.Value {
	if c.Method.Name == "$init$" {
		return interp.Unknown // a trait's constructor is handed the object, and does not call it
	}
	for _, model := range []func(*call) (value, bool){callSystemMap, callMap, callString, callSequence, callFactory, callFuture, callSource} {
		if answer, known := model(c); known {
			return answer
		}
	}
	if block, found := blockOf(c); found {
		return apply(c, block)
	}
	if len(c.Args) > 1 && takesArrayAsCollection(c.Method) {
		c.Args[1] = expectElements(c, c.Args[1], c.Args[1])
	}
	for i, arg := range c.Args {
		// The interpreter calls back types with few abstract methods. Scala 2.11's functions have many.
		if as := classfile.ClassOf(c.ArgType(i)); IsFunction(as) {
			if o := arg.Object(); o != nil && o.Implementation() == nil && !c.IsOpaque(o.Class) {
				c.MayCallBack(func() { c.Escape(CallAbstractMethods(c, o, as, interp.Unknown.ReadFrom(c.Args...))...) })
			}
		}
	}
	if isWrapping(c.Method) {
		return c.Proceed().ReadFrom(c.Args...)
	}
	return c.Proceed()
}

// isWrapping picks the methods by which Scala makes a collection of an array.
func isWrapping(method *link.Method) bool {
	return strings.HasPrefix(method.Class.Name, "scala/") && (strings.HasPrefix(method.Name, "wrap") || strings.HasSuffix(method.Name, "ArrayOps"))
}

func takesArrayAsCollection(method *link.Method) bool {
	return isWrapping(method) || method.Class.Name == "scala/collection/ArrayOps$"
}

// appState is the key of the global that holds the body of a scala.App, and its arguments.
type appState struct{}

const (
	bodySlot = iota
	argumentsSlot
)

func addRuntime(m interp.Models) {
	same := func(c *call) value { return c.Arg(0) }
	m.Add("scala/runtime/BoxesRunTime", "boxToBoolean boxToInteger boxToLong unboxToBoolean unboxToInt unboxToLong", same)
	// A call on a structural type hands this the method that it has found by reflection.
	m.Add("scala/runtime/ScalaRunTime$", "ensureAccessible", func(c *call) value { return c.Arg(1) })
	m.Add("scala/runtime/MethodCache scala/runtime/StructuralCallSite", "find", modelkit.Returns(interp.Null))
	m.Add("scala/runtime/Statics", "releaseFence", modelkit.Returns(interp.Unknown))
	m.Add("scala/sys/package$", "exit", func(c *call) value {
		c.Exit(c.Arg(1))
		return interp.Unknown
	})
	m.Add("scala/util/control/Exception$Catch", "apply opt either withTry", func(c *call) value {
		c.Translating(func(thrown *link.Class) *link.Class {
			if thrown.Extends("java/lang/VirtualMachineError") {
				return thrown
			}
			return nil
		}, func() { c.Proceed() })
		return interp.Unknown
	})
}

// addApp runs the body of an App from main, and not from its class's initialiser. A trait's methods
// are static: in App$class before Scala 2.12, and then in App itself, with a $ after their names.
func addApp(m interp.Models) {
	const app = "scala/App scala/App$class"
	state := func(c *call) *interp.Object { return c.Global(appState{}, "java/lang/Object") }
	m.Add(app, "delayedInit delayedInit$", func(c *call) value {
		c.Store(state(c), bodySlot, c.Arg(1))
		return interp.Unknown
	})
	m.Add(app, "main main$", func(c *call) value {
		c.Store(state(c), argumentsSlot, c.Arg(1))
		return apply(c, c.Peek(state(c), bodySlot))
	})
	m.Add(app, "args args$", func(c *call) value { return c.Peek(state(c), argumentsSlot) })
}
