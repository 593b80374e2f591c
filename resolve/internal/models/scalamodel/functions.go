package scalamodel

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// IsFunction reports whether a class is one of Scala's function types.
func IsFunction(class string) bool {
	return texts.HasAnyPrefix(class, "scala/Function", "scala/PartialFunction")
}

// CallAbstractMethods calls, with one value for every argument, the abstract methods of one of an object's
// supertypes. That may be a Java interface or a Scala trait.
func CallAbstractMethods(c *interp.Call, o *interp.Object, supertype string, argument interp.Value) (results []interp.Value) {
	lineage := o.Class.Lineage()
	at := slices.IndexFunc(lineage, func(class *link.Class) bool { return class.Name == supertype })
	if at < 0 {
		return nil
	}
	if supertype == "scala/PartialFunction" {
		return CallAbstractMethods(c, o, "scala/Function1", argument)
	}
	for i := range lineage[at].Methods {
		if method := &lineage[at].Methods[i]; isToImplement(method) {
			parameters, _ := classfile.SplitMethod(method.Descriptor, nil)
			c.Maybe(1, func() {
				results = append(results, c.InvokeVirtual(method, append([]value{o.Value()}, slices.Repeat([]value{argument}, len(parameters))...)...))
			})
		}
	}
	return results
}

func isToImplement(method *link.Method) bool {
	// Before Scala 2.12 each of a trait's methods is abstract, whether it has code or not.
	if strings.HasPrefix(method.Class.Name, "scala/") {
		return method.Name == "apply" && IsFunction(method.Class.Name) || method.Name == "hasNext" || method.Name == "next"
	}
	return method.Flags.Has(classfile.Abstract) && method.Name != "equals"
}

// apply calls a function of Scala's.
func apply(c *call, function value, args ...value) value {
	return c.CallMethod(function, "apply", "("+strings.Repeat(anyType, len(args))+")"+anyType, args...)
}

// blockOf finds the code that a method such as withLock { ... } is there to run, and whose result it gives. A cache is taken to be empty.
func blockOf(c *call) (block value, found bool) {
	name := c.Method.Name
	isWrapper := strings.HasPrefix(name, "with") && name != "withTry" || name == "tryWithSafeFinally" || name == "getOrElseUpdate"
	if !isWrapper || !strings.HasSuffix(c.Method.Descriptor, ")"+anyType) {
		return interp.Unknown, false
	}
	block, found = modelkit.ArgOfType(c, "Lscala/Function0;")
	return block, found && block.Object() != nil
}
