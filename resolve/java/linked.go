package java

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve"
	"jarscan/resolve/link"
)

const (
	jarIndex = "META-INF/INDEX.LIST"
	// lastIndexed is the last release in which a jar's index replaces its Class-Path.
	lastIndexed = 17
)

// A linkedPath is a URL by which one jar brings another onto the class path.
type linkedPath struct{ url, base, why string }

func (c *ClassPath) linkedPaths(jar *jarscan.Source) ([]linkedPath, error) {
	if jar.IsFolder() {
		return nil, nil
	}
	manifest, err := jar.Manifest()
	if err != nil {
		return nil, err
	}
	urls, why := strings.Fields(manifest.Get("Class-Path")), "in the Class-Path of "+jar.Path
	if len(urls) > 0 && c.Release <= lastIndexed && jar.Has(jarIndex) {
		index, err := jar.Read(jarIndex)
		if err != nil {
			return nil, err
		}
		urls, why = indexedJars(string(index)), "in the index of "+jar.Path
	}
	if len(urls) == 0 {
		return nil, nil
	}
	linked, base := make([]linkedPath, len(urls)), realFolder(jar.Path)
	for i, address := range urls {
		linked[i] = linkedPath{address, base, why}
	}
	return linked, nil
}

func indexedJars(index string) []string {
	var jars []string
	for line := range strings.Lines(index) {
		if line = strings.TrimSpace(line); strings.HasSuffix(line, ".jar") {
			jars = append(jars, line)
		}
	}
	return jars
}

// realFolder follows links, since the launcher makes each class-path element canonical.
func realFolder(jar string) string {
	if target, err := filepath.EvalSymlinks(jar); err == nil {
		jar = target
	}
	return filepath.Dir(jar)
}

func (c *ClassPath) addLinked(l linkedPath, ifAbsent resolve.Severity) {
	file, isFolder, isLocal := l.resolve()
	if !isLocal {
		c.absent(l.url, l.why, "is not a local file", ifAbsent)
		return
	}
	switch source := c.open(file, l.why, ifAbsent); {
	case source == nil:
	case source.IsFolder() && !isFolder:
		c.absent(file, l.why, "is a folder, which needs a final slash there", ifAbsent)
	case source.IsFolder() == isFolder:
		c.AddEntry(link.Entry{Source: source, Why: l.why})
	}
}

// resolve reads the URL against the folder of the jar that holds it.
func (l linkedPath) resolve() (file string, isFolder, isLocal bool) {
	address, _, _ := strings.Cut(l.url, "#")
	if scheme, rest, found := strings.Cut(address, ":"); found && !strings.Contains(scheme, "/") {
		if !strings.EqualFold(scheme, "file") {
			return "", false, false
		}
		address = strings.TrimPrefix(rest, "//localhost")
	}
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	isFolder = strings.HasSuffix(address, "/") || path.Base(address) == "." || path.Base(address) == ".."
	if path.IsAbs(address) {
		return filepath.Clean(address), isFolder, true
	}
	return filepath.Join(l.base, address), isFolder, true
}
