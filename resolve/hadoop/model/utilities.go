package model

import (
	"slices"
	"strings"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
)

const guava = "com/google/common/collect/"

// ImmutableMap is Guava's. Its hashing cannot be followed, so it is better opaque, and left to its model.
const ImmutableMap = guava + "ImmutableMap"

// addUtilities models StringUtils, through which drivers pass the values that decide a job.
func (j *JVM) addUtilities(m interp.Models) {
	const texts = hadoop + "util/StringUtils"
	m.Add(texts, "toLowerCase toUpperCase", func(c *call) value { return c.CallMethod(c.Arg(0), c.Method.Name, "()"+stringType) })
	m.Add(texts, "split getStrings getTrimmedStrings", func(c *call) value {
		// They differ only over spaces, escapes and empty items.
		list, known := c.Arg(0).Text()
		if items := job.Text(list).Split(","); known && len(c.Args) == 1 && list != "" && string(join(items, ",")) == list && !strings.ContainsAny(list, "\\\n") {
			return stringsOf(c, items)
		}
		return interp.Unknown
	})
	m.Add(texts, "join", func(c *call) value {
		array := c.Arg(1)
		if !strings.HasPrefix(c.ArgType(1), "[") {
			array = c.CallMethod(array, "toArray", "()[Ljava/lang/Object;")
		}
		if items, known := j.words(c, array); known {
			return stringOf(c, join(items, string(j.textOf(c, 0))))
		}
		return interp.NonNull
	})
}

// addBundled models the libraries that Hadoop bundles, for a platform that lacks their code.
func addBundled(m interp.Models) {
	m.Add(guava+"Lists", "newArrayList", provided(func(c *call) value {
		if elements, known := c.Elements(c.Arg(0)); known || len(c.Args) == 0 {
			return jdkmodel.NewList(c, elements...)
		}
		return c.Proceed()
	}))
	m.Add(in(guava, "Lists Maps Sets"), "newLinkedList newHashMap newLinkedHashMap newTreeMap newHashSet newLinkedHashSet newTreeSet", provided(func(c *call) value {
		if len(c.Args) > 0 {
			return c.Proceed()
		}
		return newContainer(c, strings.TrimPrefix(c.Method.Name, "new"))
	}))
	m.Add(guava+"ImmutableList", "of", provided(func(c *call) value {
		if strings.Contains(c.Method.Descriptor, "[") {
			return c.Proceed()
		}
		return retyped(c, jdkmodel.NewList(c, c.Args...))
	}))
	m.Add(ImmutableMap, "of", provided(func(c *call) value { return retyped(c, newMap(c, c.Args...)) }))

	m.Add("com/google/common/base/Preconditions", "checkNotNull", provided(func(c *call) value { return c.Arg(0).NotNull() }))
	m.Add("com/google/common/base/Strings org/apache/commons/lang/StringUtils org/apache/commons/lang3/StringUtils",
		"isNullOrEmpty isEmpty isNotEmpty isBlank isNotBlank", provided(testEmpty))
	m.Add("org/apache/commons/logging/Log org/slf4j/Logger org/apache/log4j/Category org/apache/log4j/Logger", "isDebugEnabled isTraceEnabled",
		provided(gives(interp.Bool(false).Uncertain())))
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

// newContainer makes an empty one of java.util's.
func newContainer(c *call, name string) value {
	return c.Construct(c.VM().JDK("java/util/"+name).DeclaredMethod("<init>", "()V"))
}

// newMap takes keys and values in turn.
func newMap(c *call, entries ...value) value {
	made := newContainer(c, "LinkedHashMap")
	for pair := range slices.Chunk(entries, 2) {
		c.CallMethod(made, "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", pair...)
	}
	return made
}

// retyped makes a container of the JDK's pass for one of the class whose factory is running.
func retyped(c *call, container value) value {
	if o := container.Object(); o != nil {
		o.Class = c.Method.Class
	}
	return container
}

// provided limits a model to a copy of a library whose code is not followed, as in a built-in platform.
func provided(model interp.Model) interp.Model {
	return func(c *call) value {
		if c.IsOpaque(c.Method.Class) {
			return model(c)
		}
		return c.Proceed()
	}
}
