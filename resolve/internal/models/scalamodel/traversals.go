package scalamodel

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

// sequenceFactory is the Native of a companion such as Seq: the class of what it makes.
type sequenceFactory string

// addFactories makes views of the sequences that the user's code writes out.
func addFactories(m interp.Models) {
	for name, made := range map[string]sequenceFactory{"Seq": fullList, "List": fullList, "IndexedSeq": vector, "Vector": vector} {
		for _, class := range []string{"scala/collection/" + name + "$", "scala/collection/immutable/" + name + "$"} {
			m.Add(class, "MODULE$", func(c *call) value { return ownCompanion(c, class, made) })
		}
		m.Add("scala/package$", name, func(c *call) value { return ownCompanion(c, resultClass(c), made) })
	}
	// Newer compilers turn List(a, b) into these calls.
	m.Add(fullList, "<init>", func(c *call) value {
		tail, known := Elements(c, c.Arg(2))
		o := c.Arg(0).Object()
		if !known || o == nil || !c.InOwnCode() {
			return CallOpaque(c)
		}
		c.Store(o, 0, arrayOf(c, slices.Insert(tail, 0, c.Arg(1))))
		o.Value().FileInput()
		return interp.Unknown
	})
}

// ownCompanion gives a companion its Native, in the user's code alone: a library's collections seldom hold constants.
func ownCompanion(c *call, class string, native any) value {
	if !c.InOwnCode() {
		return interp.NonNull
	}
	return modelkit.Instance(c, class, native).Value()
}

func resultClass(c *call) string {
	_, result := classfile.SplitMethod(c.Method.Descriptor, nil)
	return classfile.ClassOf(result)
}

func callFactory(c *call) (answer value, known bool) {
	class, isFactory := interp.NativeOf[sequenceFactory](c.Arg(0))
	if !isFactory || c.Method.Name != "apply" {
		return interp.Unknown, false
	}
	if elements, known := Elements(c, c.Arg(1)); known {
		return sequenceOf(c, string(class), elements), true
	}
	return interp.Unknown, false
}

func sequenceOf(c *call, class string, elements []value) value {
	switch class {
	case "", arrayOps:
		return arrayOf(c, elements)
	case fullList, emptyList:
		return list(c, elements)
	}
	return view(c, arrayOf(c, elements), class)
}

// traverse serves the methods that go through known elements, one by one. receiverAt is the place among the arguments
// of the collection, which is an array if that is not the first.
func traverse(c *call, method string, elements []value, receiverAt int) (answer value, known bool) {
	class := ""
	if receiverAt == 0 {
		class = c.Arg(0).Object().Class.Name
	}
	argument := c.Arg(receiverAt + 1)
	switch method {
	case "foreach":
		for _, element := range elements {
			c.Escape(apply(c, argument, element))
		}
		return interp.Unknown, true
	case "foldLeft":
		for _, element := range elements {
			argument = apply(c, modelkit.LastArg(c), argument, element)
		}
		return argument, true
	case "map":
		results := make([]value, len(elements))
		run := func() {
			for i, element := range elements {
				results[i] = apply(c, argument, element)
			}
		}
		if class == iterator {
			c.Suppose(0.5, run) // only what is asked for is computed
		} else {
			run()
		}
		if strings.Contains(class, "Filter") {
			c.Escape(results...) // the class of the collection that was filtered is not known
			return interp.NonNull, true
		}
		return sequenceOf(c, class, results), true
	case "filter", "filterNot", "withFilter":
		if method == "withFilter" {
			class = resultClass(c)
		}
		if kept, known := filter(c, elements, argument, method != "filterNot"); known {
			return sequenceOf(c, class, kept), true
		}
	case "$colon$colon":
		return list(c, slices.Insert(elements, 0, argument)), true
	case "toList", "toSeq":
		return list(c, elements), true
	case "toMap":
		if entries, known := entriesOf(c, elements); known {
			return NewMap(c, immutableMap, entries, false), true
		}
	case "mkString":
		return join(c, elements, c.Args[receiverAt+1:])
	}
	return interp.Unknown, false
}

// filter keeps the elements for which a test gives an answer, if all its answers are sure.
func filter(c *call, elements []value, test value, wanted bool) (kept []value, known bool) {
	for _, element := range elements {
		switch apply(c, test, element) {
		case interp.Bool(wanted):
			kept = append(kept, element)
		case interp.Bool(!wanted):
		default:
			return nil, false
		}
	}
	return kept, true
}

// join is mkString on known strings, with one separator or none.
func join(c *call, elements, separators []value) (joined value, known bool) {
	separator, known := "", len(separators) == 0
	if len(separators) == 1 {
		separator, known = separators[0].Text()
	}
	parts := make([]string, len(elements))
	for i := 0; i < len(elements) && known; i++ {
		parts[i], known = elements[i].Text()
	}
	if text := strings.Join(parts, separator); known && len(text) <= maxText {
		return c.String(text), true
	}
	return interp.Unknown, false
}

// maxText is the longest string that join makes.
const maxText = 1 << 20
