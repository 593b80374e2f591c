package checkout

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/finding"
)

// maxHeader is how much of a source file is searched for its package.
const maxHeader = 64 << 10

var (
	sourceExtensions = []string{".java", ".scala", ".kt", ".groovy"}
	// outputFolders hold copies and generated sources, which a code host does not have.
	outputFolders = []string{"target", "build", "out", "node_modules"}
)

// sources indexes a repository's source files on first use. It goes by the package that a file
// declares, so any layout serves, and so does a Scala or Kotlin file outside its package's folder.
type sources struct {
	files fs.FS
	// byStem has the paths of the files with a name, less its extension.
	byStem   map[string][]string
	packages map[string]string
	clause   *regexp.Regexp
}

// find gives the source of a step in code. Jar is the path of the step's jar, if it is in the repository.
func (s *sources) find(step finding.Step, jar string) (string, bool) {
	if s.byStem == nil {
		s.index()
	}
	// Where is a method, or a class.
	owner, _ := cutLast(step.Where)
	for _, class := range []string{owner, step.Where} {
		pkg, simple := cutLast(class)
		outer, _, _ := strings.Cut(simple, "$")
		candidates := slices.DeleteFunc(slices.Clone(s.byStem[cmp.Or(stem(step.File), outer)]), func(file string) bool {
			return step.File != "" && path.Base(file) != step.File || s.packageOf(file) != pkg
		})
		if len(candidates) > 0 {
			return slices.MaxFunc(candidates, func(a, b string) int { return slices.Compare(likelihood(a, jar), likelihood(b, jar)) }), true
		}
	}
	return "", false
}

// likelihood ranks files that declare the same class: first by the folders that they share with
// the jar, then a module that the jar is named after, then code that is no test.
func likelihood(file, jar string) []int {
	folders := strings.Split(file, "/")
	jarFolders := strings.Split(jar, "/")
	var shared, named, shipped int
	for shared < min(len(folders), len(jarFolders)) && folders[shared] == jarFolders[shared] {
		shared++
	}
	if src := slices.Index(folders, "src"); src > 0 && strings.HasPrefix(path.Base(jar), folders[src-1]) {
		named = len(folders[src-1])
	}
	if !slices.Contains(folders, "test") {
		shipped = 1
	}
	return []int{shared, named, shipped}
}

func (s *sources) index() {
	s.byStem = map[string][]string{}
	s.packages = map[string]string{}
	s.clause = regexp.MustCompile("(?m)(?:^\ufeff?|\\*/|\r)[ \t]*package[ \t]+(?:object[ \t]+)?([\\pL\\pN_.`]+)")
	_ = fs.WalkDir(s.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, name == ".": // what cannot be read is not found
		case entry.IsDir() && isSkipped(name):
			return fs.SkipDir
		case entry.Type().IsRegular() && slices.Contains(sourceExtensions, path.Ext(name)):
			s.byStem[stem(entry.Name())] = append(s.byStem[stem(entry.Name())], name)
		}
		return nil
	})
}

// isSkipped spares a package that is named like an output folder.
func isSkipped(folder string) bool {
	name := path.Base(folder)
	return strings.HasPrefix(name, ".") || slices.Contains(outputFolders, name) && !strings.Contains("/"+folder, "/src/")
}

// packageOf joins a file's package clauses, of which Scala allows several, and a package object.
func (s *sources) packageOf(name string) string {
	if pkg, known := s.packages[name]; known {
		return pkg
	}
	var header []byte
	if file, err := s.files.Open(name); err == nil {
		header, _ = io.ReadAll(io.LimitReader(file, maxHeader))
		file.Close()
	}
	var parts []string
	for _, match := range s.clause.FindAllSubmatch(header, -1) {
		parts = append(parts, strings.ReplaceAll(string(match[1]), "`", ""))
	}
	s.packages[name] = strings.Join(parts, ".")
	return s.packages[name]
}

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// cutLast splits a dotted name before its last part.
func cutLast(name string) (qualifier, last string) {
	at := strings.LastIndexByte(name, '.')
	return name[:max(at, 0)], name[at+1:]
}
