package link

import (
	"cmp"
	"strings"

	"jarscan/classfile"
)

const (
	mainParameters = "([Ljava/lang/String;)"
	mainDescriptor = mainParameters + "V"
)

// Main finds the method that the java launcher calls, and loads what its search loads. From
// Java 25, or 21 with preview features, that may be an instance method, or take no arguments.
func (c *Class) Main() (*Method, *Failure) {
	if failure := c.ReflectOn(PublicMethods, "main"); failure != nil {
		return nil, failure
	}
	main := c.FindMethod("main", mainDescriptor)
	if release := c.vm.Java.Release; release >= 25 || release >= 21 && c.vm.Preview {
		return c.flexibleMain(main)
	}
	switch {
	case main == nil:
		return nil, c.unusableMain(cmp.Or(c.otherSignatures(classfile.Ref{Name: "main", Descriptor: mainDescriptor}),
			"the class has no main method"))
	case !main.Flags.Has(classfile.Public):
		return nil, c.unusableMain("it is not public")
	case !main.Flags.Has(classfile.Static):
		return nil, c.unusableMain("it is not static")
	}
	return main, nil
}

// ReflectedMain is [Class.Main] for a launcher that asks for the method by reflection, and so takes one with any result.
func (c *Class) ReflectedMain() (*Method, *Failure) {
	main, failure := c.Main()
	if failure == nil || failure.Kind != MissingMain {
		return main, failure
	}
	for class := c; class != nil; class = class.Super {
		for i := range class.Methods {
			m := &class.Methods[i]
			if m.Name == "main" && strings.HasPrefix(m.Descriptor, mainParameters) && m.Flags.Has(classfile.Public) && m.Flags.Has(classfile.Static) {
				return m, nil
			}
		}
	}
	return nil, failure
}

func (c *Class) flexibleMain(main *Method) (*Method, *Failure) {
	if main == nil || !main.Flags.Has(classfile.Public) {
		if failure := c.Reflect(DeclaredMethods); failure != nil {
			return nil, failure
		}
	}
	if main == nil || main.Flags.Has(classfile.Private) {
		main = c.FindMethod("main", "()V")
	}
	switch {
	case main == nil || main.Flags.Has(classfile.Private):
		return nil, c.unusableMain("the class has no main method that returns void and is not private")
	case main.Flags.Has(classfile.Static):
		return main, nil
	case c.Flags.Has(classfile.Abstract | classfile.Interface):
		return nil, c.unusableMain("it is not static, and the class is abstract")
	}
	if create := c.DeclaredMethod(constructor, "()V"); create == nil || create.Flags.Has(classfile.Private) {
		return nil, c.unusableMain("it is not static, and the class has no usable constructor without arguments")
	}
	if failure := c.Reflect(DeclaredConstructors); failure != nil {
		return nil, failure.Throwing("")
	}
	return main, nil
}

func (c *Class) unusableMain(detail string) *Failure {
	return c.MemberFailure(MissingMain, "", "main", mainDescriptor, detail)
}
