package request

import (
	"strings"

	"jarscan/resolve/internal/harmless"
	"jarscan/resolve/internal/texts"
)

// Hidden stands in output for a value that may be a secret.
const Hidden = "***"

// bucketScheme starts the URI of an object store, which has no port.
const bucketScheme = `\b(?i:s3[an]?|gs|oss|obs|cosn):/`

var (
	// A user part may hold "@", and after a colon "/", as an S3 key does. Up to five digits and a slash
	// after the colon are a port instead, except in a bucket's URI. Joining paths leaves one slash after the scheme.
	userPart = texts.LazyPattern(`(://)(?:[^/\s:]*:(?:\d*[^\d/\s,]|/|\d{6})[^\s,]*|[^/\s]*)@|(\w:/)[^/\s:]*:[^/\s]*@|` +
		`(` + bucketScheme + `/)[^/\s:]*:[^\s,]*@`)
	query = texts.LazyPattern(`(://[^\s?;]*[?;])[^\s=]*=[^\s,]*`)
)

// Redact takes the user part and the parameters off every URI in a text.
func Redact(text string) string {
	if !strings.Contains(text, ":/") {
		return text
	}
	return query().ReplaceAllString(userPart().ReplaceAllString(text, "$1$2$3"), "$1"+Hidden)
}

// Value is a property's value as output may show it: [Hidden], unless the key is [Harmless].
func Value(key, value string) string {
	if Harmless(key) {
		return Redact(value)
	}
	return Hidden
}

// Harmless reports whether a property is known to hold a class, a path, a count or a switch: its
// key belongs to a platform, ends in a word for such a value, and has no word for a secret.
func Harmless(key string) bool { return harmless.Is(key) }
