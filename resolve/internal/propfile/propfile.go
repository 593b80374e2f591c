// Package propfile reads the format of java.util.Properties, from text that is decoded already.
//
// [Parse] hands a library one entry at a time, since that keeps no line numbers, and refuses some
// lines that Java accepts.
package propfile

import (
	"fmt"
	"strings"

	"github.com/magiconair/properties"
)

// An Entry is a key and its value, which start on Line.
type Entry struct {
	Key, Value string
	Line       int
}

// BadEscape is the one error that Java finds in such a file.
const BadEscape = `\u is not followed by four hexadecimal digits; write a backslash as \\`

// EscapeError says where a file has a [BadEscape]. It does not quote the line, which may hold a secret.
type EscapeError struct{ Line int }

func (e *EscapeError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, BadEscape) }

// Parse lists the entries in order. An error is an [*EscapeError].
func Parse(text string) ([]Entry, error) {
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	var entries []Entry
	for _, line := range logicalLines(text) {
		if line.text == "" || strings.ContainsAny(line.text[:1], "=:") {
			continue // Java gives this the empty key, which nothing can ask for
		}
		if rest, marked := strings.CutPrefix(line.text, "\uFEFF"); marked {
			line.text = `\uFEFF` + rest // the library drops a byte order mark, which Java takes for a part of the key
		}
		parsed, err := loader.LoadBytes([]byte(line.text + "\n"))
		if err != nil {
			return nil, &EscapeError{line.number}
		}
		for key, value := range parsed.Map() {
			entries = append(entries, Entry{key, value, line.number})
		}
	}
	return entries, nil
}

type logicalLine struct {
	text   string
	number int
}

// logicalLines joins continued lines, and drops comments and blank lines.
func logicalLines(text string) []logicalLine {
	var lines []logicalLine
	var pending strings.Builder
	first := 0
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)+"\n", "\n") {
		line = strings.TrimLeft(line, " \t\f")
		if pending.Len() == 0 {
			if line == "" || line[0] == '#' || line[0] == '!' {
				continue
			}
			first = i + 1
		}
		if backslashes := len(line) - len(strings.TrimRight(line, `\`)); backslashes%2 == 1 {
			pending.WriteString(line[:len(line)-1])
			continue
		}
		lines = append(lines, logicalLine{pending.String() + line, first})
		pending.Reset()
	}
	return lines
}
