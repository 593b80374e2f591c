package launch

import "slices"

// An environment holds the options that a JVM takes from variables.
type environment struct {
	// first and last are read by the JVM itself, before and after the command's.
	first, last []string
	// launcher is put before the command's words, so it may hold the launcher's own options too.
	launcher []string
}

func readEnvironment(release int, getenv func(string) string) environment {
	e := environment{first: readByJVM("JAVA_TOOL_OPTIONS", getenv), last: readByJVM("_JAVA_OPTIONS", getenv)}
	if release >= firstModular {
		e.launcher = SplitOptions(getenv("JDK_JAVA_OPTIONS"))
	}
	return e
}

// readByJVM splits a variable that the launcher never sees. A word that only the launcher knows is
// given with its place, which makes it an unknown option to [ReadOptions], as it is to the JVM.
func readByJVM(variable string, getenv func(string) string) []string {
	var options []string
	for words := SplitOptions(getenv(variable)); len(words) > 0; words = words[1:] {
		switch word := words[0]; {
		case takesModuleValue(word) || setsClassPath(word):
			options = append(options, word+" and a separate value in "+variable)
			words = words[min(1, len(words)-1):]
		case isForLauncher(word):
			options = append(options, word+" in "+variable)
		default:
			options = append(options, word)
		}
	}
	return options
}

func isForLauncher(word string) bool {
	return slices.Contains([]string{"-server", "-client", "-d64", "-showversion", "-noverify", "-verify", "-noclassgc"}, word)
}

// WithEnvironment adds JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS to the options on a
// JVM's command line, in the order in which that release reads them.
func WithEnvironment(release int, getenv func(string) string, words []string) []string {
	e := readEnvironment(release, getenv)
	return slices.Concat(e.first, e.launcher, words, e.last)
}
