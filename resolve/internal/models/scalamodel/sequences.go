package scalamodel

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

// Scala's collections are opaque. But a program's arguments and its constant lists decide which of its
// code runs, so these classes are modelled as views: objects whose first slot holds an array.
const (
	arrayOps     = "scala/collection/mutable/ArrayOps$ofRef"
	wrappedArray = "scala/collection/mutable/WrappedArray$ofRef"
	arraySeq     = "scala/collection/mutable/ArraySeq$ofRef"   // from Scala 2.13
	varargs      = "scala/collection/immutable/ArraySeq$ofRef" // from Scala 2.13
	fullList     = "scala/collection/immutable/$colon$colon"
	emptyList    = "scala/collection/immutable/Nil$"
	vector       = "scala/collection/immutable/Vector"
	lifted       = "scala/PartialFunction$Lifted"
	// iterator is a view only until a method that has no model has moved it on.
	iterator = "scala/collection/Iterator"
	// arrayPattern is what Scala 2.13 matches Array(...) with.
	arrayPattern = "scala/Array$UnapplySeqWrapper$"
)

var viewClasses = []string{
	arrayOps, wrappedArray, arraySeq, varargs, fullList, emptyList, vector, lifted,
	// What withFilter gives, by Scala's version.
	"scala/collection/generic/FilterMonadic", "scala/collection/WithFilter", "scala/collection/MapOps$WithFilter", "scala/collection/ArrayOps$WithFilter",
}

func addSequences(m interp.Models) {
	m.Add("scala/Predef$", "refArrayOps", func(c *call) value {
		if !strings.HasSuffix(c.Method.Descriptor, "ArrayOps;") {
			return c.Arg(1) // from Scala 2.12 it is the caller that wraps the array
		}
		return view(c, c.Arg(1), arrayOps)
	})
	m.Add(arrayOps, "<init>", func(c *call) value {
		if o := c.Arg(0).Object(); o != nil {
			c.Store(o, 0, c.Arg(1))
			expectElements(c, o.Value(), c.Arg(1))
		}
		return interp.Unknown
	})
	m.Add("scala/LowPriorityImplicits", "wrapRefArray", wrapAs(wrappedArray, arraySeq))
	m.Add("scala/runtime/ScalaRunTime$", "wrapRefArray", wrapAs(varargs))
	m.Add("scala/Array$", "unapplySeq", onlyStrings(func(c *call) value {
		if strings.HasSuffix(c.Method.Descriptor, "Option;") {
			return Option(c, view(c, c.Arg(1), wrappedArray))
		}
		return c.Arg(1)
	}))
	m.Add("scala/LowPriorityImplicits", "intWrapper", func(c *call) value { return c.Arg(1) })
	m.Add("scala/runtime/RichInt$", "to$extension to$extension0 until$extension until$extension0", func(c *call) value {
		first, hasFirst := c.Arg(1).Number()
		if last, hasLast := c.Arg(2).Number(); hasFirst && hasLast && first < last {
			return interp.NonNull.FileInput()
		}
		return interp.NonNull
	})
	m.Add(arrayPattern, "isEmpty$extension", modelkit.Returns(interp.Bool(false)))
	m.Add(arrayPattern, "get$extension", func(c *call) value { return c.Arg(1) })
	m.Add("scala/Array$UnapplySeqWrapper", "<init>", modelkit.Returns(interp.Unknown))
	m.Add(emptyList, "MODULE$", func(c *call) value { return list(c, nil) })
	m.Add(emptyList, "equals", func(c *call) value {
		if texts, known := knownStrings(c, arrayIn(c, c.Arg(1))); known {
			return interp.Bool(len(texts) == 0)
		}
		return interp.Unknown
	})
}

// wrapAs makes a view of an array of strings or of pairs, and in the user's code of any other.
func wrapAs(classes ...string) interp.Model {
	return func(c *call) value {
		isOther := func(element value) bool {
			return !isTuple(element) && (element.Object() == nil || element.Object().Class.Name != "java/lang/String")
		}
		if elements, known := c.Elements(c.Arg(1)); known && (c.InOwnCode() || !slices.ContainsFunc(elements, isOther)) {
			return view(c, c.Arg(1), classes...)
		}
		return CallOpaque(c)
	}
}

// Elements lists those of a sequence that wraps an array, if it is known how many there are.
func Elements(c *interp.Call, sequence interp.Value) (elements []interp.Value, known bool) {
	return c.Elements(arrayIn(c, sequence))
}

// onlyStrings keeps a model to calls on an array of known strings.
func onlyStrings(model interp.Model) interp.Model {
	return func(c *call) value {
		if _, known := knownStrings(c, c.Arg(1)); known {
			return model(c)
		}
		return CallOpaque(c)
	}
}

func knownStrings(c *call, array value) (texts []value, known bool) {
	texts, known = c.Elements(array)
	return texts, known && !slices.ContainsFunc(texts, func(element value) bool {
		_, isText := element.Text()
		return !isText
	})
}

// view wraps an array in the first of some classes that this Scala has.
func view(c *call, array value, classes ...string) value {
	for _, name := range classes {
		if class := modelkit.Load(c, name); class != nil {
			o := c.NewObject(class, nil)
			c.Reserve(o, 0, array)
			return expectElements(c, o.Value(), array)
		}
	}
	return interp.Unknown
}

// expectElements marks a view if its array is not empty, so that a function that is mapped over it is expected to run.
func expectElements(c *call, view, array value) value {
	if elements, _ := c.Elements(array); len(elements) > 0 {
		return view.FileInput()
	}
	return view
}

func arrayIn(c *call, sequence value) value {
	switch o := sequence.Object(); {
	case o == nil:
	case o.Class.Name == iterator:
		return c.Load(o, 0)
	case slices.Contains(viewClasses, o.Class.Name):
		return c.Peek(o, 0)
	}
	return interp.Unknown
}

// nilHolder is the key of the global that holds the one empty list.
type nilHolder struct{}

func list(c *call, elements []value) value {
	array := arrayOf(c, elements)
	if len(elements) > 0 {
		return view(c, array, fullList)
	}
	holder := c.Global(nilHolder{}, "java/lang/Object")
	if c.Peek(holder, 0).Object() == nil {
		c.Reserve(holder, 0, view(c, array, emptyList))
	}
	return c.Peek(holder, 0)
}

// arrayOf makes an array of the class that all the elements have, so that it passes the program's casts.
func arrayOf(c *call, elements []value) value {
	class := c.VM().JDK("java/lang/Object")
	for i, element := range elements {
		if o := element.Object(); o != nil && i == 0 {
			class = o.Class
		} else if o == nil || o.Class != class {
			class = c.VM().JDK("java/lang/Object")
		}
	}
	return c.Array(c.ArrayOf(class), elements...)
}

// Option is Scala's Option(v).
func Option(c *interp.Call, v interp.Value) interp.Value {
	if class := modelkit.Load(c, "scala/Option"); class != nil {
		if apply := class.DeclaredMethod("apply", "(Ljava/lang/Object;)Lscala/Option;"); apply != nil {
			return c.Invoke(apply, v)
		}
	}
	return interp.Unknown
}

// callSequence answers a call on a view, or on one of Scala 2.13's extensions, which are handed the array.
func callSequence(c *call) (answer value, known bool) {
	array := arrayIn(c, c.Arg(0))
	receiverAt := 0
	name, isExtension := strings.CutSuffix(c.Method.Name, "$extension")
	if isExtension && (c.Method.Class.Name == "scala/collection/ArrayOps$" || c.Method.Class.Name == arrayPattern) {
		array, receiverAt = c.Arg(1), 1
	}
	argument := c.Arg(receiverAt + 1)
	elements, known := c.Elements(array)
	if !known {
		return interp.Unknown, false
	}
	size := int64(len(elements))
	switch name {
	case "isEmpty", "nonEmpty":
		return interp.Bool((size == 0) == (name == "isEmpty")), true
	case "size", "length":
		return interp.Number(size), true
	case "lengthCompare":
		other, known := argument.Number()
		return interp.Number(int64(cmp.Compare(size, other))), known
	case "head":
		return c.Element(array, interp.Number(0)), size > 0
	case "tl$1", "tl$access$1", "next$access$1": // the tail in a pattern, by Scala's version
		return list(c, elements[min(1, size):]), true
	}
	if c.InOwnCode() {
		if answer, known := traverse(c, name, elements, receiverAt); known {
			return answer, true
		}
	}
	if _, known := knownStrings(c, array); !known {
		return interp.Unknown, false
	}
	if c.Method.Class.Name == lifted && name == "apply" {
		index, known := argument.Number()
		return Option(c, elementOrNull(elements, index)), known
	}
	return callStrings(c, name, array, elements, argument)
}

func callStrings(c *call, method string, array value, texts []value, argument value) (answer value, known bool) {
	last := int64(len(texts)) - 1
	switch method {
	case "contains":
		wanted, known := argument.Text()
		return interp.Bool(slices.ContainsFunc(texts, func(element value) bool {
			text, _ := element.Text()
			return text == wanted
		})), known
	case "apply":
		index, known := argument.Number()
		return elementOrNull(texts, index), known && index >= 0 && index <= last
	case "last":
		return elementOrNull(texts, last), last >= 0
	case "headOption":
		return Option(c, elementOrNull(texts, 0)), true
	case "lastOption":
		return Option(c, elementOrNull(texts, last)), true
	case "lift":
		return view(c, array, lifted), true
	case "toList":
		return list(c, texts), true
	}
	return interp.Unknown, false
}

func elementOrNull(elements []value, index int64) value {
	if index < 0 || index >= int64(len(elements)) {
		return interp.Null
	}
	return elements[index]
}
