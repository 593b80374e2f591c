package document

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/propfile"
)

// Decode turns a file into text. Oozie knows no byte-order mark, so mark names the encoding of one
// that was found: "UTF-8" or "UTF-16". Bytes that are not UTF-8 become U+FFFD, as they do for Oozie.
func Decode(data []byte) (text, mark string) {
	switch start := string(data[:min(len(data), 3)]); {
	case start == "\uFEFF":
		mark = "UTF-8"
	case strings.HasPrefix(start, "\xFF\xFE"), strings.HasPrefix(start, "\xFE\xFF"):
		mark = "UTF-16"
	}
	text, _, _ = transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data)) // it replaces what is invalid
	return strings.ToValidUTF8(text, "\uFFFD"), mark
}

// ParseProperties reads the format of java.util.Properties. An error is a [*SyntaxError].
func ParseProperties(file, text string) ([]conf.Property, error) {
	if err := checkText(file, text); err != nil {
		return nil, err
	}
	entries, err := propfile.Parse(text)
	if fault, isFault := errors.AsType[*propfile.EscapeError](err); isFault {
		return nil, &SyntaxError{conf.Origin{File: file, Line: fault.Line}, propfile.BadEscape}
	}
	var all []conf.Property
	for _, entry := range entries {
		all = append(all, conf.Property{Key: entry.Key, Value: entry.Value, Origin: conf.Origin{File: file, Line: entry.Line}})
	}
	return all, err
}

func checkText(file, text string) error {
	if strings.Contains(text, "\x00") {
		return &SyntaxError{conf.Origin{File: file, Line: 1}, "it has NUL bytes, as UTF-16 does, and Oozie reads it as UTF-8"}
	}
	return nil
}
