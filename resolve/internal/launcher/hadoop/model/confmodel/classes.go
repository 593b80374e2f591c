package confmodel

import (
	"fmt"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// addClassLookups models what a Configuration finds through its class loader.
func (cs *Configurations) addClassLookups(m interp.Models) {
	m.Add(names.Configuration, "getClassLoader", func(c *call) value { return Loader(c, c.Arg(0)) })
	m.Add(names.Configuration, "getClassByName", func(c *call) value {
		return jdkmodel.ForName(c, c.Arg(1), Loader(c, c.Arg(0)), true)
	})
	m.Add(names.Configuration, "getClassByNameOrNull", classOrNull)
	m.Add(names.Configuration, "getClass", cs.getClass)
	m.Add(names.Configuration, "getInstances getClasses", cs.getClasses)
	m.Add(names.Configuration, "getResource", func(c *call) value {
		return c.CallMethod(Loader(c, c.Arg(0)), "getResource", "("+names.StringType+")L"+names.URL+";", c.Arg(1))
	})
	m.Add(names.Configuration, "getConfResourceAsInputStream getConfResourceAsReader", func(c *call) value {
		stream := c.CallMethod(Loader(c, c.Arg(0)), "getResourceAsStream", "("+names.StringType+")Ljava/io/InputStream;", c.Arg(1))
		if c.Method.Name == "getConfResourceAsReader" && !stream.IsNull() {
			return interp.Unknown
		}
		return stream
	})
}

// Loader is the class loader of the configuration that a value stands for.
func Loader(c *interp.Call, v interp.Value) interp.Value {
	return Each(c, v, func(o *object) value {
		if o == nil {
			return c.ContextLoader()
		}
		return c.Peek(o, LoaderSlot)
	})
}

// ClassByName is Configuration.getClass for a key that is set.
func ClassByName(c *interp.Call, configuration interp.Value, name string) interp.Value {
	class := interp.NonNull
	c.Wrapping(names.RuntimeException, func() { class = jdkmodel.ForName(c, c.String(name), Loader(c, configuration), true) })
	return class
}

// classOrNull gives null for a class that is absent. One that is there and cannot be linked still fails.
func classOrNull(c *call) value {
	loaderValue := Loader(c, c.Arg(0))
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
func (cs *Configurations) getClass(c *call) value {
	mirror := cs.getByKey(c)
	class, found := interp.NativeOf[*link.Class](mirror)
	if base, given := interp.NativeOf[*link.Class](c.Arg(3)); found && given && !class.Extends(base.Name) {
		key, _ := c.Arg(1).Text()
		failures.Raise(c, link.Failure{
			Kind: failures.WrongRole, Throws: names.RuntimeException, Subject: class.String(), Scope: failures.Place{Key: key},
			Detail: fmt.Sprintf("%s names it, but it is not a %s", key, base),
		}, failures.Advise("name a class that is a "+base.String()))
	}
	return mirror
}

func (cs *Configurations) getClasses(c *call) value {
	key, known := c.Arg(1).Text()
	return Each(c, c.Arg(0), func(o *object) value {
		if o == nil || !known {
			return interp.Unknown
		}
		setting, found := cs.Lookup(c, o, key)
		if !found && c.Method.Name == "getClasses" {
			return cs.Get(c, o.Value(), key, c.Arg(2))
		}
		if !found || setting.Unsure || !setting.Value.Known() {
			return interp.Unknown
		}
		var classes []value
		for _, name := range conf.Split(string(cs.Expand(c, o, setting.Value))) {
			classes = append(classes, ClassByName(c, o.Value(), name))
		}
		if c.Method.Name == "getClasses" {
			return c.Array(c.VM().JDK("["+names.ClassType), classes...)
		}
		for i, class := range classes {
			classes[i] = NewInstance(c, class, o.Value())
		}
		return jdkmodel.NewList(c, classes...)
	})
}
