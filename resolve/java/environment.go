package java

import "slices"

// An environment holds the options that a JVM takes from variables.
type environment struct {
	// first and last are read by the JVM itself, before and after the command's.
	first, last []string
	// launcher is put before the command's words, so it may hold the launcher's own options too.
	launcher []string
}

func readEnvironment(release int, getenv func(string) string) environment {
	e := environment{first: SplitOptions(getenv("JAVA_TOOL_OPTIONS")), last: SplitOptions(getenv("_JAVA_OPTIONS"))}
	if release >= firstModular {
		e.launcher = SplitOptions(getenv("JDK_JAVA_OPTIONS"))
	}
	return e
}

// WithEnvironment adds JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS to the options on a
// JVM's command line, in the order in which that release reads them.
func WithEnvironment(release int, getenv func(string) string, words []string) []string {
	e := readEnvironment(release, getenv)
	return slices.Concat(e.first, e.launcher, words, e.last)
}
