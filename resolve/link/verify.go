package link

import (
	"strings"

	"jarscan/classfile"
)

// Link verifies and prepares the class, after its supertypes (JVMS 5.4.1-2). The JVM does so
// before it initialises a class or reflects on its members. The verifier loads classes for every
// method, whether it will run or not.
func (c *Class) Link() *Failure {
	if !c.linked {
		c.linked = true
		c.unlinkable = c.link()
	}
	return c.unlinkable
}

func (c *Class) link() *Failure {
	if c.Entry == nil {
		return nil
	}
	c.vm.expect(c)
	if failure := c.Super.Link(); failure != nil {
		return failure.Through(c.inherits(c.Super.Name))
	}
	for _, super := range c.Interfaces {
		if failure := super.Link(); failure != nil {
			return failure.Through(c.inherits(super.Name))
		}
	}
	if failure := c.verify(); failure != nil {
		return failure
	}
	return c.constrainOverrides()
}

// verify picks the verifier as HotSpot does: class files have stack maps since Java 6, and those
// of Java 6 itself get a second chance without them.
func (c *Class) verify() *Failure {
	if c.vm.NoVerify || c.Loader.Bootstrap {
		return nil
	}
	if release := c.File.Release(); release >= 6 {
		if failure := c.verifyByChecking(); failure == nil || release > 6 || failure.Kind != UnverifiableClass {
			return failure
		}
	}
	return c.verifyByInference()
}

// An assignability is one verifier's test of whether a type fits another.
type assignability func(from, to string) (bool, *Failure)

func (c *Class) meet(r requirement, fits assignability) *Failure {
	var failure *Failure
	switch r.kind {
	case assignment:
		failure = c.requireFit(r.from, r.to, fits)
	case superCall:
		failure = c.requireFit(c.Name, r.to, fits)
	case protectedUse:
		failure = c.checkProtectedUse(r, fits)
	case malformed:
		return c.Failure(UnverifiableClass, VerifyError, "the code of "+memberName(r.method)+" is malformed: "+r.from)
	case excessive:
		return c.pastLimit(UnverifiableClass, "verifying "+memberName(r.method)+" takes millions of steps")
	}
	return c.verificationFailure(r.method, failure)
}

func (c *Class) verificationFailure(method *classfile.Member, failure *Failure) *Failure {
	if failure == nil {
		return nil
	}
	loaded := failure.Class
	if len(failure.Via) > 0 {
		loaded = failure.Via[0].Class
	}
	return failure.Through(c.dependent("is verified, which loads " + classfile.BinaryName(loaded) + " for " + memberName(method)))
}

func (c *Class) requireFit(from, to string, fits assignability) *Failure {
	if ok, failure := fits(from, to); ok || failure != nil {
		return failure
	}
	for isArray(from) && isArray(to) && componentOf(from) != "" && componentOf(to) != "" {
		from, to = componentOf(from), componentOf(to)
	}
	return namedFailure(UnverifiableClass, VerifyError, c.Loader, from,
		"it is used as a "+classfile.BinaryName(to)+", and does not extend that class here")
}

func isArray(t string) bool { return strings.HasPrefix(t, "[") }

// componentOf is the type of an array's elements; it is empty if they are primitive.
func componentOf(array string) string { return classfile.ReferenceType(array[1:]) }

func arrayOf(component string) string {
	if isArray(component) {
		return "[" + component
	}
	return "[L" + component + ";"
}

// assignable is the type checker's test (JVMS 4.10.1.2). It loads the target first, and the source
// only if the target is not an interface.
func (c *Class) assignable(from, to string) (bool, *Failure) {
	switch {
	case from == to || to == javaObject:
		return true, nil
	case isArray(to):
		if !isArray(from) || componentOf(from) == "" || componentOf(to) == "" {
			return false, nil
		}
		return c.assignable(componentOf(from), componentOf(to))
	}
	target, failure := c.vm.Load(c.Loader, to)
	if failure != nil || target.IsInterface() || isArray(from) {
		return failure == nil && target.IsInterface(), failure
	}
	source, failure := c.vm.Load(c.Loader, from)
	return failure == nil && source.IsSubtypeOf(target), failure
}

// checkProtectedUse applies JVMS 4.10.1.8.
func (c *Class) checkProtectedUse(r requirement, fits assignability) *Failure {
	named := c.Super
	for named != nil && named.Name != r.to {
		named = named.Super
	}
	if named == nil {
		return nil
	}
	ref := c.File.Pool.Ref(int(r.constant))
	if ref.Name == constructor && c.vm.Java.Release < 9 && c.File.Release() < 6 {
		return nil // Java 8's old verifier does not check constructors
	}
	member, holder := named.findMember(ref)
	if member == nil || !member.Flags.Has(classfile.Protected) || c.SamePackage(holder) || isArray(r.from) && ref.Name == "clone" {
		return nil
	}
	if ok, failure := fits(r.from, c.Name); ok || failure != nil {
		return failure
	}
	return holder.MemberFailure(UnverifiableClass, VerifyError, ref.Name, ref.Descriptor,
		"it is protected, and "+c.String()+" uses it on a "+classfile.BinaryName(r.from))
}

func (c *Class) findMember(ref classfile.Ref) (member *classfile.Member, holder *Class) {
	if ref.Tag == classfile.TagFieldref {
		if f := c.FindField(ref.Name, ref.Descriptor); f != nil {
			return f.Member, f.Class
		}
	} else if m := c.FindMethod(ref.Name, ref.Descriptor); m != nil {
		return m.Member, m.Class
	}
	return nil, nil
}
