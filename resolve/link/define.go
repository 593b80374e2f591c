package link

import (
	"fmt"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/jvms"
)

// define loads a class's supertypes and creates it (JVMS 5.3.5).
func (vm *VM) define(at Location, file *classfile.Class) (*Class, *Failure) {
	c := &Class{vm: vm, Name: file.Name, Flags: file.Flags, File: file, Loader: at.Loader, Entry: at.Entry}
	failure := c.loadSupertypes()
	if failure == nil {
		failure = c.inherit()
	}
	if failure == nil && c.Loader != nil {
		failure = c.checkSupertypes()
	}
	if failure != nil {
		return nil, failure
	}
	vm.register(c)
	return c, nil
}

// loadSupertypes takes the interfaces first, as HotSpot does: that decides which failure it reports.
func (c *Class) loadSupertypes() (failure *Failure) {
	c.Interfaces = make([]*Class, len(c.File.Interfaces))
	for i, name := range c.File.Interfaces {
		if c.Interfaces[i], failure = c.loadSupertype(name, true); failure != nil {
			return failure
		}
	}
	if c.File.Super != "" {
		c.Super, failure = c.loadSupertype(c.File.Super, false)
	}
	return failure
}

func (c *Class) loadSupertype(name string, wantInterface bool) (*Class, *Failure) {
	super, failure := c.vm.Load(c.Loader, name)
	if failure == nil && super.IsInterface() != wantInterface {
		failure = super.changedKind()
	}
	if failure != nil {
		return nil, failure.Through(c.inherits(name))
	}
	return super, nil
}

func (c *Class) inherits(supertype string) Dependent {
	if supertype == c.File.Super || c.IsInterface() {
		return c.dependent("extends " + classfile.BinaryName(supertype))
	}
	return c.dependent("implements " + classfile.BinaryName(supertype))
}

func (c *Class) dependent(how string) Dependent {
	return Dependent{Class: c.Name, Entry: c.Entry, How: how}
}

func (c *Class) changedKind() *Failure {
	if c.IsInterface() {
		return c.Failure(IncompatibleChange, IncompatibleClassChangeError, "it is an interface, and was a class when its user was compiled")
	}
	return c.Failure(IncompatibleChange, IncompatibleClassChangeError, "it is a class, and was an interface when its user was compiled")
}

func (c *Class) checkSupertypes() *Failure {
	if failure := c.checkSupertype(c.Super); failure != nil {
		return failure.Through(c.inherits(c.Super.Name))
	}
	for _, super := range slices.Backward(c.Interfaces) {
		if failure := c.checkSupertype(super); failure != nil {
			return failure.Through(c.inherits(super.Name))
		}
	}
	return c.checkOverrides()
}

func (c *Class) checkSupertype(super *Class) *Failure {
	switch {
	case super.Flags.Has(classfile.Final):
		return super.Failure(IncompatibleChange, c.vm.finalError(), "it is final now")
	case !super.permits(c):
		return super.Failure(IncompatibleChange, IncompatibleClassChangeError, "it is sealed, and does not permit "+c.String())
	}
	return c.checkClassAccess(super)
}

// finalError is what extending a final class or overriding a final method throws.
func (vm *VM) finalError() string {
	if vm.Java.Release < 16 {
		return VerifyError
	}
	return IncompatibleClassChangeError
}

// permits applies sealing. Each loader has a module of its own, and a sealed type cannot span two.
func (c *Class) permits(subtype *Class) bool {
	if c.File.Release() < 17 {
		return true
	}
	permitted := c.File.PermittedSubclasses()
	return permitted == nil || c.Loader == subtype.Loader && slices.Contains(permitted, subtype.Name) &&
		(subtype.Flags.Has(classfile.Public) || c.SamePackage(subtype))
}

// checkOverrides refuses a method that overrides a final one.
func (c *Class) checkOverrides() *Failure {
	for super := c.Super; super != nil; super = super.Super {
		if !super.hasFinal {
			continue
		}
		for i := range super.Methods {
			final := &super.Methods[i]
			if !final.isFinal() {
				continue
			}
			own := c.File.Method(final.Name, final.Descriptor)
			if own != nil && !own.Flags.Has(jvms.NotVirtual) && final.inheritedBy(c) {
				return final.failure(IncompatibleChange, c.vm.finalError(), "it is final now").Through(c.dependent("overrides " + final.String()))
			}
		}
	}
	return nil
}

// register numbers a new class and its members.
func (vm *VM) register(c *Class) {
	c.ID = len(vm.Classes)
	vm.Classes = append(vm.Classes, c)
	c.Methods = make([]Method, len(c.File.Methods))
	for i := range c.Methods {
		c.Methods[i] = Method{Member: &c.File.Methods[i], Class: c, ID: vm.members}
		c.hasFinal = c.hasFinal || c.Methods[i].isFinal()
		vm.members++
	}
	c.indexMethods()
	c.Fields = make([]Field, len(c.File.Fields))
	for i := range c.Fields {
		c.Fields[i] = Field{Member: &c.File.Fields[i], Class: c, ID: vm.members, Slot: c.Slots}
		vm.members++
		if !c.Fields[i].Flags.Has(classfile.Static) {
			c.Slots++
		}
	}
}

// inherit works out what the class takes from its direct supertypes, which are loaded.
func (c *Class) inherit() *Failure {
	if c.Super != nil {
		c.Slots = c.Super.Slots
		c.interfaces = slices.Clip(c.Super.interfaces)
		c.depth = c.Super.depth + 1
	}
	if len(c.Interfaces) > 0 {
		for _, inherited := range c.interfaces {
			inherited.lastImplementer = c
		}
	}
	for _, direct := range c.Interfaces {
		c.depth = max(c.depth, direct.depth+1)
		c.implement(direct)
		for _, indirect := range direct.interfaces {
			c.implement(indirect)
		}
	}
	switch {
	case c.depth > maxHierarchyDepth:
		return c.pastLimit(DamagedClass, fmt.Sprintf("its supertypes are more than %d deep", maxHierarchyDepth))
	case len(c.interfaces) > maxInterfaces:
		return c.pastLimit(DamagedClass, fmt.Sprintf("it has more than %d interfaces", maxInterfaces))
	}
	return nil
}

func (c *Class) implement(i *Class) {
	if i.lastImplementer != c {
		i.lastImplementer = c
		c.interfaces = append(c.interfaces, i)
	}
}
