package jdkmodel

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// regex is a Java regular expression, run by Go's engine where the two agree. Each method
// reports whether its answer is Java's.
type regex struct {
	source      string
	part, whole func() *regexp.Regexp // nil if the expression has no equivalent
}

// newRegex compiles nothing: most of the patterns that a library makes are never used on known text.
func newRegex(source string) *regex {
	compile := func(before, after string) func() *regexp.Regexp {
		return sync.OnceValue(func() *regexp.Regexp {
			translated, ok := translateRegex(source)
			if compiled, err := regexp.Compile(before + translated + after); ok && err == nil {
				return compiled
			}
			return nil
		})
	}
	return &regex{source: source, part: compile("", ""), whole: compile(`\A(?:`, `)\z`)}
}

// canMatchLikeJava rules out the texts on which the engines differ: Java knows more ends of lines, lets $
// stand before the last one, and has other ideas of a word and of case outside ASCII.
func (r *regex) canMatchLikeJava(text string) bool {
	switch {
	case len(text) > maxText:
		return false
	case strings.ContainsAny(r.source, ".^$") && strings.ContainsAny(text, "\r\u0085\u2028\u2029"):
		return false
	case strings.HasSuffix(text, "\n") && (strings.Contains(r.source, "$") || strings.Contains(r.source, "(?")):
		return false
	default:
		return isASCII(text) || !r.testsBoundary() && !strings.Contains(r.source, "(?")
	}
}

func (r *regex) testsBoundary() bool { return strings.Contains(strings.ToLower(r.source), `\b`) }

// match is the offsets of a match and of its groups, in pairs. It is nil for none.
type match []int

func (r *regex) matchAll(text string) (found match, known bool) {
	if !r.canMatchLikeJava(text) || r.part() == nil || r.whole() == nil {
		return nil, false
	}
	return r.whole().FindStringSubmatchIndex(text), true
}

// find lists the first matches in a text, or all for a negative limit.
func (r *regex) find(text string, limit int) (found []match, known bool) {
	if !r.canMatchLikeJava(text) || r.part() == nil {
		return nil, false
	}
	for _, offsets := range r.part().FindAllStringSubmatchIndex(text, limit) {
		found = append(found, offsets)
	}
	// Right after a match, Java takes an empty one and Go does not.
	skips := limit != 1 && (r.testsBoundary() || r.part().MatchString("")) && slices.ContainsFunc(found, func(m match) bool { return m[1] > m[0] })
	return found, !skips
}

// split is Pattern.split.
func (r *regex) split(text string, limit int) (parts []string, known bool) {
	matches, known := r.find(text, -1)
	start := 0
	for _, m := range matches {
		if m[1] > 0 && (limit <= 0 || len(parts) < limit-1) {
			parts = append(parts, text[start:m[0]])
			start = m[1]
		}
	}
	parts = append(parts, text[start:])
	for limit == 0 && start > 0 && len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return parts, known
}

// replace is Matcher.replaceAll, or replaceFirst for a limit of 1.
func (r *regex) replace(text, replacement string, limit int) (result string, known bool) {
	matches, known := r.find(text, limit)
	template, ok := translateReplacement(replacement)
	var out []byte
	start := 0
	for _, m := range matches {
		if len(out)+len(template)*(m[1]-m[0]+1) > maxText*maxGroups {
			return "", false
		}
		out = r.part().ExpandString(append(out, text[start:m[0]]...), template, text, m)
		start = m[1]
	}
	return string(out) + text[start:], known && ok
}

// maxGroups is how many groups a replacement can name: one digit's worth.
const maxGroups = 10

// translateReplacement respells Java's $1 and backslashes for [regexp.Regexp.Expand].
func translateReplacement(java string) (template string, ok bool) {
	var out strings.Builder
	for i := 0; i < len(java); i++ {
		switch rest := java[i+1:]; {
		case java[i] == '$':
			if digits := len(rest) - len(strings.TrimLeft(rest, "0123456789")); digits != 1 {
				return "", false
			}
			out.WriteString("${" + rest[:1] + "}")
			i++
		case java[i] == '\\' && rest != "":
			out.WriteString(strings.ReplaceAll(rest[:1], "$", "$$"))
			i++
		default:
			out.WriteByte(java[i])
		}
	}
	return out.String(), true
}

// translateRegex respells an expression for Go. It refuses what Go would read differently, and
// leaves Go to refuse what it lacks, such as lookaround.
func translateRegex(java string) (translated string, ok bool) {
	var out strings.Builder
	for inClass := false; java != ""; {
		piece, rest := java[:1], java[1:]
		switch {
		case piece == `\`:
			if piece, rest, ok = translateEscape(rest, inClass); !ok {
				return "", false
			}
		case inClass && (piece == "[" || strings.HasPrefix(java, "&&")), strings.HasPrefix(java, "(?U"),
			!inClass && (strings.HasPrefix(java, "[]") || strings.HasPrefix(java, "[^]")):
			return "", false
		case piece == "[" || piece == "]":
			inClass = piece == "["
		}
		out.WriteString(piece)
		java = rest
	}
	return out.String(), true
}

// translateEscape respells what follows a backslash.
func translateEscape(java string, inClass bool) (escape, rest string, ok bool) {
	if java == "" {
		return "", "", false
	}
	posix := func(name string, negated bool) string {
		if negated {
			name = "^" + name
		}
		if inClass {
			return "[:" + name + ":]"
		}
		return "[[:" + name + ":]]"
	}
	switch letter, rest := java[0], java[1:]; letter {
	case 'Q':
		literal, rest, _ := strings.Cut(rest, `\E`)
		return regexp.QuoteMeta(literal), rest, !inClass
	case 's', 'S':
		return posix("space", letter == 'S'), rest, true
	case 'u':
		digits := rest[:min(4, len(rest))]
		char, err := strconv.ParseUint(digits, 16, 16)
		return `\x{` + digits + `}`, rest[len(digits):], err == nil && !unicode.Is(unicode.Cs, rune(char))
	case 'p', 'P':
		name, rest, _ := strings.Cut(strings.TrimPrefix(rest, "{"), "}")
		if unicode.Categories[name] != nil {
			return `\` + java[:1] + "{" + name + "}", rest, true
		}
		return posix(strings.ToLower(name), letter == 'P'), rest, true
	default:
		isSign := !unicode.IsLetter(rune(letter)) && !unicode.IsDigit(rune(letter))
		return `\` + java[:1], rest, isSign || strings.ContainsRune("dDwWbBAztnrfax", rune(letter))
	}
}
