package model

import (
	"fmt"

	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// addClassLookups models what a Configuration finds through its class loader.
func (j *JVM) addClassLookups(m interp.Models) {
	m.Add(configurationClass, "getClassLoader", func(c *call) value { return confLoader(c, c.Arg(0)) })
	m.Add(configurationClass, "getClassByName", func(c *call) value {
		return jdkmodel.ForName(c, c.Arg(1), confLoader(c, c.Arg(0)), true)
	})
	m.Add(configurationClass, "getClassByNameOrNull", classOrNull)
	m.Add(configurationClass, "getClass", j.getClass)
	m.Add(configurationClass, "getInstances getClasses", j.getClasses)
	m.Add(configurationClass, "getResource", func(c *call) value {
		return c.CallMethod(confLoader(c, c.Arg(0)), "getResource", "("+stringType+")L"+urlClass+";", c.Arg(1))
	})
	m.Add(configurationClass, "getConfResourceAsInputStream getConfResourceAsReader", func(c *call) value {
		stream := c.CallMethod(confLoader(c, c.Arg(0)), "getResourceAsStream", "("+stringType+")Ljava/io/InputStream;", c.Arg(1))
		if c.Method.Name == "getConfResourceAsReader" && !stream.IsNull() {
			return interp.Unknown
		}
		return stream
	})
}

func confLoader(c *call, v value) value {
	return eachConf(c, v, func(o *object) value {
		if o == nil {
			return c.ContextLoader()
		}
		return c.Peek(o, loaderSlot)
	})
}

// classByName is Configuration.getClass for a key that is set.
func classByName(c *call, configuration value, name string) value {
	class := interp.NonNull
	c.Wrapping(runtimeException, func() { class = jdkmodel.ForName(c, c.String(name), confLoader(c, configuration), true) })
	return class
}

// classOrNull gives null for a class that is absent. One that is there and cannot be linked still fails.
func classOrNull(c *call) value {
	loaderValue := confLoader(c, c.Arg(0))
	name, named := c.Arg(1).Text()
	if loader, certain := interp.NativeOf[*link.Loader](loaderValue); named && certain {
		if _, failure := jdkmodel.Load(c, loader, name); failure == nil || failure.Throws != link.ClassNotFoundException {
			return jdkmodel.ForName(c, c.Arg(1), loaderValue, true)
		}
	}
	class := interp.Null
	c.Catching(func() {
		if found := jdkmodel.ForName(c, c.Arg(1), loaderValue, true); !c.Stopped() {
			class = found
		}
	})
	return class
}

// getClass also checks the class against the type that the caller may give last.
func (j *JVM) getClass(c *call) value {
	mirror := j.getByKey(c)
	class, found := interp.NativeOf[*link.Class](mirror)
	if base, given := interp.NativeOf[*link.Class](c.Arg(3)); found && given && !class.Extends(base.Name) {
		key, _ := c.Arg(1).Text()
		j.fail(c, link.Failure{
			Kind: WrongRole, Throws: runtimeException, Subject: class.String(),
			Detail: fmt.Sprintf("%s names it, but it is not a %s", key, base),
		}, advise("name a class that is a "+base.String()))
	}
	return mirror
}

func (j *JVM) getClasses(c *call) value {
	key, known := c.Arg(1).Text()
	return eachConf(c, c.Arg(0), func(o *object) value {
		if o == nil || !known {
			return interp.Unknown
		}
		setting, found := j.lookup(c, o, key)
		if !found && c.Method.Name == "getClasses" {
			return j.get(c, o.Value(), key, c.Arg(2))
		}
		if !found || setting.Unsure || !setting.Value.Known() {
			return interp.Unknown
		}
		var classes []value
		for _, name := range conf.Split(string(j.expanded(c, o, setting.Value))) {
			classes = append(classes, classByName(c, o.Value(), name))
		}
		if c.Method.Name == "getClasses" {
			return c.Array(c.VM().JDK("["+classType), classes...)
		}
		for i, class := range classes {
			classes[i] = j.newInstance(c, class, o.Value())
		}
		return jdkmodel.NewList(c, classes...)
	})
}
