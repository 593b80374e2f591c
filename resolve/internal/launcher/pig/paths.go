package pig

import (
	"cmp"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/launcher/script"
	"jarscan/resolve/internal/piglatin"
)

const textStorage = "org.apache.pig.builtin.PigStorage"

// filesOf gives the class of a loader or a storer, and those of its paths that need a connector. A function that is
// not known to work on files has none: its text may name a table, as hbase://users does.
func (s *session) filesOf(path piglatin.Path) (class string, files []string) {
	key := map[piglatin.Role]string{piglatin.Loader: "pig.default.load.func", piglatin.Storer: "pig.default.store.func"}[path.Function.Role]
	class = s.resolve(cmp.Or(s.defined[path.Function.Name].Name, path.Function.Name, s.Settings.Trimmed(key), textStorage))
	for name := range strings.SplitSeq(path.Text, ",") {
		if name = strings.TrimSpace(name); script.NeedsConnector(name) && (s.onFiles[class] || isBuiltin(classfile.InternalName(class))) {
			files = append(files, name)
		}
	}
	return class, files
}

// findSchemas does as PigStorage, which looks for a schema beside its input even if no job will read that.
func (s *session) findSchemas(r *relation) {
	for _, path := range r.paths {
		if class, files := s.filesOf(path); class == textStorage && path.Function.Role == piglatin.Loader {
			for _, name := range files {
				s.OpenPath(name)
			}
		}
	}
}

// openPaths does as a job that reads or writes a relation's files.
func (s *session) openPaths(r *relation) {
	for _, path := range r.paths {
		_, files := s.filesOf(path)
		for _, name := range files {
			s.OpenPath(name)
			s.InTasks("opens a path", func(in *script.Session) { in.OpenPath(name) })
		}
	}
}
