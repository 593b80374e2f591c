package launch

import (
	"regexp"
	"slices"
	"strings"
)

// LinkingOptions matches those of a JVM's options that change linking, and the sizes and switches
// that decide whether it starts. A snapshot keeps no others.
func LinkingOptions() *regexp.Regexp {
	return regexp.MustCompile(`\B(?:--(?:add-exports|add-opens|add-modules|illegal-access)[=\s]+[\w./=,-]+` +
		`|(?:--enable-preview|-noverify|-Xverify:none|-ea|-enableassertions` +
		`|-X(?:m[xsn]|ss)\d+[a-zA-Z]{0,2}|-XX:[+-]\w+|-XX:\w+=\d+[kmgKMG]?)(?:\s|$))`)
}

// StorableOptions picks the JVM options that a check reads: those that change linking, and sizes
// and switches. Any other may hold a secret.
func StorableOptions(options string) string {
	linking := LinkingOptions()
	tuning := regexp.MustCompile(`^(?:-XX:[+-]\w+|(?:-Xm[nsx]|-Xss|-XX:\w+=)[\d.]+(?i:[kmgt]?b?))$`)
	var kept []string
	words := SplitOptions(options)
	for i, word := range words {
		if TakesValue(word) && i+1 < len(words) && !strings.HasPrefix(words[i+1], "-") {
			word += "=" + words[i+1]
		}
		if tuning.MatchString(word) || word != "" && linking.FindString(word) == word {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " ")
}

// TakesValue reports whether the word after a JVM option is its value.
func TakesValue(option string) bool {
	return strings.HasPrefix(option, "--") && !strings.Contains(option, "=") || slices.Contains([]string{"-cp", "-classpath", "-p"}, option)
}
