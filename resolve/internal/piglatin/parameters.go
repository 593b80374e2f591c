package piglatin

import (
	"strings"

	"jarscan/resolve/internal/texts"
)

// maxSubstituted bounds what the parameters add to one text.
const maxSubstituted = 1 << 20

var parameter = texts.LazyPattern(`\\\$|\$\{_*[a-zA-Z]\w*\}|\$_*[a-zA-Z]\w*`)

// Substitute replaces each $name and ${name}, in quotes too. One that has no value, or lies beyond the limit,
// becomes unresolved. A position, such as $0, is none.
func Substitute(text string, lookUp func(name string) (value string, found bool)) string {
	size := 0
	return parameter().ReplaceAllStringFunc(text, func(reference string) string {
		if reference[0] == '\\' {
			return "$"
		}
		value, found := lookUp(strings.Trim(reference, "${}"))
		if size += len(value); !found || size > maxSubstituted {
			return texts.Unresolved
		}
		return value
	})
}

// ParameterValue reads what stands for a parameter's value. The output of a command in backticks is unresolved.
func ParameterValue(written string) string {
	written = strings.TrimSpace(written)
	if strings.HasPrefix(written, "`") {
		return texts.Unresolved
	}
	return unquoted(written)
}

// unquoted gives what is in the quotes with which a text starts, or else the text.
func unquoted(text string) string {
	if !texts.HasAnyPrefix(text, "'", `"`) {
		return text
	}
	size, isClosed := quotedLength(text)
	if !isClosed {
		return text[1:]
	}
	return strings.ReplaceAll(text[1:size-1], `\`+text[:1], text[:1])
}

// An Assignment is one of -param, or a line of -param_file.
type Assignment struct{ Name, Value string }

var (
	assignment = texts.LazyPattern(`(?m)(?:^|\r)[ \t]*(_*[a-zA-Z]\w*)[ \t]*=[ \t]*([^\r\n]*)`)
	plainWord  = texts.LazyPattern(`^(_*[a-zA-Z]\w*)[ \t]*(?:#|$)`)
)

// ParseAssignments reads lines of NAME=VALUE, and passes over comments. As in Pig, a value that is neither quoted nor
// one word takes the rest of its line, with any blanks and # in it.
func ParseAssignments(text string) (all []Assignment) {
	for _, match := range assignment().FindAllStringSubmatch(text, -1) {
		value := match[2]
		if word := plainWord().FindStringSubmatch(value); word != nil {
			value = word[1]
		} else if texts.HasAnyPrefix(value, "'", `"`, "`") {
			value = ParameterValue(value)
		}
		all = append(all, Assignment{match[1], value})
	}
	return all
}
