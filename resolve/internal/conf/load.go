package conf

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
)

// Limits on one resource with all that it includes. The largest real one is about 200 KiB.
const (
	maxBytes    = 16 << 20
	maxDepth    = 64
	maxIncludes = 256
	maxDoctype  = 64 << 10
)

// loader gathers the properties of a resource and of those that it includes.
type loader struct {
	properties             []Property
	bytes, depth, includes int
	// noIncludes is set for a resource that is not a local file, such as one in a jar.
	noIncludes bool
	// classPath has the folders in which an include is looked for first.
	classPath []string
}

// ParseFile reads an XML resource, and the local files that it includes. Errors name the file, and
// never quote a value; Hadoop would fail too if the error wraps [ErrMalformed].
// An include is looked for in the folders of classPath, and then beside the file.
func ParseFile(path string, classPath ...string) ([]Property, error) {
	l := loader{classPath: classPath}
	if err := l.parseFile(path); err != nil {
		return nil, err
	}
	return l.properties, nil
}

// Parse is [ParseFile] for a resource from a jar or a remote file system. It follows no include.
func Parse(name string, data []byte) ([]Property, error) {
	l := loader{noIncludes: true}
	if err := l.countBytes(name, int64(len(data))); err != nil {
		return nil, err
	}
	if err := l.parse(name, data); err != nil {
		return nil, err
	}
	return l.properties, nil
}

// countBytes adds to the size that has been read, and fails past maxBytes.
func (l *loader) countBytes(name string, size int64) error {
	if size > int64(maxBytes-l.bytes) {
		return fmt.Errorf("%s: the configuration is over the limit of %d MiB", name, maxBytes>>20)
	}
	l.bytes += int(size)
	return nil
}

func (l *loader) parseFile(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	if err := l.countBytes(path, info.Size()); err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return l.parse(path, data)
}

// include expands an xi:include in place or, if its file is absent, its xi:fallback.
func (r *resource) include(start xml.StartElement) error {
	path, err := r.includedPath(start)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		if err := r.parseFile(path); err != nil {
			return err
		}
		return r.skip(start)
	}
	missing := r.malformed("it includes " + path + ", which does not exist")
	_, err = r.content(func(child xml.StartElement) error {
		if child.Name.Local != "fallback" {
			return r.skip(child)
		}
		missing = nil
		return r.element(child)
	})
	if err != nil {
		return err
	}
	return missing
}

func (r *resource) includedPath(start xml.StartElement) (string, error) {
	at := slices.IndexFunc(start.Attr, func(a xml.Attr) bool { return a.Name.Local == "href" })
	if at < 0 {
		return "", r.malformed("an include has no href")
	}
	if r.includes++; r.includes > maxIncludes {
		return "", fmt.Errorf("%s:%d: there are over %d includes", r.name, r.line(), maxIncludes)
	}
	path := start.Attr[at].Value
	local := !r.noIncludes
	if uri, err := url.Parse(path); err == nil && len(uri.Scheme) > 1 { // one letter is a Windows drive
		path = uri.Path
		local = local && uri.Scheme == "file" && uri.Host == ""
	}
	if !local {
		return "", fmt.Errorf("%s:%d: jarscan follows an include only from a local file to a local file", r.name, r.line())
	}
	if filepath.IsAbs(path) {
		return path, nil
	}
	for _, folder := range r.classPath {
		if _, err := os.Stat(filepath.Join(folder, path)); err == nil && filepath.IsLocal(path) {
			return filepath.Join(folder, path), nil
		}
	}
	return filepath.Join(filepath.Dir(r.name), path), nil
}
