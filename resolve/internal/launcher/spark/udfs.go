package spark

import (
	"regexp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/texts"
)

// A udf is a user-defined function of Spark SQL, and the Native of the object that stands for one.
// No action runs it until a query has called it.
type udf struct {
	functions []*waitingFunction
	// name is what SQL calls it, in lower case; empty if it is not registered.
	name string
}

func definesUDF(c *call) bool {
	return takesTasks(c.Method) && texts.HasAnyPrefix(c.Method.Name, "udf", "udaf", "register") && !strings.Contains(c.Method.Name, "Temp")
}

// defineUDF takes the functions that a call has just handed over off the waiting list, and gives the call's result.
func (s *session) defineUDF(c *call, added []*waitingFunction) value {
	defined, isKnown := interp.NativeOf[*udf](c.Args[len(c.Args)-1])
	if !isKnown {
		defined = &udf{functions: slices.Clone(added)}
		s.waiting = s.waiting[:len(s.waiting)-len(added)]
		s.udfs = append(s.udfs, defined)
	}
	if name, known := c.Arg(1).Text(); known {
		defined.name = strings.ToLower(name)
	}
	_, result, _ := strings.Cut(c.Method.Descriptor, ")")
	class, _ := c.VM().Load(c.Method.Class.Loader, classfile.ClassOf(result))
	if class == nil {
		return interp.Unknown
	}
	o := c.SomeObject(class)
	o.Native = defined
	return o.Value()
}

// callUDFs puts on the waiting list each function that a call of Spark SQL applies, or names in a string.
func (s *session) callUDFs(c *call) {
	if len(s.udfs)+len(s.queries.functions) == 0 || !strings.HasPrefix(c.Method.Class.Name, sparkPackage+"sql/") || definesUDF(c) || !c.IsExpected() {
		return
	}
	applied, _ := interp.NativeOf[*udf](c.Arg(0))
	var words []string
	for _, arg := range c.Args {
		elements, _ := c.Elements(arg)
		for _, v := range append(elements, arg) {
			text, _ := v.Text()
			words = append(words, calledIn(strings.ToLower(text), strings.HasPrefix(c.Method.Name, "call"))...)
		}
	}
	s.callInColumns(c, words)
	for _, u := range s.udfs {
		if u == applied && c.Method.Name == "apply" || slices.Contains(words, u.name) {
			for _, w := range u.functions {
				s.waiting = append(s.waiting, &waitingFunction{function: w.function, as: w.as})
			}
		}
	}
}

// callUDF is [session.callUDFs] for a name that a statement calls, in lower case.
func (s *session) callUDF(name string) {
	for _, u := range s.udfs {
		if u.name == name {
			s.waiting = append(s.waiting, u.functions...)
		}
	}
}

var functionCall = regexp.MustCompile(`(\w+)\s*\(`)

// calledIn lists the functions that an expression calls. The text may instead be just a function's name.
func calledIn(text string, isName bool) (names []string) {
	if isName && text != "" {
		return []string{text}
	}
	for _, match := range functionCall.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}
