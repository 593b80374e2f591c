package request

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Elided stands in a suggested command for words that stay as they are. Use it for a program's
// arguments and for options that a fix leaves alone: either may hold a secret.
const Elided = "..."

// Suggest spells a command for a shell, to be offered as a fix. Each word is quoted as needed, and
// URIs are redacted. Leading NAME=value words stay assignments.
func Suggest(words ...string) string {
	spelt := make([]string, len(words))
	assigning := true
	for i, word := range words {
		name, value, found := strings.Cut(word, "=")
		if assigning = assigning && found && syntax.ValidName(name); assigning {
			spelt[i] = name + "=" + quote(value)
		} else {
			spelt[i] = quote(word)
		}
	}
	return strings.Join(spelt, " ")
}

func quote(word string) string {
	word = strings.ReplaceAll(Redact(word), "\x00", "")
	// syntax.Quote would quote each "=", which is harmless after a command's first word.
	if plain := strings.ReplaceAll(word, "=", "-"); mustQuote(plain) == plain {
		return word
	}
	return mustQuote(word)
}

func mustQuote(word string) string {
	quoted, _ := syntax.Quote(word, syntax.LangBash) // fails only on a NUL byte
	return quoted
}
