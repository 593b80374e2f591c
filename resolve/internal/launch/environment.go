package launch

import (
	"slices"
	"strings"
)

// Environment holds the options that a JVM takes from variables.
type Environment struct {
	// First and Last are read by the JVM itself, before and after the command's.
	First, Last []string
	// Launcher is put before the command's words, so it may hold the launcher's own options too.
	Launcher []string
}

// ReadEnvironment reads the variables that a release heeds.
func ReadEnvironment(release int, getenv func(string) string) Environment {
	e := Environment{First: readByJVM("JAVA_TOOL_OPTIONS", getenv), Last: readByJVM("_JAVA_OPTIONS", getenv)}
	if release >= FirstModular {
		e.Launcher = SplitOptions(getenv("JDK_JAVA_OPTIONS"))
	}
	return e
}

var launcherOnly = []string{"-server", "-client", "-d64", "-showversion", "-noverify", "-verify", "-noclassgc"}

// readByJVM splits a variable that the launcher never sees. A word that only the launcher knows is
// given with its place, which makes it an unknown option to [ReadOptions], as it is to the JVM.
func readByJVM(variable string, getenv func(string) string) []string {
	var options []string
	for words := SplitOptions(getenv(variable)); len(words) > 0; words = words[1:] {
		switch word := words[0]; {
		case TakesModuleValue(word) || SetsClassPath(word):
			options = append(options, word+" and a separate value in "+variable)
			words = words[min(1, len(words)-1):]
		case slices.Contains(launcherOnly, word):
			options = append(options, word+" in "+variable)
		default:
			options = append(options, word)
		}
	}
	return options
}

// WithEnvironment adds JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS to the options on a
// JVM's command line, in the order in which that release reads them.
func WithEnvironment(release int, getenv func(string) string, words []string) []string {
	e := ReadEnvironment(release, getenv)
	return slices.Concat(e.First, e.Launcher, words, e.Last)
}

const blanks = " \t\f\r\n"

// SplitOptions splits JVM options that are held in one string, such as JAVA_TOOL_OPTIONS: at
// blanks, except within single or double quotes.
func SplitOptions(text string) []string {
	var words []string
	for text = strings.TrimLeft(text, blanks); text != ""; text = strings.TrimLeft(text, blanks) {
		var word strings.Builder
		for text != "" && !strings.Contains(blanks, text[:1]) {
			part, rest := text[:1], text[1:]
			if part == `"` || part == "'" {
				part, rest, _ = strings.Cut(rest, part)
			}
			word.WriteString(part)
			text = rest
		}
		words = append(words, word.String())
	}
	return words
}
