package groovymodel

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

func isInstanceMethod(m *link.Method) bool { return !m.Flags.Has(classfile.Static) }

func parametersOf(m *link.Method) []string {
	parameters, _ := classfile.SplitMethod(m.Descriptor, nil)
	return parameters
}

// methodsNamed lists a class's overloads with so many parameters, without those that others override.
func methodsNamed(class *link.Class, name string, parameters int) []*link.Method {
	var methods []*link.Method
	for _, t := range class.Lineage() {
		for i := range t.Methods {
			m := &t.Methods[i]
			overrides := func(other *link.Method) bool { return slices.Equal(parametersOf(other), parametersOf(m)) }
			if m.Name == name && len(parametersOf(m)) == parameters && (t == class || name != "<init>") && !slices.ContainsFunc(methods, overrides) {
				methods = append(methods, m)
			}
		}
	}
	return methods
}

// invokeBest calls the overload that the arguments fit. If they may fit several, each call is a guess.
func invokeBest(c *call, methods []*link.Method, receiver value, args []value) value {
	fitting := slices.DeleteFunc(slices.Clone(methods), func(m *link.Method) bool {
		return !slices.EqualFunc(parametersOf(m), args, mayFit)
	})
	if len(fitting) == 1 {
		return invoke(c, fitting[0], receiver, args)
	}
	if len(methods) == 1 { // Groovy converts the arguments
		c.Escape(args...)
		converted := slices.Clone(args)
		for i, parameter := range parametersOf(methods[0]) {
			if !mayFit(parameter, args[i]) {
				converted[i] = unresolved(c, args[i:i+1]).NotNull()
			}
		}
		return invoke(c, methods[0], receiver, converted)
	}
	for _, m := range fitting {
		if !c.IsOpaque(m.Class) {
			c.Guess(func() { c.Escape(invoke(c, m, receiver, args)) })
		}
	}
	c.InvalidateSlots(receiver)
	c.InvalidateFields(receiver)
	return unresolved(c, args)
}

func invoke(c *call, m *link.Method, receiver value, args []value) value {
	if isInstanceMethod(m) {
		return c.Invoke(m, append([]value{receiver}, args...)...)
	}
	return c.Invoke(m, args...)
}

func mayFit(parameter string, arg value) bool {
	_, isNumber := arg.Number()
	switch o := arg.Object(); {
	case isNumber:
		return parameter[0] != '[' && parameter != "Ljava/lang/String;"
	case o == nil:
		return true
	case parameter[0] == '[':
		return o.Class.IsArray()
	default:
		return o.Class.Extends(classfile.ClassOf(parameter))
	}
}
