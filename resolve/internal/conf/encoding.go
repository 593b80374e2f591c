package conf

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"jarscan/resolve/internal/strictxml"
	"jarscan/resolve/internal/texts"
)

// wideEncodings are detected from a document's first bytes, as in appendix F of the XML specification.
var wideEncodings = []struct {
	starts   []string
	name     string
	encoding encoding.Encoding
}{
	{[]string{"\xFF\xFE\x00\x00", "\x00\x00\xFE\xFF"}, "UTF-32", utf32.UTF32(utf32.BigEndian, utf32.UseBOM)},
	{[]string{"\xFF\xFE", "<\x00?\x00"}, "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
	{[]string{"\xFE\xFF", "\x00<\x00?"}, "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
}

// decode turns a resource into UTF-8. Java's parsers refuse one whose bytes are not in the encoding
// that it declares, even in a comment.
func decode(name, data string) (string, error) {
	for _, wide := range wideEncodings {
		if !texts.HasAnyPrefix(data, wide.starts...) {
			continue
		}
		text, _ := wide.encoding.NewDecoder().String(data) // it replaces what is invalid
		if declared := strictxml.DeclaredEncoding(text); !strings.HasPrefix(strings.ToUpper(cmp.Or(declared, wide.name)), wide.name) {
			return "", malformed(name, 1, "it is saved as "+wide.name+", but declares "+declared)
		}
		return text, nil
	}
	return decodeDeclared(name, strings.TrimPrefix(data, "\uFEFF"))
}

func decodeDeclared(name, data string) (string, error) {
	declared := strings.ToUpper(cmp.Or(strictxml.DeclaredEncoding(data), "UTF-8"))
	switch {
	case declared == "UTF-8" || declared == "UTF8":
		return data, checkBytes(name, data, "UTF-8", utf8.ValidString)
	case declared == "US-ASCII" || declared == "ASCII":
		return data, checkBytes(name, data, "ASCII", func(text string) bool {
			return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
		})
	case texts.HasAnyPrefix(declared, "UTF-16", "UTF-32", "UNICODE"):
		return "", malformed(name, 1, "it declares "+declared+", but is not saved in that")
	case declared == "ANSI":
		return "", malformed(name, 1, "it declares ANSI, which names no encoding; Windows' are called like windows-1252")
	case strings.HasPrefix(declared, "CP125"):
		return "", fmt.Errorf("%s: it declares %s, which Hadoop refuses on Java 8; declare windows-%s", name, declared, declared[len("CP"):])
	}
	known, _ := ianaindex.IANA.Encoding(declared)
	if known == nil {
		known, _ = htmlindex.Get(declared)
	}
	if known == nil {
		return "", fmt.Errorf("%s: jarscan does not know the encoding %s", name, declared)
	}
	return known.NewDecoder().String(data)
}

func checkBytes(name, data, encoding string, isValid func(string) bool) error {
	number := 0
	for line := range strings.Lines(data) {
		if number++; !isValid(line) {
			return malformed(name, number, "it has a byte that is not "+encoding+"; save it as UTF-8, or declare its encoding")
		}
	}
	return nil
}
