package optionmodel

import (
	"regexp"
	"strconv"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// decimal matches the numbers that all parsers read alike. Some take a leading zero for octal.
var decimal = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE]-?\d+)?$`)

// convert makes a value of a type, given by its descriptor, from a word, as a parser's own converters do.
func convert(c *call, word value, loader *link.Loader, descriptor string) value {
	text, known := word.Text()
	switch descriptor {
	case stringType, objectType, "Ljava/lang/CharSequence;":
		return word
	case "Ljava/io/File;":
		return c.Construct(c.VM().JDK("java/io/File").DeclaredMethod("<init>", "("+stringType+")V"), word)
	case "Z", "Ljava/lang/Boolean;":
		if text == "true" || text == "false" {
			return interp.Bool(text == "true")
		}
	case "B", "S", "I", "J", "Ljava/lang/Byte;", "Ljava/lang/Short;", "Ljava/lang/Integer;", "Ljava/lang/Long;":
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && decimal.MatchString(text) {
			if descriptor == "Ljava/lang/Integer;" {
				return interp.Number(n).AsInteger()
			}
			return interp.Number(n)
		}
	case "F", "D", "Ljava/lang/Float;", "Ljava/lang/Double;":
		if x, err := strconv.ParseFloat(text, 64); err == nil && decimal.MatchString(text) {
			return interp.Convert(interp.Float(x), strings.TrimPrefix(descriptor, "Ljava/lang/")[0])
		}
	default:
		if class, _ := c.VM().LoadType(loader, descriptor); class != nil && known {
			return constantNamed(c, class, text)
		}
	}
	return interp.NonNull
}

// constantNamed finds an enum's constant, in another letter case if none has just this name.
func constantNamed(c *call, enum *link.Class, name string) value {
	var found *link.Field
	for i := range enum.Fields {
		if field := &enum.Fields[i]; field.Flags.Has(classfile.Enum) && (field.Name == name || found == nil && strings.EqualFold(field.Name, name)) {
			found = field
		}
	}
	if found == nil {
		return interp.NonNull
	}
	return c.Static(found)
}
