package scalamodel

import (
	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

// A systemMap is Scala's sys.env or sys.props, by the method of java.lang.System that reads it.
type systemMap string

const (
	sysEnv   systemMap = "getenv"
	sysProps systemMap = "getProperty"
)

func addSystemMaps(m interp.Models) {
	m.Add("scala/sys/package$", "env", sysEnv.as("scala/collection/immutable/HashMap"))
	m.Add("scala/sys/package$", "props", sysProps.as("scala/sys/SystemProperties"))
	const helpers = "scala/util/Properties$ scala/util/PropertiesTrait"
	for prefix, read := range map[string]systemMap{"env": sysEnv, "prop": sysProps} {
		m.Add(helpers, prefix+"OrNone", func(c *call) value { return read.option(c, c.Arg(1)) })
		m.Add(helpers, prefix+"OrElse", func(c *call) value { return read.orElse(c, c.Arg(1), c.Arg(2)) })
	}
}

func (m systemMap) as(className string) interp.Model {
	return func(c *call) value {
		if class := modelkit.Load(c, className); class != nil {
			return c.NewObject(class, m).Value()
		}
		return interp.NonNull
	}
}

// callSystemMap answers a call on one of the maps.
func callSystemMap(c *call) (answer value, known bool) {
	m, known := interp.NativeOf[systemMap](c.Arg(0))
	if !known {
		return interp.Unknown, false
	}
	switch key := c.Arg(1); c.Method.Name {
	case "get":
		return m.option(c, key), true
	case "getOrElse":
		return m.orElse(c, key, c.Arg(2)), true
	case "contains", "isDefinedAt":
		found := m.read(c, key)
		return interp.Not(interp.Same(found, interp.Null)).UncertainLike(found), true
	case "apply":
		if found := m.read(c, key); !found.IsNull() || m == sysProps {
			return found, true
		}
	case "update", "put":
		if m == sysProps {
			callSystem(c, "setProperty", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;", key, c.Arg(2))
		}
	default:
		if m == sysProps { // it may set any
			c.InvalidateSlots(callSystem(c, "getProperties", "()Ljava/util/Properties;"))
		}
	}
	return interp.Unknown, false
}

func (m systemMap) read(c *call, key value) value {
	return callSystem(c, string(m), "(Ljava/lang/String;)Ljava/lang/String;", key)
}

func (m systemMap) option(c *call, key value) value {
	found := m.read(c, key)
	if found.IsNull() {
		return Option(c, interp.Null).UncertainLike(found)
	}
	return Option(c, found)
}

// orElse takes the default as a string, or as a function that gives it.
func (m systemMap) orElse(c *call, key, fallback value) value {
	if IsFunction(classfile.ClassOf(c.ArgType(2))) {
		return c.CallMethod(m.option(c, key), "getOrElse", "(Lscala/Function0;)Ljava/lang/Object;", fallback)
	}
	found := m.read(c, key)
	if found.IsNull() {
		return fallback.UncertainLike(found)
	} else if found.MayBeNull() {
		return c.Join(found.NotNull(), fallback)
	}
	return found
}

func callSystem(c *call, name, descriptor string, args ...value) value {
	return c.Invoke(c.VM().JDK("java/lang/System").DeclaredMethod(name, descriptor), args...)
}
