package link

import (
	"slices"

	"jarscan/classfile"
)

// A constraint binds two loaders to load the same class for a name (JVMS 5.3.4).
type constraint struct {
	loaders [2]*Loader
	// holder declares the member whose descriptor has that name.
	holder *Class
	member *classfile.Member
}

// mayDisagree reports whether two loaders can give different classes for one name. Two that both
// ask their parents first, one above the other, cannot.
func (l *Loader) mayDisagree(other *Loader) bool {
	return l != other && l != nil && other != nil && !l.defersTo(other) && !other.defersTo(l)
}

func (l *Loader) defersTo(ancestor *Loader) bool {
	for ; l != nil && l.Order == nil; l = l.Parent {
		if l.Parent == ancestor {
			return true
		}
	}
	return false
}

// constrain binds the class's loader and holder's to agree on the types of one of holder's members.
func (c *Class) constrain(holder *Class, member *classfile.Member) *Failure {
	if !c.Loader.mayDisagree(holder.Loader) {
		return nil
	}
	vm := c.vm
	required := constraint{[2]*Loader{c.Loader, holder.Loader}, holder, member}
	for name := range classfile.ClassesIn(member.Descriptor) {
		if failure := required.check(vm.loaded[loadKey{c.Loader, name}].class, holder.Loader); failure != nil {
			return failure
		}
		if !slices.ContainsFunc(vm.constraints[name], func(b constraint) bool { return b.loaders == required.loaders }) {
			vm.constraints[name] = append(vm.constraints[name], required)
		}
	}
	return nil
}

// checkConstraints is for a class that a loader has just found, if it found one.
func (vm *VM) checkConstraints(loader *Loader, class *Class) *Failure {
	if class == nil || class.Loader == nil {
		return nil
	}
	for _, required := range vm.constraints[class.Name] {
		if side := slices.Index(required.loaders[:], loader); side >= 0 {
			if failure := required.check(class, required.loaders[1-side]); failure != nil {
				return failure
			}
		}
	}
	return nil
}

// check fails if the other loader has already loaded another class of the same name.
func (b constraint) check(class *Class, other *Loader) *Failure {
	if class == nil {
		return nil
	}
	rival := class.vm.loaded[loadKey{other, class.Name}].class
	if rival == nil || rival == class {
		return nil
	}
	return class.Failure(LoaderConstraint, LinkageError, "it is loaded twice, from "+class.Entry.Source.Path+" and from "+
		rival.Entry.Source.Path+", and "+b.holder.String()+"."+b.member.Name+" passes it between the "+
		b.loaders[0].Name+" and "+b.loaders[1].Name+" loaders")
}

// constrainOverrides imposes the constraints of preparation (JVMS 5.4.2): each method agrees with
// those that it overrides or implements.
func (c *Class) constrainOverrides() *Failure {
	if c.IsInterface() {
		return nil
	}
	for _, super := range c.Lineage()[1:] {
		if failure := c.constrainInherited(super); failure != nil {
			return failure
		}
	}
	return nil
}

func (c *Class) constrainInherited(super *Class) *Failure {
	if !c.Loader.mayDisagree(super.Loader) {
		return nil
	}
	for i := range super.Methods {
		inherited := &super.Methods[i]
		if !inherited.isVirtual() {
			continue
		}
		own := c.FindMethod(inherited.Name, inherited.Descriptor)
		if own == nil || !own.overrides(inherited) {
			continue
		}
		if failure := own.Class.constrain(super, inherited.Member); failure != nil {
			return failure.Through(c.dependent("overrides " + inherited.String()))
		}
	}
	return nil
}
