// Package checkout finds the files of a repository that a finding's steps refer to.
//
// A class file records its source by name alone, and code hosts want a path from the repository's
// root. Call [Open], and then [Checkout.Locate]. A Checkout belongs to one goroutine.
package checkout

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"jarscan/resolve/finding"
)

// buildFiles say what goes into a jar and onto its class path.
var buildFiles = []string{"pom.xml", "build.gradle", "build.gradle.kts", "build.sbt", "build.xml"}

// Checkout is the working tree of a repository.
type Checkout struct {
	root string
	// dir is the folder from which relative paths start.
	dir     string
	files   fs.FS
	sources *sources
}

// Location is a line of a file. Path is slash-separated, and starts from the repository's root.
type Location struct {
	Path string
	Line int
}

// Open finds the git work tree that holds dir. If there is none, dir is the root.
func Open(dir string) (*Checkout, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	c := &Checkout{root: dir, dir: dir}
	for folder, below := dir, ""; folder != below; folder, below = filepath.Dir(folder), folder {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			c.root = folder
			break
		}
	}
	c.files = os.DirFS(c.root)
	c.sources = &sources{files: c.files}
	return c, nil
}

// Locate finds a step's own line: in the source of its class, or in a file of settings.
func (c *Checkout) Locate(step finding.Step) (at Location, found bool) {
	if step.Jar == "" {
		at.Path, found = c.file(step.File)
	} else {
		at.Path, found = c.sources.find(step, c.relative(step.Jar))
	}
	at.Line = 1
	if step.File != "" {
		at.Line = max(step.Line, 1)
	}
	return at, found
}

// Nearest stands in for a file that has no source here, such as a library's jar. It is the build
// file of the module that holds it, or else that of the working folder, or else the file itself.
func (c *Checkout) Nearest(name string) (at Location, found bool) {
	file, found := c.file(name)
	folder := c.relative(c.dir)
	if found {
		folder = path.Dir(file)
	}
	for below := ""; folder != below; folder, below = path.Dir(folder), folder {
		for _, build := range buildFiles {
			if c.has(path.Join(folder, build)) {
				return Location{path.Join(folder, build), 1}, true
			}
		}
	}
	return Location{file, 1}, found
}

// file gives the path of a regular file in the repository.
func (c *Checkout) file(name string) (string, bool) {
	name = c.relative(name)
	return name, c.has(name)
}

func (c *Checkout) has(name string) bool {
	info, err := fs.Stat(c.files, name)
	return err == nil && info.Mode().IsRegular()
}

// relative spells a local path, or the outer jar of a nested one, from the root. It is empty for
// one that lies elsewhere.
func (c *Checkout) relative(name string) string {
	name, _, _ = strings.Cut(name, "!/")
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.dir, name)
	}
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return ""
	}
	if name, err = filepath.Rel(c.root, name); err != nil || !filepath.IsLocal(name) {
		return ""
	}
	return filepath.ToSlash(name)
}
