// Package groovymodel tells the interpreter what Groovy's dynamic calls do. The compiler emits a
// name for the runtime to look up, through caches and reflection that the interpreter cannot follow.
//
// Known gaps: metaclasses that a program changes, delegates of closures, and methodMissing.
package groovymodel

import (
	"slices"
	"sync"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/models/modelkit"
)

type (
	call  = interp.Call
	value = interp.Value
)

const runtime = knownlibs.Groovy + "runtime/"

// Models is the whole table.
var Models = sync.OnceValue(func() interp.Models {
	m := interp.Models{}
	addCallSites(m)
	addOperators(m)
	m.Add(modelkit.In(knownlibs.Groovy+"vmplugin/", "v7/IndyInterface v8/IndyInterface"), "bootstrap", invokeDynamic)
	m.Add(closureClass, "call", runClosure)
	return m
})

// runClosure models Closure.call. Every closure is a Runnable, so a call on an unknown Runnable
// gets here too, with a summary object; nothing shows that it is this closure.
func runClosure(c *call) value {
	run := func() value { return invokeMethod(c, c.Arg(0), "doCall", arguments(c, 1)) }
	if slices.ContainsFunc(c.Arg(0).Objects(), (*interp.Object).IsSummary) {
		c.Guess(func() { c.Escape(run()) })
		return interp.Unknown
	}
	return run()
}

const callSiteClass = runtime + "callsite/AbstractCallSite"

// siteName is the Native of a call site: the name of the member that it calls.
type siteName string

// addCallSites models the calls of Groovy up to 3: each is made on a CallSite that holds the name.
func addCallSites(m interp.Models) {
	add := func(methods string, model func(c *call, name string) value) {
		m.Add(callSiteClass, methods, func(c *call) value {
			if name, known := interp.NativeOf[siteName](c.Arg(0)); known {
				return model(c, string(name))
			}
			return unresolved(c, c.Args)
		})
	}
	m.Add(runtime+"callsite/CallSiteArray", "<init>", newCallSites)
	add("call callSafe callCurrent callStatic", func(c *call, name string) value { return invokeMethod(c, c.Arg(1), name, arguments(c, 2)) })
	add("callConstructor", func(c *call, _ string) value { return construct(c, c.Arg(1), arguments(c, 2)) })
	add("callGetProperty callGetPropertySafe callGroovyObjectGetProperty callGroovyObjectGetPropertySafe",
		func(c *call, name string) value { return getProperty(c, c.Arg(1), name) })
}

// newCallSites makes the sites of a class from their names.
func newCallSites(c *call) value {
	siteClass, _ := c.VM().Load(c.Method.Class.Loader, callSiteClass)
	field := c.Method.Class.FindField("array", "")
	names, known := c.Elements(c.Arg(2))
	if siteClass == nil || field == nil || !known {
		return c.Proceed()
	}
	sites := make([]value, len(names))
	for i, name := range names {
		text, _ := name.Text()
		sites[i] = c.NewObject(siteClass, siteName(text)).Value()
	}
	c.SetField(c.Arg(0), field, c.Array(c.ArrayOf(siteClass), sites...))
	return interp.Unknown
}

// invokeDynamic models the calls of Groovy from 4. The site's name is the kind of call, and its
// constants are the member's name and some flags.
func invokeDynamic(c *call) value {
	const firstOperand = 4
	kind, _ := c.Arg(0).Text()
	result, _ := c.Arg(1).Text()
	name, _ := c.Arg(2).Text()
	receiver := c.Arg(firstOperand)
	rest := c.Args[min(firstOperand+1, len(c.Args)):]
	switch kind {
	case "invoke":
		return invokeMethod(c, receiver, name, rest)
	case "init":
		return construct(c, receiver, rest)
	case "getProperty":
		return getProperty(c, receiver, name)
	case "cast":
		return cast(c, receiver, result)
	}
	return unresolved(c, c.Args)
}

// arguments lists a call's arguments from a position on, which some overloads take as one array.
func arguments(c *call, first int) []value {
	if c.ArgType(first) != "[Ljava/lang/Object;" {
		return c.Args[min(first, len(c.Args)):]
	}
	elements, known := c.Elements(c.Arg(first))
	if !known {
		return []value{interp.Unknown}
	}
	return elements
}
