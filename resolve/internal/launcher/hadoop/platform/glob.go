package platform

import (
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
)

// Expand does to the elements of HADOOP_CLASSPATH what the launcher does. Hadoop 2 hands them to the
// JVM as they are. Hadoop 3 leaves them unquoted, so the shell splits them at spaces, drops the
// empty ones and expands any pattern, such as lib/*.jar.
func (p *Platform) Expand(elements []string) []string {
	if !p.AtLeast(3, 0) {
		return elements
	}
	var expanded []string
	for _, word := range shellWords(strings.Join(elements, " ")) {
		switch matches := p.glob(word); {
		case jarscan.IsWildcard(word):
			// It stays for the jars, whose order hangs on the locale. The shell adds folders and zip files.
			expanded = append(append(expanded, word), slices.DeleteFunc(matches, func(match string) bool {
				return !strings.HasSuffix(match, ".zip") && !isFolder(p.request.Path(match))
			})...)
		case len(matches) > 0:
			expanded = append(expanded, matches...)
		default:
			expanded = append(expanded, word)
		}
	}
	return expanded
}

// glob lists what a shell pattern matches, spelt as the shell would: relative if the pattern is.
func (p *Platform) glob(pattern string) []string {
	if !strings.ContainsAny(pattern, "*?[") {
		return nil
	}
	found, _ := filepath.Glob(absolute(p.request, pattern)) // the shell leaves a bad pattern as it is
	var matches []string
	for _, match := range found {
		if relative, err := filepath.Rel(absolute(p.request, "."), match); err == nil && !filepath.IsAbs(pattern) {
			match = relative
		}
		if !strings.HasPrefix(filepath.Base(match), ".") {
			matches = append(matches, match)
		}
	}
	return matches
}
