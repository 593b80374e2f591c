package distcache

import (
	"path"
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/unpack"
)

// JarsInTar opens the jars of an archive that some class-path patterns match.
func JarsInTar(archive Item, patterns []string) (entries []platform.Entry, err error) {
	tar := unpack.OpenTar(archive.File)
	if slices.ContainsFunc(patterns, tar.Hides) {
		return nil, tar.Reason
	}
	matches := func(name string) bool {
		return jarscan.IsJarName(name) && (slices.Contains(patterns, name) || slices.Contains(patterns, path.Join(path.Dir(name), "*")))
	}
	if err := tar.Load(matches); err != nil {
		return nil, err
	}
	for _, name := range tar.Files() {
		if matches(name) {
			entry := platform.Entry{Path: tar.PathOf(name), Why: "the framework archive"}
			entry.Source, entry.Err = tar.Nested(name)
			entries = append(entries, entry)
		}
	}
	return entries, nil
}
