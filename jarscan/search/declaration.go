package search

import (
	"strings"

	"jarscan/classfile"
)

// declaration spells a class's modifiers and kind as Java source does.
func declaration(class *classfile.Class) string {
	flags := class.Flags
	for _, inner := range class.InnerClasses() {
		if inner.Name == class.Name {
			flags = inner.Flags
		}
	}
	kind := kindOf(class)
	if kind != "class" {
		flags &^= classfile.Static | classfile.Abstract | classfile.Final // implied
	}
	var words []string
	for _, modifier := range []struct {
		word string
		has  bool
	}{
		{"public", flags.Has(classfile.Public)}, {"protected", flags.Has(classfile.Protected)},
		{"private", flags.Has(classfile.Private)}, {"abstract", flags.Has(classfile.Abstract)},
		{"static", flags.Has(classfile.Static)}, {"final", flags.Has(classfile.Final)},
		{"sealed", kind != "enum" && class.PermittedSubclasses() != nil},
	} {
		if modifier.has {
			words = append(words, modifier.word)
		}
	}
	return strings.Join(append(words, kind), " ")
}

func kindOf(class *classfile.Class) string {
	switch {
	case class.Flags.Has(classfile.Annotation):
		return "@interface"
	case class.Flags.Has(classfile.Interface):
		return "interface"
	case class.Flags.Has(classfile.Enum):
		return "enum"
	case class.RecordComponents() != nil:
		return "record"
	default:
		return "class"
	}
}
