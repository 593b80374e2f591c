// Package registry finds a service provider by the name that it gives itself, as Hadoop finds a
// file system by its scheme and Spark a data source by its short name.
//
// Start from [FileSystem], or from [Registry.Find] for any other service. A provider whose name
// depends on its settings is taken to answer to any name.
package registry

import (
	"path"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// LostInMerge is the [link.Failure.Extra] for a provider that a jar has, and no service file lists.
type LostInMerge struct{}

// A Registry is a service whose providers are found by the name that one of their methods gives.
type Registry struct {
	// Service is the internal name of the providers' type, and NameMethod the method that names them.
	Service, NameMethod string

	// wellKnown gives the name of a provider that need not be asked, or "". It may be nil.
	wellKnown func(class string) string
}

// File is where jars list their providers.
func (r Registry) File() string { return jarscan.ServicesFolder + classfile.BinaryName(r.Service) }

// Find gives the providers that have a name; failing that, with sure unset, those whose names are not known.
func (r Registry) Find(vm *link.VM, loader *link.Loader, name string) (providers []*link.Class, sure bool) {
	var unnamed []*link.Class
	for _, candidate := range r.listed(vm, loader) {
		if class, named := r.candidate(vm, loader, candidate, name); named {
			providers = append(providers, class)
		} else if class != nil {
			unnamed = append(unnamed, class)
		}
	}
	if providers == nil {
		return unnamed, false
	}
	return providers, true
}

// Providers loads those that are listed, and leaves out any that is broken.
func (r Registry) Providers(vm *link.VM, loader *link.Loader) (classes []*link.Class) {
	for _, name := range r.listed(vm, loader) {
		if class, _ := vm.Load(loader, name); class != nil {
			classes = append(classes, class)
		}
	}
	return classes
}

// HasBroken reports whether a listed provider cannot be loaded.
func (r Registry) HasBroken(vm *link.VM, loader *link.Loader) bool {
	return len(r.Providers(vm, loader)) < len(r.listed(vm, loader))
}

// listed gives the internal names in all the service files, each once.
func (r Registry) listed(vm *link.VM, loader *link.Loader) (names []string) {
	for _, listing := range loader.Resources(r.File(), vm.Java.Release) {
		providers, _ := listing.Source.Providers(classfile.BinaryName(r.Service))
		for _, provider := range providers {
			names = texts.AppendNew(names, classfile.InternalName(provider))
		}
	}
	return names
}

// candidate loads a provider, unless it is known to have another name.
func (r Registry) candidate(vm *link.VM, loader *link.Loader, provider, name string) (class *link.Class, named bool) {
	var given string
	if r.wellKnown != nil {
		given = r.wellKnown(provider)
	}
	if given != "" && !strings.EqualFold(given, name) {
		return nil, false
	}
	class, _ = vm.Load(loader, provider)
	if class == nil || !class.Extends(r.Service) || class.Flags.Has(classfile.Abstract) {
		return nil, false
	}
	if inherited := class.FindMethod(r.NameMethod, "()Ljava/lang/String;"); given == "" && inherited != nil && r.wellKnown != nil {
		given = r.wellKnown(inherited.Class.Name)
	}
	if given == "" {
		given = r.NameOf(vm, class)
	}
	if given != "" && !strings.EqualFold(given, name) {
		return nil, false
	}
	return class, given != ""
}

// NameOf gives a provider's name, or "". That takes a machine of its own, which follows the platform's code.
func (r Registry) NameOf(vm *link.VM, provider *link.Class) (name string) {
	machine := interp.New(interp.Config{
		VM: vm, Loader: provider.Loader, FollowPlatform: true, LikelyOnly: true, Models: jdkmodel.Models(jdkmodel.Settings{}),
	})
	machine.Run(nil, func(c *interp.Call) {
		nameOf := func(instance interp.Value) string {
			text, _ := c.CallMethod(instance, r.NameMethod, "()Ljava/lang/String;").Text()
			return text
		}
		// Most names are constants, which spares the constructor.
		if name = nameOf(c.SomeObject(provider).Value()); name == "" {
			name = nameOf(jdkmodel.Instantiate(c, provider))
		}
	})
	return name
}

// WhyAbsent tells a provider that is not there from one whose line in a service file was lost. It
// gives the Detail and the Extra of a failure.
func (r Registry) WhyAbsent(vm *link.VM, loader *link.Loader, name string) (detail string, extra any) {
	for at := loader; at != nil; at = at.Parent {
		for _, entry := range at.Entries {
			if entry.Platform {
				continue
			}
			if class := r.unlisted(vm, loader, entry.Source, name); class != nil {
				return entry.Source.Label() + " has " + class.String() + ", but " + r.File() + " does not list it: " +
					"service files of one name overwrite each other when a fat jar is made, unless they are merged", LostInMerge{}
			}
		}
	}
	return "no jar lists a provider of that name in " + r.File(), nil
}

func (r Registry) unlisted(vm *link.VM, loader *link.Loader, jar *jarscan.Source, name string) *link.Class {
	const readWhole = 500 // in a larger jar, only likely names are looked at
	candidates := jar.ClassNames(vm.Java.Release)
	for _, candidate := range candidates {
		if len(candidates) > readWhole && !soundsLikeProvider(candidate) {
			continue
		}
		if class, named := r.candidate(vm, loader, candidate, name); named {
			return class
		}
	}
	return nil
}

func soundsLikeProvider(class string) bool {
	return slices.ContainsFunc([]string{"Source", "Provider", "Format", "FileSystem", "Register"}, func(word string) bool {
		return strings.Contains(path.Base(class), word)
	})
}
