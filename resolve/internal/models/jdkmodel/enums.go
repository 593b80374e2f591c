package jdkmodel

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

const (
	enumClass = "java/lang/Enum"
	enumSet   = "java/util/EnumSet"
)

type enumConstant = interp.EnumConstant

// ordinalOr is the ordinal of an enum constant, or else the value itself.
func ordinalOr(v value) value {
	if constant, ok := interp.NativeOf[enumConstant](v); ok {
		return constant.Ordinal
	}
	return v
}

func isEnum(class *link.Class) bool { return class.Super != nil && class.Super.Name == enumClass }

// enumOf is the enum that a constant belongs to, though it may have a body of its own.
func enumOf(constant *interp.Object) *link.Class {
	if class := constant.Class; class.Super != nil && isEnum(class.Super) {
		return class.Super
	}
	return constant.Class
}

// enumConstants is Class.getEnumConstants.
func enumConstants(c *call, class *link.Class) value {
	if !isEnum(class) {
		return interp.Null
	}
	if values := class.DeclaredMethod("values", "()[L"+class.Name+";"); values != nil {
		return c.Invoke(values)
	}
	return interp.Unknown
}

func addEnums(t table) {
	t.add(enumClass, "<init>", func(c *call) value {
		if o := c.Arg(0).Object(); o != nil && len(c.Args) == 3 {
			o.Native = enumConstant{Name: c.Args[1], Ordinal: c.Args[2]}
		}
		return interp.Unknown
	})
	onConstant := func(model func(c *call, constant enumConstant) value) interp.Model {
		return func(c *call) value {
			if constant, ok := interp.NativeOf[enumConstant](c.Arg(0)); ok {
				return model(c, constant)
			}
			return interp.NonNull
		}
	}
	t.add(enumClass, "name toString", onConstant(func(c *call, constant enumConstant) value {
		if c.Method.Class.Name != enumClass { // an opaque enum has its own spelling
			return interp.NonNull
		}
		return constant.Name
	}))
	t.add(enumClass, "ordinal", onConstant(func(_ *call, constant enumConstant) value { return constant.Ordinal }))
	t.add(enumClass, "getDeclaringClass", onConstant(func(c *call, _ enumConstant) value { return c.Mirror(enumOf(c.Arg(0).Object())) }))
	t.add(enumClass, "compareTo", onConstant(func(c *call, constant enumConstant) value {
		if other, known := intOf(ordinalOr(c.Arg(1))); known {
			return plus(constant.Ordinal, -other)
		}
		return interp.NonNull
	}))
	t.add(enumClass, "equals", func(c *call) value { return interp.Same(c.Arg(0), c.Arg(1)) })
	t.add(enumClass, "valueOf", constantNamed)
	addEnumSets(t)
}

func constantNamed(c *call) value {
	const noSuchConstant = "java/lang/IllegalArgumentException"
	class, ok := interp.NativeOf[*link.Class](c.Arg(0))
	if !ok {
		return interp.NonNull
	}
	constants := enumConstants(c, class)
	if name, known := c.Arg(1).Text(); known {
		if field := class.FindField(name, ""); field != nil && field.Flags.Has(classfile.Enum) {
			return c.Static(field)
		}
		// An obfuscator renames the fields, and leaves the names.
		all, listed := c.Elements(constants)
		if listed && !slices.ContainsFunc(all, func(v value) bool { return mayBeNamed(v, name) }) {
			raise(c, noSuchConstant)
		}
	}
	c.MayThrow(noSuchConstant, 0)
	return c.Element(constants, interp.Unknown).NotNull()
}

func mayBeNamed(v value, name string) bool {
	constant, _ := interp.NativeOf[enumConstant](v)
	text, known := constant.Name.Text()
	return !known || text == name
}

func addEnumSets(t table) {
	t.add(enumSet, "noneOf", func(c *call) value { return newSet(c, enumSet, nil, true) })
	t.add(enumSet, "allOf", ofClass(func(c *call, class *link.Class) value {
		elements, exact := elementsOf(c, enumConstants(c, class))
		return newSet(c, enumSet, elements, exact)
	}))
	t.add(enumSet, "of", func(c *call) value {
		if strings.HasPrefix(c.ArgType(1), "[") {
			rest, exact := elementsOf(c, c.Arg(1))
			return newSet(c, enumSet, append(rest, c.Arg(0)), exact)
		}
		return newSet(c, enumSet, c.Args, true)
	})
	t.add(enumSet, "copyOf clone", func(c *call) value {
		elements, exact := elementsOf(c, c.Arg(0))
		return newSet(c, enumSet, elements, exact)
	})
	t.add(enumSet, "range", func(c *call) value {
		return selectConstants(c, c.Args, func(constant value) bool {
			sinceFirst, _ := naturalOrder(constant, c.Arg(0))
			sinceLast, _ := naturalOrder(constant, c.Arg(1))
			return sinceFirst >= 0 && sinceLast <= 0
		})
	})
	t.add(enumSet, "complementOf", func(c *call) value {
		elements, exact := elementsOf(c, c.Arg(0))
		if !exact {
			return c.Proceed().NotNull()
		}
		return selectConstants(c, elements, func(constant value) bool { return !slices.Contains(elements, constant) })
	})
}

// selectConstants makes an EnumSet of some constants of the enum that the given ones belong to.
func selectConstants(c *call, given []value, wanted func(constant value) bool) value {
	isUnclear := func(v value) bool {
		_, known := ordinalOr(v).Number()
		return !known || isUncertain(v) || v.Object() == nil
	}
	if len(given) == 0 || slices.ContainsFunc(given, isUnclear) {
		return c.Proceed().NotNull()
	}
	all, listed := c.Elements(enumConstants(c, enumOf(given[0].Object())))
	if !listed || slices.ContainsFunc(all, isUnclear) {
		return c.Proceed().NotNull()
	}
	return newSet(c, enumSet, slices.DeleteFunc(all, func(constant value) bool { return !wanted(constant) }), true)
}
