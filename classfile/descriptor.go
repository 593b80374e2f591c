package classfile

import (
	"iter"
	"strings"
)

// BinaryName turns an internal name into the form that Java programs use: a/B$C into a.B$C.
func BinaryName(internal string) string { return strings.ReplaceAll(internal, "/", ".") }

// InternalName is the reverse of [BinaryName].
func InternalName(binary string) string { return strings.ReplaceAll(binary, ".", "/") }

// PackageOf is the package part of an internal name, without the last slash.
func PackageOf(internal string) string {
	return internal[:max(strings.LastIndexByte(internal, '/'), 0)]
}

// cutType splits the first field descriptor (JVMS 4.3.2), or V, off text.
// It gives an empty descriptor if text does not start with one.
func cutType(text string) (descriptor, rest string) {
	end := 0
	for end < len(text) && text[end] == '[' {
		end++
	}
	switch {
	case end == len(text):
		return "", text
	case text[end] == 'L':
		length := strings.IndexByte(text[end:], ';')
		if length < 2 {
			return "", text
		}
		end += length
	case primitiveName(text[end]) == "":
		return "", text
	}
	return text[:end+1], text[end+1:]
}

// SplitMethod splits a method descriptor (JVMS 4.3.3) into field descriptors, appending the
// parameters to buffer. The result is V for void, and empty if the descriptor is malformed.
func SplitMethod(descriptor string, buffer []string) (parameters []string, result string) {
	rest, ok := strings.CutPrefix(descriptor, "(")
	for ok && !strings.HasPrefix(rest, ")") {
		var parameter string
		parameter, rest = cutType(rest)
		buffer = append(buffer, parameter)
		ok = parameter != "" && parameter != "V"
	}
	if !ok {
		return nil, ""
	}
	result, rest = cutType(rest[1:])
	if rest != "" {
		return nil, ""
	}
	return buffer, result
}

// Slots is how many local variables or stack entries a value of this type takes.
func Slots(descriptor string) int {
	switch descriptor {
	case "V", "":
		return 0
	case "J", "D":
		return 2
	default:
		return 1
	}
}

// ClassOf is the class that a field descriptor names, or that of an array's elements.
// It is empty for a primitive type.
func ClassOf(descriptor string) string {
	element := strings.TrimLeft(descriptor, "[")
	if len(element) < 3 || element[0] != 'L' {
		return ""
	}
	return element[1 : len(element)-1]
}

// TypeName spells a field descriptor as Java source does, but with binary names: int, a.B$C[].
func TypeName(descriptor string) string {
	element := strings.TrimLeft(descriptor, "[")
	name := BinaryName(ClassOf(element))
	if len(element) == 1 {
		name = primitiveName(element[0])
	}
	return name + strings.Repeat("[]", len(descriptor)-len(element))
}

// ParameterList spells a method descriptor's parameters: (int, java.lang.String).
func ParameterList(descriptor string) string {
	parameters, _ := SplitMethod(descriptor, nil)
	for i, parameter := range parameters {
		parameters[i] = TypeName(parameter)
	}
	return "(" + strings.Join(parameters, ", ") + ")"
}

var primitiveNames = [256]string{
	'B': "byte", 'C': "char", 'D': "double", 'F': "float", 'I': "int", 'J': "long", 'S': "short",
	'Z': "boolean", 'V': "void",
}

func primitiveName(letter byte) string { return primitiveNames[letter] }

// ClassesIn yields the class names in a descriptor, with an array's elements for the array.
func ClassesIn(descriptor string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			_, rest, _ := strings.Cut(descriptor, "L")
			name, rest, found := strings.Cut(rest, ";")
			if !found || !yield(name) {
				return
			}
			descriptor = rest
		}
	}
}

// ReferenceType gives the form that a field descriptor takes in a [Frame].
func ReferenceType(descriptor string) string {
	switch {
	case len(descriptor) < 2:
		return ""
	case descriptor[0] == '[':
		return descriptor
	default:
		return descriptor[1 : len(descriptor)-1]
	}
}
