package link

import (
	"cmp"
	"fmt"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/jvms"
)

func (c *Class) samePackageName(other *Class) bool {
	return classfile.PackageOf(c.Name) == classfile.PackageOf(other.Name)
}

// SamePackage compares run-time packages (JVMS 5.3): a name and a defining loader.
func (c *Class) SamePackage(other *Class) bool {
	return c.Loader == other.Loader && c.samePackageName(other)
}

// exempt reports whether the class may use all of other. The JDK is taken to be sound, and
// HotSpot forgives classes from before Java 5 that share an entry of the application's path.
func (c *Class) exempt(other *Class) bool {
	return c == other || c.Loader == nil || c.Loader.Bootstrap && other.Loader == nil ||
		c.Entry == other.Entry && c.Loader.IsBuiltIn() && max(c.File.Release(), other.File.Release()) < 5
}

// checkClassAccess applies JVMS 5.4.4 to a class that this one names.
func (c *Class) checkClassAccess(target *Class) *Failure {
	for target.Component != nil {
		target = target.Component
	}
	if target.IsArray() || c.exempt(target) {
		return nil
	}
	pkg := classfile.PackageOf(target.Name)
	switch {
	case jvms.CanAccessClass(c, target, target.Flags, target.Loader != nil || c.vm.Exported(pkg)):
		return nil
	case !target.Flags.Has(classfile.Public):
		return target.Failure(IllegalAccess, IllegalAccessError, c.whyNotVisible(target))
	}
	return target.Failure(IllegalAccess, IllegalAccessError, c.vm.lacksGrant("export", pkg))
}

// lacksGrant says that a package's module does not export or open it, and which option would.
func (vm *VM) lacksGrant(verb, pkg string) string {
	return fmt.Sprintf("module %[1]s does not %[2]s %[3]s; it takes --add-%[2]ss %[1]s/%[3]s=ALL-UNNAMED",
		vm.Java.Module(pkg).Name, verb, classfile.BinaryName(pkg))
}

// Exported reports whether class-path code may use the public classes of a package of the JDK,
// given with slashes.
func (vm *VM) Exported(pkg string) bool {
	module := vm.Java.Module(pkg)
	return module == nil || module.Exports(pkg) || vm.Java.Accessible(pkg) && !vm.DenyInternals ||
		slices.ContainsFunc(vm.Exports, func(given string) bool { return classfile.InternalName(given) == pkg })
}

// Unlock is what setAccessible(true) on one of the class's members throws in class-path code; nil if it works.
func (c *Class) Unlock(member *classfile.Member) *Failure {
	if c.Loader != nil || c.IsArray() {
		return nil
	}
	pkg := classfile.PackageOf(c.Name)
	isPublic := c.Flags.Has(classfile.Public) && member.Flags.Has(classfile.Public)
	if c.vm.isOpen(pkg) || isPublic && c.vm.Exported(pkg) {
		return nil
	}
	return c.MemberFailure(IllegalAccess, InaccessibleObjectException, member.Name, member.Descriptor, c.vm.lacksGrant("open", pkg))
}

// isOpen reports whether class-path code may reflect on what is private to a package of the JDK.
func (vm *VM) isOpen(pkg string) bool {
	module := vm.Java.Module(pkg)
	return module == nil || module.Opens(pkg) || vm.Java.LeavesOpen(pkg) && !vm.DenyInternals || slices.Contains(vm.Opens, pkg)
}

// whyNotVisible says why the class cannot use something that is private to holder's package.
func (c *Class) whyNotVisible(holder *Class) string {
	if c.samePackageName(holder) && holder.Loader != nil {
		return "it is not public, and its package is split: " + holder.String() + " comes from the " + holder.Loader.Name +
			" loader, and " + c.String() + " from the " + c.Loader.Name + " loader"
	}
	return "it is not public, and " + c.String() + " is in another package"
}

// checkMemberAccess applies JVMS 5.4.4 to a member of holder, which a reference found through named.
func (c *Class) checkMemberAccess(member *classfile.Member, holder, named *Class) *Failure {
	var detail string
	switch access := jvms.MemberAccess(c, named, jvms.Member[*Class]{Holder: holder, Flags: member.Flags}); {
	case access == jvms.Allowed, c.exempt(holder), named.IsArray() && member.Name == "clone":
		return nil
	case access == jvms.NestmatesOnly:
		own, ownFailure := c.nestHost()
		other, otherFailure := holder.nestHost()
		if failure := cmp.Or(ownFailure, otherFailure); failure != nil || own == other {
			return failure
		}
		detail = "it is private"
	case member.Flags.Has(classfile.Protected) && !c.samePackageName(holder):
		detail = "it is protected"
	default:
		detail = c.whyNotVisible(holder)
	}
	return holder.MemberFailure(IllegalAccess, IllegalAccessError, member.Name, member.Descriptor, detail)
}

// nestHost is the class itself unless it names a host. A host that does not load, or does not own
// the class as a member, is an error before Java 15 and ignored since.
func (c *Class) nestHost() (*Class, *Failure) {
	if c.nest != nil {
		return c.nest, nil
	}
	name := c.File.NestHost()
	if name == "" || c.File.Release() < 11 {
		return c, nil
	}
	host, failure := c.vm.Load(c.Loader, name)
	switch {
	case failure == nil && c.SamePackage(host) && slices.Contains(host.File.NestMembers(), c.Name):
		c.nest = host
		return host, nil
	case c.vm.Java.Release >= 15:
		return c, nil
	case failure == nil:
		failure = host.Failure(IncompatibleChange, IncompatibleClassChangeError, "it does not have "+c.String()+" in its nest")
	}
	return nil, failure.Through(c.dependent("is nested in " + classfile.BinaryName(name)))
}
