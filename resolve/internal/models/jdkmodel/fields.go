package jdkmodel

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

const (
	fieldClass        = "java/lang/reflect/Field"
	parameterizedType = "java/lang/reflect/ParameterizedType"
)

// parameterized is the Native of a ParameterizedType. Its slots hold the class and an array of the arguments.
type parameterized struct{}

func onField(model func(c *call, field *link.Field) value) interp.Model {
	return func(c *call) value {
		if field, ok := interp.NativeOf[*link.Field](c.Arg(0)); ok {
			return model(c, field)
		}
		return interp.Unknown
	}
}

func addFields(t table) {
	t.add(fieldClass, "getName", onField(func(c *call, field *link.Field) value { return c.String(field.Name) }))
	t.add(fieldClass, "getModifiers", onField(func(_ *call, field *link.Field) value { return number(int(field.Flags)) }))
	t.add(fieldClass, "isSynthetic", onField(func(_ *call, field *link.Field) value { return interp.Bool(field.Flags.Has(classfile.Synthetic)) }))
	t.add(fieldClass, "getDeclaringClass", onField(func(c *call, field *link.Field) value { return c.Mirror(field.Class) }))
	t.add(fieldClass, "getType", onField(typeOfField))
	t.add(fieldClass, "get getBoolean getInt getLong", on(func(c *call, _ *interp.Object, field *link.Field) value {
		if field.Flags.Has(classfile.Static) {
			return c.Static(field)
		}
		return c.Field(c.Arg(1), field)
	}))
	t.add(fieldClass, "set setBoolean setByte setChar setShort setInt setLong setFloat setDouble", setField)
	for method, flag := range map[string]classfile.Flags{
		"isPublic": classfile.Public, "isPrivate": classfile.Private, "isStatic": classfile.Static,
		"isAbstract": classfile.Abstract, "isFinal": classfile.Final, "isTransient": classfile.Transient,
	} {
		t.add("java/lang/reflect/Modifier", method, func(c *call) value {
			flags, known := c.Arg(0).Number()
			return knownIf(known, interp.Bool(classfile.Flags(flags).Has(flag)))
		})
	}
	addGenericTypes(t)
}

// listFields is getDeclaredFields or getFields.
func listFields(c *call, class *link.Class, scope link.Scope) value {
	var fields []value
	for _, t := range class.Lineage() {
		for i := range t.Fields {
			if field := &t.Fields[i]; inScope(field.Member, t == class, scope) {
				fields = append(fields, newObject(c, fieldClass, field).Value())
			}
		}
	}
	return c.Array(c.VM().JDK("[L"+fieldClass+";"), fields...)
}

func typeOfField(c *call, field *link.Field) value {
	return mirrorOf(c, field.Class.Loader, field.Descriptor)
}

func setField(c *call) value {
	field, ok := interp.NativeOf[*link.Field](c.Arg(0))
	v := c.Arg(2)
	if ok && len(field.Descriptor) == 1 {
		v = interp.Convert(unboxed(v), field.Descriptor[0])
	}
	switch {
	case !ok:
		c.InvalidateFields(c.Arg(1))
		c.Escape(v)
	case field.Flags.Has(classfile.Static):
		c.SetStatic(field, v)
	default:
		c.SetField(c.Arg(1), field, v)
	}
	return interp.Unknown
}

// addGenericTypes covers the user's own classes, which are what a framework is asked to reflect on.
func addGenericTypes(t table) {
	t.add(fieldClass, "getGenericType", onField(func(c *call, field *link.Field) value {
		signature := field.Class.File.MemberSignature(field.Member)
		switch {
		case !c.IsOwn(field.Class):
			return interp.NonNull
		case signature == "":
			return typeOfField(c, field)
		case signature[0] == '[':
			firstType(c, field.Class, strings.TrimLeft(signature, "["), field.Name)
			return interp.NonNull
		default:
			return firstType(c, field.Class, signature, field.Name)
		}
	}))
	t.add(classClass, "getGenericSuperclass", ofClass(func(c *call, class *link.Class) value {
		switch {
		case !c.IsOwn(class) || class.IsInterface():
			return interp.Unknown
		case class.File.Signature() == "":
			return mirrorOrNull(c, class.Super)
		default:
			return firstType(c, class, class.File.Signature(), "its superclass")
		}
	}))
	for slot, method := range []string{"getRawType", "getActualTypeArguments"} {
		t.add(parameterizedType, method, on(func(c *call, o *interp.Object, _ parameterized) value { return c.Peek(o, slot) }))
	}
}

// firstType makes the Type of the first class in a signature, which is that of some part of owner.
func firstType(c *call, owner *link.Class, signature, part string) value {
	parsed, err := classfile.ParseClassSignature(signature)
	if err != nil {
		return interp.NonNull // a type variable, for one
	}
	return reify(c, owner, parsed.Supertypes[0], part)
}

// reify loads the classes of a generic type, but for the bounds of wildcards, which the JDK leaves until later.
func reify(c *call, owner *link.Class, t classfile.Type, part string) value {
	if t.Class == "" || t.Wildcard != 0 {
		return interp.NonNull
	}
	name := classfile.BinaryName(t.Class)
	class, failure := Load(c, owner.Loader, name)
	if failure != nil {
		if failure.Throws == link.ClassNotFoundException {
			failure = failure.Throwing("java/lang/TypeNotPresentException")
		}
		c.Fail(failure.Through(link.Dependent{Class: owner.Name, Entry: owner.Entry, How: "is reflected on, which loads " + name + " for " + part}))
		return interp.NonNull
	}
	arguments := make([]value, len(t.Arguments))
	for i, argument := range t.Arguments {
		arguments[i] = reify(c, owner, argument, part)
	}
	switch {
	case t.Dimensions > 0:
		return interp.NonNull
	case len(arguments) == 0:
		return c.Mirror(class)
	}
	o := newObject(c, parameterizedType, parameterized{})
	c.Store(o, 0, c.Mirror(class))
	c.Store(o, 1, c.Array(c.VM().JDK("[Ljava/lang/reflect/Type;"), arguments...))
	return o.Value()
}
