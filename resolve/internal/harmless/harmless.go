// Package harmless knows the settings whose values output may show. Each launcher declares its own.
// A key that none has declared may hold a secret.
package harmless

import (
	"slices"
	"strings"
)

// Keys describes harmless keys, in lower case. The parts of a key lie between its dots, hyphens and underscores.
type Keys struct {
	// Exact are whole keys.
	Exact []string
	// A key is also harmless if its first part is one of Prefixes and its last one of Endings. The
	// two need not come from the same declaration.
	Prefixes, Endings []string
}

// declared starts with the endings that mean the same on any platform.
var declared = Keys{Endings: []string{
	// Classes.
	"class", "classes", "codec", "codecs", "comparator", "extensions", "formats", "impl", "serializer",
	// Paths.
	"archives", "classpath", "dir", "dirs", "files", "jar", "jars", "packages", "path", "tmpdir",
	// Counts.
	"cores", "instances", "maxattempts", "maxsize", "mb", "memory", "minsize", "size", "tasks", "timeout",
	// Switches.
	"api", "classloader", "compress", "enable", "enabled", "execution", "first", "queue", "recursive",
}}

// secretWords make a key unsafe, whatever is declared. They match any part of a key, as a wrong match
// only hides one value. secretName, in request/findsecrets.go, is a list of whole words that show that
// a value is a secret. A new word may belong in both.
var secretWords = []string{"secret", "passw", "pwd", "token", "credential", "access.key", "account.key", "env."}

// Declare adds keys. Call it only while packages are initialised.
func Declare(keys Keys) {
	declared.Exact = append(declared.Exact, keys.Exact...)
	declared.Prefixes = append(declared.Prefixes, keys.Prefixes...)
	declared.Endings = append(declared.Endings, keys.Endings...)
}

// Is reports whether a key is declared, and has no word for a secret.
func Is(key string) bool {
	key = strings.ToLower(key)
	parts := strings.FieldsFunc(key, func(r rune) bool { return r == '.' || r == '-' || r == '_' })
	if len(parts) == 0 || slices.ContainsFunc(secretWords, func(word string) bool { return strings.Contains(key, word) }) {
		return false
	}
	return slices.Contains(declared.Exact, key) ||
		slices.Contains(declared.Prefixes, parts[0]) && slices.Contains(declared.Endings, parts[len(parts)-1])
}
