package java

import (
	"errors"
	"strings"

	"jarscan/resolve/internal/smallfile"
)

// maxArgumentFile is far above the longest class path that a JVM could open.
const maxArgumentFile = 16 << 20

const byteOrderMark = "\ufeff"

var errEncoding = errors.New("it starts with a byte order mark, which the launcher takes as part of the first word: save it as UTF-8 without one")

func readArgumentFile(path string) ([]string, error) {
	// Opening a pipe could wait for ever, and reading it would take the words from the real launch.
	data, err := smallfile.ReadUpTo(path, maxArgumentFile)
	if err != nil {
		return nil, err
	}
	text := string(data)
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return nil, errEncoding
	}
	return splitArgumentFile(text), nil
}

const blanks = " \t\f\r\n"

// splitArgumentFile splits the text of an @file into words, as the launcher does.
func splitArgumentFile(text string) []string {
	var words []string
	var word []byte
	started := false
	for text != "" {
		plain := strings.IndexAny(text, blanks+`#"'`)
		if plain < 0 {
			return append(words, string(word)+text)
		}
		before, special, rest := text[:plain], text[plain], text[plain+1:]
		switch special {
		case '#':
			// The launcher loses what precedes a comment in its word, back to the last quote.
			rest = afterLine(rest)
			started = len(word) > 0
		case '"', '\'':
			word, rest = appendQuoted(append(word, before...), rest, special)
			started = true
		default:
			if started || before != "" {
				words = append(words, string(word)+before)
			}
			word = word[:0]
			started = false
		}
		text = rest
	}
	if len(word) > 0 {
		words = append(words, string(word))
	}
	return words
}

func afterLine(text string) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[end+1:]
	}
	return ""
}

// appendQuoted reads up to the closing quote or the end of the line, and returns the rest.
func appendQuoted(word []byte, text string, quote byte) ([]byte, string) {
	for text != "" && text[0] != '\n' && text[0] != '\r' {
		c := text[0]
		text = text[1:]
		if c == quote {
			break
		}
		switch {
		case c != '\\':
			word = append(word, c)
		case text == "" || text[0] == '\n' || text[0] == '\r':
			text = strings.TrimLeft(text, blanks)
		default:
			word = append(word, unescape(text[0]))
			text = text[1:]
		}
	}
	return word, text
}

func unescape(c byte) byte {
	if i := strings.IndexByte("nrtf", c); i >= 0 {
		return "\n\r\t\f"[i]
	}
	return c
}
