// Package libraries models the common libraries through which programs pass their arguments and
// settings: Guava, Commons Lang and the loggers.
//
// The models serve only a copy whose code is not followed, such as one of a platform's jars.
package libraries

import (
	"strings"
	"sync"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
)

type (
	call  = interp.Call
	value = interp.Value
)

// Models is the whole table, for [interp.Config.OpaqueModels].
var Models = sync.OnceValue(func() interp.Models {
	m := interp.Models{}
	addGuava(m)
	m.Add(knownlibs.GuavaBase+"Strings "+modelkit.In(knownlibs.CommonsLang, "/StringUtils 3/StringUtils"),
		"isNullOrEmpty isEmpty isNotEmpty isBlank isNotBlank", testEmpty)
	m.Add(knownlibs.Loggers, "isDebugEnabled isTraceEnabled", modelkit.Returns(interp.Bool(false).Uncertain()))
	return m
})

func addGuava(m interp.Models) {
	const collect = knownlibs.GuavaCollect
	m.Add(collect+"Lists", "newArrayList", func(c *call) value {
		if elements, known := c.Elements(c.Arg(0)); known || len(c.Args) == 0 {
			return jdkmodel.NewList(c, elements...)
		}
		return c.Proceed()
	})
	const factories = "newLinkedList newHashMap newLinkedHashMap newTreeMap newHashSet newLinkedHashSet newTreeSet"
	m.Add(modelkit.In(collect, "Lists Maps Sets"), factories, func(c *call) value {
		if len(c.Args) > 0 {
			return c.Proceed()
		}
		return jdkmodel.NewContainer(c, strings.TrimPrefix(c.Method.Name, "new"))
	})
	m.Add(collect+"ImmutableList", "of", func(c *call) value {
		if strings.Contains(c.Method.Descriptor, "[") {
			return c.Proceed()
		}
		return asFactoryClass(c, jdkmodel.NewList(c, c.Args...))
	})
	m.Add(collect+"ImmutableMap", "of", func(c *call) value { return asFactoryClass(c, jdkmodel.NewMap(c, c.Args...)) })
	addMapBuilder(m)
	m.Add(knownlibs.GuavaCache, "get", func(c *call) value {
		if loader, given := modelkit.ArgOfType(c, "Ljava/util/concurrent/Callable;"); given { // the first call finds the cache empty
			return c.CallMethod(loader, "call", "()Ljava/lang/Object;")
		}
		return c.Proceed()
	})
	m.Add(knownlibs.GuavaBase+"Preconditions", "checkNotNull", func(c *call) value { return c.Arg(0).NotNull() })
}

// addMapBuilder models ImmutableMap's builder as the holder of a plain map.
func addMapBuilder(m interp.Models) {
	const built, builder = knownlibs.GuavaCollect + "ImmutableMap", knownlibs.GuavaCollect + "ImmutableMap$Builder"
	const anyType = "Ljava/lang/Object;"
	held := modelkit.ReturnsSlot(0)
	m.Add(built, "builder", func(c *call) value {
		made := modelkit.Instance(c, builder, nil)
		c.Reserve(made, 0, jdkmodel.NewMap(c))
		return made.Value()
	})
	m.Add(builder, "<init>", modelkit.Void(func(c *call) { modelkit.StoreIn(c, c.Arg(0), 0, jdkmodel.NewMap(c)) }))
	m.Add(builder, "put putAll", func(c *call) value {
		if len(c.Args) == 3 {
			c.CallMethod(held(c), "put", "("+anyType+anyType+")"+anyType, c.Arg(1), c.Arg(2))
		} else {
			c.InvalidateSlots(held(c))
			c.Escape(c.Arg(1))
		}
		return c.Arg(0)
	})
	m.Add(builder, "build", func(c *call) value {
		entries, exact := jdkmodel.Entries(c, held(c))
		if !exact {
			return c.Proceed()
		}
		made := jdkmodel.NewMap(c, entries...)
		if class := modelkit.Load(c, built); class != nil {
			made.Object().Class = class
		}
		return made
	})
}

// asFactoryClass makes one of the JDK's containers an instance of the class whose factory is running.
func asFactoryClass(c *call, container value) value {
	if o := container.Object(); o != nil {
		o.Class = c.Method.Class
	}
	return container
}

func testEmpty(c *call) value {
	text, known := c.Arg(0).Text()
	if !known && !c.Arg(0).IsNull() {
		return interp.Unknown
	}
	if strings.HasSuffix(c.Method.Name, "Blank") {
		text = strings.TrimSpace(text)
	}
	return interp.Bool((text == "") != strings.Contains(c.Method.Name, "Not")).UncertainLike(c.Arg(0))
}
