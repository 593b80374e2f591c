package document

import (
	"strings"

	"github.com/magiconair/properties"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"jarscan/resolve/hadoop/conf"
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
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	var all []conf.Property
	// The library keeps no line numbers, so it is given one entry at a time.
	for _, entry := range logicalLines(text) {
		if strings.ContainsAny(entry.text[:1], "=:") {
			continue // Java gives this the empty key, which nothing can ask for
		}
		origin := conf.Origin{File: file, Line: entry.number}
		parsed, err := loader.LoadBytes([]byte(entry.text + "\n"))
		if err != nil {
			return nil, &SyntaxError{origin, `\u is not followed by four hexadecimal digits; write a backslash as \\`}
		}
		for key, value := range parsed.Map() {
			all = append(all, conf.Property{Key: key, Value: value, Origin: origin})
		}
	}
	return all, nil
}

func checkText(file, text string) error {
	if strings.Contains(text, "\x00") {
		return &SyntaxError{conf.Origin{File: file, Line: 1}, "it has NUL bytes, as UTF-16 does, and Oozie reads it as UTF-8"}
	}
	return nil
}

func plainLineEnds(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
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
	for i, line := range strings.Split(plainLineEnds(text)+"\n", "\n") {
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
