package launch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// ClassPath builds the entries of one loader, as URLClassLoader finds them: each jar once,
// followed by what its manifest names. Set Request and Release, add to it, then take Entries and
// report Drafts. The zero value serves for the methods that follow no manifest and open no path.
type ClassPath struct {
	Request *request.Request
	Release int
	// Platform marks what is added from now on as the cluster's.
	Platform bool
	// Without lists jars, by [jarscan.Source.Path], to treat as removed from the disk.
	Without []string
	// AsWritten is for elements that a script, such as Hadoop 3's, drops unless they exist as they are spelt.
	AsWritten bool
	// NoFramework says that nothing searches the whole path, as Hadoop and Spark do for their services.
	NoFramework bool

	Entries []link.Entry
	// Drafts are about elements that are absent or cannot be read. They name no process.
	Drafts []engine.Draft

	seen map[string]bool
	// cut is set by a URL that no search gets past.
	cut bool
}

// unreported is the certainty of an absence that is not worth a note.
const unreported engine.Certainty = 0

// SplitPath splits a class path into its elements. An empty element is the working folder.
func SplitPath(path string) []string {
	// Splitting would leave a URI's password as an element of its own.
	return strings.Split(request.Redact(path), string(filepath.ListSeparator))
}

// Add appends local jars, class folders and wildcards.
func (c *ClassPath) Add(elements []string, origin link.Origin) {
	type file struct{ path, wildcard string }
	var files []file
	for _, element := range elements {
		if path := c.Request.Path(element); jarscan.IsWildcard(path) {
			for _, jar := range c.expand(path, origin) {
				files = append(files, file{jar, path})
			}
		} else if c.AsWritten {
			files = append(files, file{path: path})
		} else {
			files = append(files, file{path: Canonical(path)})
		}
	}
	// Opening and reading manifests is the slow part, and both keep their results.
	parallel.For(len(files), func(i int) {
		if source, err := c.Request.Opener.Open(files[i].path); err == nil {
			_, _ = source.ManifestOn(c.Release)
		}
	})
	for _, f := range files {
		if source := c.open(f.path, origin, engine.Possible); source != nil {
			c.add(link.Entry{Source: source, Origin: origin, Wildcard: f.wildcard}, realFolder)
		}
	}
}

func (c *ClassPath) expand(wildcard string, origin link.Origin) []string {
	jars := jarscan.ExpandWildcard(wildcard)
	if len(jars) > 0 {
		return jars
	}
	if _, err := os.ReadDir(filepath.Dir(wildcard)); errors.Is(err, fs.ErrPermission) {
		c.Drafts = append(c.Drafts, Unreadable(wildcard, origin, err))
	} else {
		c.Skip(wildcard, origin, "matches no jar", engine.Possible)
	}
	return nil
}

// AddFile appends one local jar or class folder, with no wildcard and no manifest Class-Path.
func (c *ClassPath) AddFile(element string, origin link.Origin) {
	if source := c.open(c.Request.Path(element), origin, engine.Possible); source != nil {
		c.AddSource(source, origin)
	}
}

// AddSource appends a source that is open already, and does not follow its manifest.
func (c *ClassPath) AddSource(source *jarscan.Source, origin link.Origin) {
	c.Entries = append(c.Entries, link.Entry{Source: source, Origin: origin, Platform: c.Platform})
}

// AddNested appends the archives that lie directly in a folder of a jar, such as "lib/", and whose
// names takes accepts. They have no defined order.
func (c *ClassPath) AddNested(jar *jarscan.Source, folder string, origin link.Origin, takes func(name string) bool) {
	for _, file := range jar.Files() {
		if name, inside := strings.CutPrefix(file, folder); !inside || name == "" || strings.Contains(name, "/") || !takes(name) {
			continue
		}
		if nested, err := jar.Nested(file); err == nil {
			c.Entries = append(c.Entries, link.Entry{Source: nested, Origin: origin, Wildcard: jar.PathOf(folder + "*")})
		} else if jarscan.IsJarName(file) {
			c.Drafts = append(c.Drafts, Unreadable(jar.PathOf(file), origin, err))
		}
	}
}

// Append adds the entries and the drafts of another class path.
func (c *ClassPath) Append(other ClassPath) {
	c.Entries = append(c.Entries, other.Entries...)
	c.Drafts = append(c.Drafts, other.Drafts...)
}

// DropRepeats keeps only the first entry of each source.
func (c *ClassPath) DropRepeats() {
	seen := map[*jarscan.Source]bool{}
	c.Entries = slices.DeleteFunc(c.Entries, func(e link.Entry) bool {
		repeated := seen[e.Source]
		seen[e.Source] = true
		return repeated
	})
}

// AddOpened is [ClassPath.Add] for a local source that is open already.
func (c *ClassPath) AddOpened(entry link.Entry) { c.add(entry, realFolder) }

// AddEntry is like [ClassPath.AddOpened], but keeps a jar whose Class-Path the JVM cannot parse.
// That suits a jar that is also unpacked onto the class path.
func (c *ClassPath) AddEntry(entry link.Entry) {
	if linked, ok := c.readLinks(entry, realFolder); ok {
		c.push(entry, linked)
	}
}

// add does as URLClassPath, which drops a jar that names a malformed URL.
func (c *ClassPath) add(entry link.Entry, base baseFolder) {
	linked, ok := c.readLinks(entry, base)
	if at := slices.IndexFunc(linked, linkedPath.isMalformed); at >= 0 {
		c.Skip(entry.Source.Path, entry.Origin, "its Class-Path has a "+linked[at].scheme()+": URL that Java cannot parse", engine.Possible)
	} else if ok {
		c.push(entry, linked)
	}
}

// readLinks lists what an entry's manifest names. It fails if that cannot be read, or has been.
func (c *ClassPath) readLinks(entry link.Entry, base baseFolder) (linked []linkedPath, ok bool) {
	if c.cut || !c.visit(filepath.Clean(entry.Source.Path)) {
		return nil, false
	}
	linked, err := c.linkedPaths(entry.Source, base)
	if err != nil {
		draft := Unreadable(entry.Source.Path, entry.Origin, err)
		draft.Incomplete = !isDamaged(err) // a bad manifest makes the JVM skip the jar
		c.Drafts = append(c.Drafts, draft)
	}
	return linked, err == nil
}

// visit reports whether a key is new.
func (c *ClassPath) visit(key string) bool {
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	isNew := !c.seen[key]
	c.seen[key] = true
	return isNew
}

func (c *ClassPath) push(entry link.Entry, linked []linkedPath) {
	// Libraries often name jars that nobody ships. The first jar is the user's, who meant it.
	ifAbsent := unreported
	if len(c.Entries) == 0 {
		ifAbsent = engine.Noteworthy
	}
	entry.Platform = entry.Platform || c.Platform
	c.Entries = append(c.Entries, entry)
	for _, l := range linked {
		c.addLinked(l, ifAbsent)
	}
}

// open returns nil, and says why, for an element that gives the JVM nothing.
func (c *ClassPath) open(path string, origin link.Origin, ifAbsent engine.Certainty) *jarscan.Source {
	if slices.Contains(c.Without, path) {
		return nil
	}
	source, err := c.Request.Opener.Open(path)
	switch {
	case err == nil:
		return source
	case isAbsent(err) && strings.Contains(path, "*"):
		c.Skip(path, origin, "matches nothing: the only wildcard is a lone *, as in lib/*", ifAbsent)
	case isAbsent(err):
		c.Skip(path, origin, "does not exist", ifAbsent)
	case errors.Is(err, jarscan.ErrNotJar) && !jarscan.IsArchiveName(path):
		c.Skip(path, origin, "is neither a jar nor a folder", ifAbsent)
	default:
		c.Drafts = append(c.Drafts, Unreadable(path, origin, err))
	}
	return nil
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG)
}

// Skip reports an element that gives the JVM nothing. Problem completes "PATH is WHY, but ...".
func (c *ClassPath) Skip(path string, origin link.Origin, problem string, certainty engine.Certainty) {
	// An installation lists folders that it may not have.
	if c.Platform || certainty == unreported {
		return
	}
	c.Drafts = append(c.Drafts, engine.Draft{
		Rule: AbsentEntry, Certainty: certainty, Subject: path,
		Statement: path + " is " + origin.Why + ", but " + problem,
		Detail:    "the JVM skips such an element without a word",
		Fixes:     []finding.Fix{{Action: "correct the path, or take it out"}},
	})
}
