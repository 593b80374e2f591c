package jarscan

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// PastedName picks the class name out of text as people copy it: a frame or a message from a stack
// trace, a descriptor, an import, or the path of a class or source file. The name keeps its own
// separators. Any other text is only trimmed.
func PastedName(text string) string {
	name, _ := pastedName(text)
	return name
}

// pastedName also says whether the text shows where the name ends.
func pastedName(text string) (name string, whole bool) {
	name = strings.Trim(nameWord(strings.NewReplacer(`\$`, "$", `\`, "/").Replace(text)), "\"'`\uFEFF,:")
	if call, _, isCall := strings.Cut(name, "("); isCall && strings.Contains(call, ".") {
		return frameClass(call), true
	}
	if inner, isDescriptor := strings.CutSuffix(name, ";"); isDescriptor {
		if element, isClass := strings.CutPrefix(strings.TrimLeft(inner, "["), "L"); isClass {
			return element, true
		}
		return inner, true
	}
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	// "api.java" is a package, but "Api.java" is a file.
	if isSource := extension == ".java" || extension == ".scala"; extension == classSuffix || isSource && isClassLike(lastSegment(stem)) {
		for _, root := range []string{"!/", "/classes/", "/src/main/java/", "/src/main/scala/"} {
			if _, inside, found := strings.Cut("/"+stem, root); found {
				stem = inside
			}
		}
		return strings.TrimLeft(stem, "./"), extension == classSuffix
	}
	return name, false
}

// nameWord finds the word of a line that names the class.
func nameWord(line string) string {
	words := strings.Fields(line)
	for i, word := range slices.Backward(words) {
		if i+1 < len(words) && (strings.HasSuffix(word, "Exception:") || strings.HasSuffix(word, "Error:")) {
			words = words[i+1:]
			break
		}
	}
	for _, isName := range []func(string) bool{
		func(word string) bool { return strings.Index(word, "(") > 0 },
		func(word string) bool { return strings.ContainsAny(strings.TrimRight(word, "."), "./") },
	} {
		if i := slices.IndexFunc(words, isName); i >= 0 {
			return words[i]
		}
	}
	// A class without a package: "Class Foo not found".
	if i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "class") }); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return strings.Join(words, " ")
}

// frameClass takes the class from a method's full name, such as java.base/java.util.List.of.
func frameClass(method string) string {
	class, _, _ := strings.Cut(strings.TrimSuffix(method, path.Ext(method)), "$$Lambda")
	if prefix, rest := path.Split(class); strings.Contains(class, ".") || strings.HasSuffix(prefix, "//") {
		return rest // what precedes a slash in a dotted name is a loader or a module
	}
	return class
}

func lastSegment(name string) string {
	start := len(name)
	for start > 0 && fold(name[start-1]) != '.' {
		start--
	}
	return name[start:]
}

func isClassLike(segment string) bool { return strings.IndexFunc(segment, unicode.IsUpper) == 0 }
