// Package entrypoint finds where to start following a jar's code when no command says so.
//
// A [Survey] reads the classes that are the user's own, and [Find] picks from them the drivers,
// mappers and reducers, or else the main classes. [OwnProjects], the guess at which code is the user's,
// serves Spark's job jars too.
package entrypoint

import (
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan/search/roles"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// Set holds the classes from which a jar's code is followed, by internal name.
type Set struct {
	// Drivers submit jobs or have a main method, and Workers are mappers and reducers.
	Drivers, Workers []string
	// Others are all the user's classes, where none is a driver, mapper or reducer.
	Others []string
}

// IsLibrary reports whether the jar has nothing to run, and is followed from all that it offers.
func (e Set) IsLibrary() bool { return e.Others != nil }

// All lists every entry point.
func (e Set) All() []string { return slices.Concat(e.Drivers, e.Workers, e.Others) }

// ClassIn reads the copy of a class that a loader would take, or gives nil.
func ClassIn(loader *link.Loader, name string, release int) (class *classfile.Class) {
	if copies := loader.Copies(name, release); len(copies) > 0 {
		class, _ = copies[0].Source.Class(name, release)
	}
	return class
}

// HierarchyOf knows the supertypes of the classes that a loader sees.
func HierarchyOf(loader *link.Loader, release int) *roles.Hierarchy {
	return roles.NewHierarchy(func(name string) *classfile.Class { return ClassIn(loader, name, release) })
}

// JobClasses picks the drivers, and the mappers and reducers, from some classes.
func JobClasses(classes []*classfile.Class, hierarchy *roles.Hierarchy) (found Set) {
	for _, class := range classes {
		concrete := !class.Flags.Has(classfile.Abstract)
		// A class may be both: drivers of the old API are often their own mapper.
		if (class.HasMain() || concrete && class.Method("<init>", "()V") != nil) && hierarchy.Has(class, roles.Driver) {
			found.Drivers = append(found.Drivers, class.Name)
		}
		if concrete && (hierarchy.Has(class, roles.Mapper) || hierarchy.Has(class, roles.Reducer)) {
			found.Workers = append(found.Workers, class.Name)
		}
	}
	return found
}

// Find is [JobClasses]. Where there is no driver, any class with a main method is one.
func Find(classes []*classfile.Class, hierarchy *roles.Hierarchy) Set {
	found := JobClasses(classes, hierarchy)
	var mains, all []string
	for _, class := range classes {
		all = append(all, class.Name)
		if class.HasMain() {
			mains = append(mains, class.Name)
		}
	}
	if len(found.Drivers) == 0 {
		found.Drivers = mains
	}
	if len(found.Drivers)+len(found.Workers) == 0 {
		found.Others = all
	}
	return found
}

// Root is a root that calls a class's methods of one name, or with none all its public ones,
// on an instance and with arguments of which nothing is known.
func Root(name, method string) engine.Root {
	return engine.Root{Run: func(c *interp.Call) {
		class := engine.Require(c, c.StartLoader(), name)
		if class == nil {
			return
		}
		for i := range class.Methods {
			m := &class.Methods[i]
			if m.Flags.Has(classfile.Abstract) || m.Name != method && (method != "" || !m.Flags.Has(classfile.Public)) {
				continue
			}
			c.Concurrently(1, func() {
				c.Initialize(class)
				var args []interp.Value
				switch {
				case m.Flags.Has(classfile.Static):
				case class.Flags.Has(classfile.Abstract): // the instance is of some subclass
					args = append(args, interp.NonNull)
				default:
					args = append(args, c.SomeObject(class).Value())
				}
				// What a library offers, such as a user-defined function, is called on data.
				if parameters, _ := classfile.SplitMethod(m.Descriptor, nil); method == "" {
					args = append(args, slices.Repeat([]interp.Value{interp.Unknown.Record()}, len(parameters))...)
				}
				c.Invoke(m, args...)
			})
		}
	}}
}
