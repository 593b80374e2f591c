package interp

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// dynamicSite is a linked invokedynamic instruction.
type dynamicSite struct {
	lambda *lambda
	// recipe is a string concatenation, with \x01 for each argument; parameters are their types.
	recipe     string
	parameters []string
	// components are the fields of a record, and method what its generated method calls on each.
	components []*ref
	method     *link.Method
	// labels are those of a switch with patterns.
	labels []Value
	// bootstrap is a bootstrap method that has a model, and constants lead that model's arguments.
	bootstrap *link.Method
	constants []Value
}

// linkDynamic resolves a call site's types and constants, as the JVM does before it runs the
// bootstrap method (JVMS 5.4.3.6).
func (c *Call) linkDynamic(index int) (*dynamicSite, *link.Failure) {
	class := c.m.class(c.Method.Class)
	pool := &class.File.Pool
	number, name, descriptor := pool.Dynamic(index)
	if class.bootstraps == nil {
		class.bootstraps = class.File.Bootstraps()
	}
	if number >= len(class.bootstraps) {
		return nil, class.Failure(link.DamagedClass, link.ClassFormatError, "a call site has no bootstrap method")
	}
	bootstrap := class.bootstraps[number]
	factory, failure := c.linkHandle(bootstrap.Handle)
	if failure == nil {
		failure = class.ResolveTypes(descriptor)
	}
	var handles []*ref
	for _, argument := range bootstrap.Arguments {
		if failure != nil {
			break
		}
		switch pool.Tag(argument) {
		case classfile.TagMethodType:
			failure = class.ResolveTypes(pool.Text(argument))
		case classfile.TagClass:
			_, failure = class.ResolveClass(argument)
		case classfile.TagMethodHandle:
			var handle *ref
			handle, failure = c.linkHandle(argument)
			handles = append(handles, handle)
		}
	}
	site := &dynamicSite{}
	if failure != nil || factory.method == nil {
		return site, failure
	}
	parameters, result := classfile.SplitMethod(descriptor, nil)
	switch factory.class.Name {
	case "java/lang/invoke/LambdaMetafactory":
		if functional, _ := c.m.VM.LoadType(class.Loader, result); functional != nil && len(handles) > 0 && handles[0].method != nil {
			site.lambda = c.newLambda(functional, name, handles[0], bootstrap.Arguments)
			site.lambda.captures = len(parameters)
		}
	case "java/lang/runtime/ObjectMethods":
		site.components = handles
		if i := slices.IndexFunc(factory.class.Super.Methods, func(m link.Method) bool { return m.Name == name }); i >= 0 {
			site.method = &factory.class.Super.Methods[i]
		}
	case "java/lang/runtime/SwitchBootstraps":
		site.labels = c.constants(class.Class, bootstrap.Arguments)
	case "java/lang/invoke/StringConcatFactory":
		site.recipe = strings.Repeat("\x01", len(parameters))
		site.parameters = parameters
		if len(bootstrap.Arguments) > 0 {
			site.recipe = pool.Text(bootstrap.Arguments[0])
		}
	default:
		if c.m.method(factory.method).model != nil {
			site.bootstrap = factory.method
			site.constants = append([]Value{c.String(name), c.String(result)}, c.constants(class.Class, bootstrap.Arguments)...)
		}
	}
	return site, nil
}

func (c *Call) constants(class *link.Class, indexes []int) (values []Value) {
	for _, index := range indexes {
		v, _ := c.constant(class, index)
		values = append(values, v)
	}
	return values
}

// linkHandle resolves a method handle, which loads each class in its descriptor (JVMS 5.4.3.5).
func (c *Call) linkHandle(index int) (*ref, *link.Failure) {
	pool := &c.Method.Class.File.Pool
	op, member := pool.MethodHandle(index)
	as := op
	if op == classfile.New {
		as = classfile.Invokespecial
	}
	r := c.link(as, member)
	r.op = op
	if r.failure != nil {
		return r, r.failure
	}
	return r, c.Method.Class.ResolveTypes(pool.Ref(member).Descriptor)
}

func (c *Call) invokeDynamic(site *dynamicSite, args []Value) Value {
	switch {
	case site.lambda != nil:
		o := c.NewObject(site.lambda.class, site.lambda)
		for i, arg := range args {
			c.Store(o, i, arg)
		}
		return o.Value()
	case site.bootstrap != nil:
		return c.runModel(c.m.method(site.bootstrap), slices.Concat(site.constants, args))
	case site.recipe != "":
		return c.concatenate(site, args)
	case site.labels != nil && len(args) == 2:
		return c.switchOnPatterns(site.labels, args[0], args[1])
	case site.method != nil && len(args) > 0:
		for _, component := range site.components {
			if component.field != nil {
				c.CallMethod(c.Field(args[0], component.field), site.method.Name, site.method.Descriptor)
			}
		}
		return NonNull
	default:
		c.Escape(args...)
		return Unknown
	}
}
