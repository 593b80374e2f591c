package hadoop

import (
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan/search/roles"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// entryPoints are the classes from which a jar's code is followed, by internal name.
type entryPoints struct {
	drivers, workers []string
	// others are all the user's classes, where none is a driver, mapper or reducer.
	others []string
}

func (e entryPoints) all() []string { return slices.Concat(e.drivers, e.workers, e.others) }

// classIn reads the copy of a class that a loader would take, or gives nil.
func classIn(loader *link.Loader, name string, release int) (class *classfile.Class) {
	if copies := loader.Copies(name, release); len(copies) > 0 {
		class, _ = copies[0].Source.Class(name, release)
	}
	return class
}

func hierarchyOf(loader *link.Loader, release int) *roles.Hierarchy {
	return roles.NewHierarchy(func(name string) *classfile.Class { return classIn(loader, name, release) })
}

// findParts picks the drivers, and the mappers and reducers, from some classes.
func findParts(classes []*classfile.Class, hierarchy *roles.Hierarchy) (found entryPoints) {
	for _, class := range classes {
		concrete := !class.Flags.Has(classfile.Abstract)
		// A class may be both: drivers of the old API are often their own mapper.
		if (class.HasMain() || concrete && class.Method("<init>", "()V") != nil) && hierarchy.Has(class, roles.Driver) {
			found.drivers = append(found.drivers, class.Name)
		}
		if concrete && (hierarchy.Has(class, roles.Mapper) || hierarchy.Has(class, roles.Reducer)) {
			found.workers = append(found.workers, class.Name)
		}
	}
	return found
}

// findEntryPoints is [findParts]. Where there is no driver, any class with a main method is one.
func findEntryPoints(classes []*classfile.Class, hierarchy *roles.Hierarchy) entryPoints {
	found := findParts(classes, hierarchy)
	var mains, all []string
	for _, class := range classes {
		all = append(all, class.Name)
		if class.HasMain() {
			mains = append(mains, class.Name)
		}
	}
	if len(found.drivers) == 0 {
		found.drivers = mains
	}
	if len(found.drivers)+len(found.workers) == 0 {
		found.others = all
	}
	return found
}

// entering is a root that calls a class's methods of one name, or with none all its public ones,
// on an instance and with arguments of which nothing is known.
func entering(name, method string) engine.Root {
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
				switch {
				case m.Flags.Has(classfile.Static):
					c.Invoke(m)
				case class.Flags.Has(classfile.Abstract): // the instance is of some subclass
					c.Invoke(m, interp.NonNull)
				default:
					c.Invoke(m, c.SomeObject(class).Value())
				}
			})
		}
	}}
}
