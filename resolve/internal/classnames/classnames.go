// Package classnames finds the names of classes in text: in a string constant, or in a file of
// settings of any format. It goes by their shape alone, so a name may be that of no class.
package classnames

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/smallfile"
)

// IsName reports whether a text looks like the binary name of a class in a package.
func IsName(text string) bool {
	simple := text[strings.LastIndexByte(text, '.')+1:]
	return len(simple) < len(text) && simple != "" && simple[0] >= 'A' && simple[0] <= 'Z' && !strings.ContainsAny(text, " /[")
}

var settingsExtensions = []string{".xml", ".yaml", ".yml", ".conf", ".json", ".properties"}

// IsSettings reports whether a file's name is one of those in which programs name classes.
func IsSettings(file string) bool { return slices.Contains(settingsExtensions, path.Ext(file)) }

// MayBeListedIn reports whether a text may be the path of a resource that names classes.
func MayBeListedIn(text string) bool {
	return !strings.Contains(text, " ") && (IsSettings(text) || strings.HasPrefix(text, "META-INF/"))
}

// Mention is a class's name in a file.
type Mention struct {
	// Name is a binary name.
	Name string
	Line int
	// IsLabelled says that the word "class" or "driver" stands before it on its line, as in class="a.B".
	IsLabelled bool
	// IsMade says that it is the value of a key named just "class", by which files ask for an instance.
	IsMade bool
}

// maxFile is the largest file that is searched. A larger one holds data.
const maxFile = 1 << 20

var (
	name     = regexp.MustCompile(`\b(?:[a-z][a-z0-9_]*\.)+[A-Z][\w$]*`)
	label    = regexp.MustCompile(`(?i)class|driver`)
	classKey = regexp.MustCompile(`(^|[^\w-])class["']?\s*[=:>]\s*["']?$`)
	comment  = regexp.MustCompile(`(?s:<!--.*?-->)|(?m:^\s*(?:#|//).*)`)
)

// In lists the names in a file of a jar, but for those in comments. A file that cannot be read has none.
func In(source *jarscan.Source, file string) []Mention {
	data, err := source.Read(file)
	if err != nil || len(data) > maxFile {
		return nil
	}
	return Find(data)
}

// InFile is [In] for a file on disk.
func InFile(path string) []Mention {
	data, _ := smallfile.ReadUpTo(path, maxFile)
	return Find(data)
}

// Find is [In] for a file's content.
func Find(data []byte) (mentions []Mention) {
	data = comment.ReplaceAllFunc(data, func(text []byte) []byte { return bytes.Repeat([]byte("\n"), bytes.Count(text, []byte("\n"))) })
	number := 0
	for line := range bytes.Lines(data) {
		number++
		start := 0
		for _, at := range name.FindAllIndex(line, -1) {
			before := line[start:at[0]]
			mentions = append(mentions, Mention{string(line[at[0]:at[1]]), number, label.Match(before), classKey.Match(before)})
			start = at[1]
		}
	}
	return mentions
}
