package jdk

import (
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan"
)

// Module is one of the JDK's modules.
type Module struct {
	Name string
	// Default is set if a class-path program sees the module without --add-modules.
	Default bool
	// Info is the whole declaration.
	Info *classfile.ModuleInfo
}

func readModule(source *jarscan.Source, release int, isDefault bool) *Module {
	class, err := source.Class("module-info", release)
	if err != nil {
		return nil
	}
	info := class.Module()
	return &Module{Name: info.Name, Default: isDefault, Info: info}
}

// Exports reports whether the module exports a package to everyone.
func (m *Module) Exports(pkg string) bool { return grantsToAll(m.Info.Exports, pkg) }

// Opens reports whether the module opens a package to everyone's reflection.
func (m *Module) Opens(pkg string) bool { return m.Info.Open || grantsToAll(m.Info.Opens, pkg) }

func grantsToAll(grants []classfile.Grant, pkg string) bool {
	return slices.ContainsFunc(grants, func(g classfile.Grant) bool { return g.Package == pkg && len(g.To) == 0 })
}

// Module returns the module that has a package. It is nil if none does, as on Java 8.
func (a *API) Module(pkg string) *Module {
	if parts := a.packages[pkg]; parts != nil {
		return parts[0].module()
	}
	return nil
}

// Java8Packages is the file in which Java 11 lists the packages that it leaves open.
const Java8Packages = "jdk/internal/module/jdk8_packages.dat"

var java8Packages = sync.OnceValue(func() []string {
	api, err := Open(11)
	if err != nil {
		return nil
	}
	list, _ := api.source("java/lang/Object").Read(Java8Packages)
	return strings.Split(classfile.InternalName(string(list)), "\n")
})

// Accessible reports whether, with no options, the module system lets class-path code link to the
// public classes of a package. Up to Java 15 that includes every package that Java 8 had.
func (a *API) Accessible(pkg string) bool {
	module := a.Module(pkg)
	return module == nil || module.Exports(pkg) || module.Opens(pkg) || a.LeavesOpen(pkg)
}

// LeavesOpen reports whether a package is open only since Java 8 had it, which lasts up to Java 15.
func (a *API) LeavesOpen(pkg string) bool {
	return a.Release <= lastLenient && slices.Contains(java8Packages(), pkg)
}

// Providers lists the classes that the JDK offers a class-path program for a service.
func (a *API) Providers(service string) []string {
	var providers []string
	for _, p := range a.parts {
		module := p.module()
		if module == nil {
			listed, _ := p.source.Providers(classfile.BinaryName(service)) // the JDK's own lists are sound
			for _, name := range listed {
				providers = append(providers, classfile.InternalName(name))
			}
			continue
		}
		for _, provision := range module.Info.Provides {
			if provision.Service == service && module.Default {
				providers = append(providers, provision.Providers...)
			}
		}
	}
	return providers
}

// HasModule reports whether the JDK has a module of this name.
func (a *API) HasModule(name string) bool {
	return slices.ContainsFunc(a.parts, func(p *part) bool { return p.module() != nil && p.module().Name == name })
}
