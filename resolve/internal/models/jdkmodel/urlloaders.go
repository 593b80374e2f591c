package jdkmodel

import (
	"path/filepath"
	"slices"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
	"jarscan/resolve/rules"
)

const urlLoaderClass = "java/net/URLClassLoader"

var unknownLoaderRule = rules.Define("unknown-loader", rules.Rule{
	Summary: "The program loads its code through a class loader whose class path is not known.",
	Detail: "Its own code makes a URLClassLoader from paths that could not be worked out, and asks that for a class which is " +
		"not on the class path. What it runs from there was not checked.",
	Advice: "check the class that it loads as a launch of its own, with that loader's jars in -cp",
})

// fileURL is the Native of a URI or URL that was made from a File or Path.
type fileURL filePath

// urlLoaders follows the loaders that a program makes from paths that are known.
type urlLoaders Settings

func (s urlLoaders) add(t table) {
	t.add(fileClass+" "+pathClass+" "+uriClass, "toURI toUri toURL", func(c *call) value {
		c.Proceed()
		switch native := c.Arg(0).Object(); {
		case native == nil || isUncertain(c.Arg(0)):
		case isA[filePath](native):
			return newObject(c, uriClass, fileURL(native.Native.(filePath))).Value()
		case isA[fileURL](native):
			return newObject(c, "java/net/URL", native.Native).Value()
		}
		return interp.NonNull
	})
	t.add(urlLoaderClass, "<init>", func(c *call) value {
		// A subclass may search in any order, and anywhere.
		if o := c.Arg(0).Object(); o != nil && o.Class.Name == urlLoaderClass {
			if loader := s.newLoader(c); loader != nil {
				o.Native = loader
				return interp.Unknown
			}
		}
		return c.Proceed()
	})
	t.add(urlLoaderClass, "newInstance", func(c *call) value {
		if loader := s.newLoader(c); loader != nil {
			return c.LoaderValue(loader)
		}
		c.Escape(c.Args...)
		return newObject(c, urlLoaderClass, nil).Value()
	})
}

func isA[T any](o *interp.Object) bool {
	_, is := o.Native.(T)
	return is
}

// newLoader reads the URLs and the parent among a call's arguments. It gives nil unless all are known.
func (s urlLoaders) newLoader(c *call) *link.Loader {
	loader := &link.Loader{Name: "program's own", Parent: systemLoader(c)}
	for i, arg := range c.Args {
		known := true
		switch c.ArgType(i) {
		case "[Ljava/net/URL;":
			loader.Entries, known = s.entries(c, arg)
		case "L" + loaderClass + ";":
			loader.Parent, known = loaderOf(c, arg)
		}
		if !known {
			return nil
		}
	}
	return loader
}

func (s urlLoaders) entries(c *call, array value) (entries []link.Entry, known bool) {
	urls, known := c.Elements(array)
	if !known || slices.ContainsFunc(urls, isUncertain) {
		return nil, false
	}
	for _, url := range urls {
		name, known := interp.NativeOf[fileURL](url)
		if !known || s.Locate == nil || s.Opener == nil {
			return nil, false
		}
		// The program may yet write a file that is not there.
		source, err := s.Opener.Open(filepath.Clean(s.Locate(string(name))))
		if err != nil {
			return nil, false
		}
		entries = append(entries, link.Entry{Source: source, Origin: link.Origin{Why: "in a class loader that the program makes"}})
	}
	return entries, true
}

// handsOver reports whether the user's code asks a URLClassLoader of its own making for a class, so
// that what it goes on to run may lie in jars that are not known.
func handsOver(c *call, loader value) bool {
	return c.InOwnCode() && c.IsExpected() && slices.ContainsFunc(loader.Objects(), func(o *interp.Object) bool {
		return !isA[*link.Loader](o) && o.Class.Extends(urlLoaderClass)
	})
}

func unknownLoader(name string) *link.Failure {
	return &link.Failure{
		Kind: link.Kind(unknownLoaderRule), Subject: name, Unread: true,
		Detail: "the program asks a class loader of its own for it, and the paths that this is given are not known",
	}
}
