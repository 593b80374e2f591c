package jdkmodel

import (
	"path"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// resource is what getResource or getResourceAsStream gives: null if the loader surely lacks the file.
func resource(c *call, loaderValue value, name string) value {
	loader, certain := loaderOf(c, loaderValue)
	java := c.VM().Java
	switch found := loader.Resources(name, java.Release); {
	case isPlatformsOwn(c, name):
		return interp.Unknown
	case len(found) > 0:
		return openResource(c, classfile.ClassOf(resultType(c)), found[0].Source, name)
	case loader == nil || loader.MayHold(name) || mayBeFolder(name) || java.HasPackage(classfile.PackageOf(name)):
		return interp.Unknown
	case certain:
		return interp.Null
	default:
		return interp.Null.Uncertain()
	}
}

// isPlatformsOwn reports whether the platform's code asks for a file that a snapshot may lack.
// An installation must give the same findings as its snapshot.
func isPlatformsOwn(c *call, name string) bool {
	caller := c.Caller()
	return caller != nil && caller.Method.Class.Entry.Platform && !strings.HasPrefix(name, jarscan.ServicesFolder)
}

func openResource(c *call, class string, source *jarscan.Source, name string) value {
	// Many libraries read service files by hand, in ways that cannot all be followed.
	if service, found := strings.CutPrefix(name, jarscan.ServicesFolder); found {
		providers, _ := source.Providers(service)
		for _, provider := range providers {
			c.NameClass(c.StartLoader(), classfile.BinaryName(provider))
		}
	}
	return startReader(c, newObject(c, class, nil), FileIn(source, name))
}

func getResources(c *call) value {
	loaderValue, name, known := wantedResource(c)
	loader, certain := loaderOf(c, loaderValue)
	if !known || isPlatformsOwn(c, name) {
		return c.Proceed().NotNull()
	}
	var urls []value
	for _, at := range loader.Resources(name, c.VM().Java.Release) {
		urls = append(urls, openResource(c, "java/net/URL", at.Source, name))
	}
	list := NewList(c, urls...)
	if !certain || loader.MayHold(name) || mayBeFolder(name) || c.VM().Java.HasPackage(classfile.PackageOf(name)) {
		c.InvalidateSlots(list)
	}
	return enumerate(c, list)
}

func addResources(t table) {
	t.add(classClass, "getResource getResourceAsStream", ofClass(func(c *call, class *link.Class) value {
		name, known := c.Arg(1).Text()
		if !known {
			return interp.Unknown
		}
		name, absolute := strings.CutPrefix(name, "/")
		if pkg := classfile.PackageOf(class.Name); !absolute && pkg != "" {
			name = pkg + "/" + name
		}
		return resource(c, c.LoaderValue(class.Loader), name)
	}))
	t.add(loaderClass, "getResource getResourceAsStream getSystemResource getSystemResourceAsStream", func(c *call) value {
		if loader, name, known := wantedResource(c); known {
			return resource(c, loader, name)
		}
		return interp.Unknown
	})
	t.add(loaderClass, "getResources getSystemResources", getResources)
	t.add(bundle, "getBundle", getBundle)
	t.add(bundle, "getString getObject", on(func(c *call, o *interp.Object, d *dictionary) value {
		c.MayThrow("java/util/MissingResourceException", 0)
		return d.stored(c, o, c.Arg(1)).NotNull()
	}))
}

// wantedResource reads the arguments of a ClassLoader's method, which may be static.
func wantedResource(c *call) (loader value, name string, known bool) {
	loader = c.Arg(0)
	if len(c.Args) == 1 {
		loader = c.LoaderValue(systemLoader(c))
	}
	name, known = c.Args[len(c.Args)-1].Text()
	return loader, name, known
}

// mayBeFolder tells the names that a loader may find though no file has them, such as a package's.
func mayBeFolder(name string) bool {
	return name != path.Clean(name) || name == "." || path.Ext(name) == "" && name == strings.ToLower(name)
}

const bundle = "java/util/ResourceBundle"

// getBundle reads the base file alone: which locale's overrides apply is not known.
func getBundle(c *call) value {
	name, known := c.Arg(0).Text()
	loader, _ := loaderOf(c, callerLoader(c))
	file := classfile.InternalName(name) + ".properties"
	if found := loader.Resources(file, c.VM().Java.Release); known && len(found) > 0 && !isPlatformsOwn(c, file) {
		o := newObject(c, bundle, nil)
		d := startDictionary(c, o)
		if loadProperties(c, FileIn(found[0].Source, file), charmap.ISO8859_1, func(key, v value) { d.put(c, o, key, v) }) {
			return o.Value()
		}
	}
	return c.Proceed().NotNull()
}
