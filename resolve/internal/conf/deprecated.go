package conf

import (
	_ "embed"
	"strings"
	"sync"

	"jarscan/resolve/internal/texts"
)

// deprecatedKeys has a line "old current" for each key that Hadoop 2.7 to 3.5 deprecates.
// A conformance test compares it with the real releases.
//
//go:embed deprecated.txt
var deprecatedKeys string

var currentKeys = sync.OnceValue(func() map[string]string {
	current := map[string]string{}
	for line := range strings.Lines(deprecatedKeys) {
		old, key, _ := strings.Cut(strings.TrimSpace(line), " ")
		current[old] = key
	}
	return current
})

// Canonical is the key under which Hadoop keeps a property: trimmed, and current if it is deprecated.
func Canonical(key string) string {
	key = texts.Trim(key)
	if current, deprecated := currentKeys()[key]; deprecated {
		return current
	}
	return key
}
