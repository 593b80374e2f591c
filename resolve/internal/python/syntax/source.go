// Package syntax reads Python source into a tree: that of Python 3 up to 3.14, and Python 2's print statement.
//
// [Parse] decodes a file as CPython does, splits it into tokens, and keeps what an evaluator of
// constants needs. It accepts some programs that Python refuses. Errors never quote the source,
// which may hold a secret.
package syntax

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/ianaindex"

	"jarscan/resolve/internal/texts"
)

// Error says why a file cannot be read as Python.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// maxDepth bounds nested brackets, blocks and operators. CPython stops at 200 brackets and 100 blocks.
const maxDepth = 1000

// fail unwinds to [catch], as go/parser does.
func fail(line int, cause string) { panic(&Error{line, cause}) }

func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case *Error:
		*err = thrown
	default:
		panic(thrown)
	}
}

// codingLine finds the encoding that one of the first two lines declares (PEP 263).
var codingLine = texts.LazyPattern(`^(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)

// decode gives a file's text, with \n for each line end.
func decode(data []byte) string {
	if bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		fail(1, "it is saved as UTF-16, which Python refuses too")
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), "\uFEFF"))
	if declared := codingLine().FindStringSubmatch(text); declared != nil {
		text = convert(text, declared[1])
	}
	line := 1
	for i, r := range text {
		switch {
		case r == '\n':
			line++
		case r == 0:
			fail(line, "it holds a null byte, which Python refuses too")
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			fail(line, "it is not UTF-8 and declares no other encoding, which Python 3 refuses too")
		}
	}
	return text
}

// convert tries the spellings by which Python's names of encodings differ from IANA's.
func convert(text, name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	if texts.HasAnyPrefix(name, "utf-8", "utf8", "ascii") {
		return text
	}
	for _, spelling := range []string{name, strings.NewReplacer("latin-", "latin", "cp", "windows-", "iso8", "iso-8", "shift-", "shift_", "gb2312", "gbk").Replace(name)} {
		if encoding, _ := ianaindex.IANA.Encoding(spelling); encoding != nil {
			if converted, err := encoding.NewDecoder().String(text); err == nil {
				return converted
			}
		}
	}
	if !utf8.ValidString(text) {
		fail(1, "it declares an encoding that is not known")
	}
	return text
}
