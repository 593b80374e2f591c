package jdkmodel

import (
	"cmp"
	"path"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

const classClass = "java/lang/Class"

// ofClass makes a model for a known Class object; for any other, the result is unknown.
func ofClass(model func(c *call, class *link.Class) value) interp.Model {
	return func(c *call) value {
		if class, ok := interp.NativeOf[*link.Class](c.Arg(0)); ok {
			return model(c, class)
		}
		return interp.Unknown
	}
}

func mirrorOrNull(c *call, class *link.Class) value {
	if class == nil {
		return interp.Null
	}
	return c.Mirror(class)
}

const packageClass = "java/lang/Package"

// packageOf is the Native of a Package.
type packageOf struct{ member *link.Class }

func packageNameOf(c *call, class *link.Class) value {
	if class.IsArray() {
		return interp.NonNull
	}
	return c.String(classfile.BinaryName(classfile.PackageOf(class.Name)))
}

// primitive is the key and Native of a Class object such as int.class: its descriptor.
type primitive string

// mirrorOf is the Class object for a field descriptor.
func mirrorOf(c *call, loader *link.Loader, descriptor string) value {
	if len(descriptor) == 1 {
		return c.Global(primitive(descriptor), classClass).Value()
	}
	if class, _ := c.VM().LoadType(loader, descriptor); class != nil {
		return c.Mirror(class)
	}
	return interp.NonNull
}

// descriptorOf is the reverse of [mirrorOf]. It is empty for a Class object that is not known.
func descriptorOf(mirror value) string {
	switch class, isClass := interp.NativeOf[*link.Class](mirror); {
	case !isClass:
		descriptor, _ := interp.NativeOf[primitive](mirror)
		return string(descriptor)
	case class.IsArray():
		return class.Name
	default:
		return "L" + class.Name + ";"
	}
}

func addClasses(t table) {
	t.add(classClass, "*", harmless)
	for box := range strings.FieldsSeq(boxes + " java/lang/Void") {
		t.add(box, "TYPE", func(c *call) value { return mirrorOf(c, nil, primitiveIn(box)) })
	}
	t.add(classClass, "getClassLoader", ofClass(func(c *call, class *link.Class) value { return c.LoaderValue(class.Loader) }))
	t.add(classClass, "getSuperclass", ofClass(func(c *call, class *link.Class) value {
		if class.IsInterface() {
			return interp.Null
		}
		return mirrorOrNull(c, class.Super)
	}))
	t.add(classClass, "getInterfaces", ofClass(func(c *call, class *link.Class) value {
		mirrors := make([]value, len(class.Interfaces))
		for i, direct := range class.Interfaces {
			mirrors[i] = c.Mirror(direct)
		}
		return c.Array(c.VM().JDK("[L"+classClass+";"), mirrors...)
	}))
	t.add(classClass, "getComponentType", ofClass(func(c *call, class *link.Class) value {
		if !class.IsArray() {
			return interp.Null
		}
		return mirrorOf(c, class.Loader, class.Name[1:])
	}))
	t.add(classClass, "getEnumConstants", ofClass(enumConstants))
	t.add(classClass, "cast", func(c *call) value {
		class, isClass := interp.NativeOf[*link.Class](c.Arg(0))
		if _, isLoader := interp.NativeOf[*link.Loader](c.Arg(1)); isClass && isLoader {
			return c.Cast(c.Arg(1), class)
		}
		return c.Arg(1)
	})
	t.add(classClass, "asSubclass", firstArgument)
	addClassTests(t)
	addClassNames(t)
}

func addClassTests(t table) {
	// test registers a question to which a primitive type says no.
	test := func(method string, holds func(class *link.Class) bool) {
		t.add(classClass, method, func(c *call) value {
			class, isClass := interp.NativeOf[*link.Class](c.Arg(0))
			return knownIf(descriptorOf(c.Arg(0)) != "", interp.Bool(isClass && holds(class)))
		})
	}
	test("isInterface", (*link.Class).IsInterface)
	test("isArray", (*link.Class).IsArray)
	test("isEnum", isEnum)
	test("isAnnotation", func(class *link.Class) bool { return class.Flags.Has(classfile.Annotation) })
	test("isSynthetic", func(class *link.Class) bool { return class.Flags.Has(classfile.Synthetic) })
	test("isMemberClass", func(class *link.Class) bool { return nestingOf(class).Outer != "" })
	test("isLocalClass", func(class *link.Class) bool { n := nestingOf(class); return n.Outer == "" && n.SimpleName != "" })
	test("isAnonymousClass", func(class *link.Class) bool { n := nestingOf(class); return n.Name != "" && n.SimpleName == "" })
	t.add(classClass, "isPrimitive", func(c *call) value {
		descriptor := descriptorOf(c.Arg(0))
		return knownIf(descriptor != "", interp.Bool(len(descriptor) == 1))
	})
	t.add(classClass, "getModifiers", ofClass(func(_ *call, class *link.Class) value {
		const super = 0x20 // only the class file has it
		return knownIf(!class.IsArray(), number(int(cmp.Or(nestingOf(class), classfile.InnerClass{Flags: class.Flags}).Flags&^super)))
	}))
	t.add(classClass, "isInstance", ofClass(func(c *call, class *link.Class) value { return c.InstanceOf(c.Arg(1), class) }))
	t.add(classClass, "isAssignableFrom", func(c *call) value {
		class, isClass := interp.NativeOf[*link.Class](c.Arg(0))
		if other, ok := interp.NativeOf[*link.Class](c.Arg(1)); ok && isClass {
			return interp.Bool(other.IsSubtypeOf(class))
		}
		to, from := descriptorOf(c.Arg(0)), descriptorOf(c.Arg(1))
		return knownIf(to != "" && from != "", interp.Bool(to == from))
	})
}

// nestingOf is what a nested class says of itself; it is zero for any other.
func nestingOf(class *link.Class) classfile.InnerClass {
	if !class.IsArray() {
		for _, inner := range class.File.InnerClasses() {
			if inner.Name == class.Name {
				return inner
			}
		}
	}
	return classfile.InnerClass{}
}

func addClassNames(t table) {
	t.add(classClass, "getName", ofClass(func(c *call, class *link.Class) value { return c.String(class.String()) }))
	t.add(classClass, "getTypeName", ofClass(func(c *call, _ *link.Class) value { return c.String(classfile.TypeName(descriptorOf(c.Arg(0)))) }))
	t.add(classClass, "getCanonicalName", ofClass(func(c *call, class *link.Class) value {
		return knownIf(!class.IsArray() && !strings.Contains(class.Name, "$"), c.String(class.String()))
	}))
	t.add(classClass, "getSimpleName", ofClass(simpleName))
	t.add(classClass, "getPackageName", ofClass(packageNameOf))
	t.add(classClass, "getPackage", ofClass(func(c *call, class *link.Class) value {
		if class.IsArray() || classfile.PackageOf(class.Name) == "" {
			return interp.Unknown
		}
		return newObject(c, packageClass, packageOf{class}).Value()
	}))
	t.add(packageClass, "getName", on(func(c *call, _ *interp.Object, p packageOf) value { return packageNameOf(c, p.member) }))
}

func simpleName(c *call, class *link.Class) value {
	if class.IsArray() {
		return interp.NonNull
	}
	if nesting := nestingOf(class); nesting.Name != "" {
		return c.String(nesting.SimpleName)
	}
	return knownIf(!strings.Contains(class.Name, "$"), c.String(path.Base(class.Name)))
}
