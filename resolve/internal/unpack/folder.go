// Package unpack shows an archive as the folder that YARN or Spark makes of it on a node, and writes no file.
package unpack

import (
	"hash/crc32"
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/link"
)

// A Folder is an unpacked archive, or a part of one.
type Folder struct {
	*jarscan.Source
	// Unlisted has the paths in it whose content is not known. That of the whole folder is ".".
	Unlisted []string
	// Reason says why not.
	Reason error
}

// Unknown is a folder of which nothing is known.
func Unknown(path string, reason error) Folder {
	return Folder{jarscan.NewSource(path, Files{}), []string{"."}, reason}
}

// Sub is the part under a path.
func (f Folder) Sub(path string) Folder {
	if path == "" || path == "." {
		return f
	}
	sub := Folder{Source: f.Source.Sub(path), Reason: f.Reason}
	for _, unlisted := range f.Unlisted {
		if link.IsWithin(path, unlisted) {
			return Unknown(sub.Path, f.Reason)
		} else if below, found := strings.CutPrefix(unlisted, path+"/"); found {
			sub.Unlisted = append(sub.Unlisted, below)
		}
	}
	return sub
}

// Hides reports whether an element of a class path may have classes that are not known.
func (f Folder) Hides(element string) bool {
	if folder, base := path.Split(element); base == "*" {
		return slices.ContainsFunc(f.Sub(path.Clean(folder)).Unlisted, func(name string) bool {
			return name == "." || path.Dir(name) == "." && jarscan.IsJarName(name)
		})
	}
	return len(f.Sub(path.Clean(element)).Unlisted) > 0
}

// Under is the entry of a working folder in which f has a name. It calls missed when
// a program asks for a file that is not known.
func (f Folder) Under(name string, origin link.Origin, missed func(error)) link.Entry {
	files := Files{Open: func(file string) ([]byte, error) {
		data, err := f.Read(strings.TrimPrefix(file, name+"/"))
		if err != nil {
			missed(err)
		}
		return data, err
	}}
	for _, file := range f.Files() {
		files.Names = append(files.Names, name+"/"+file)
	}
	entry := link.Entry{Source: jarscan.NewSource(f.Path, files), Origin: origin}
	if len(f.Unlisted) > 0 {
		entry.Unlisted = &link.Unlisted{Asked: func() { missed(f.Reason) }}
		for _, unlisted := range f.Unlisted {
			entry.Unlisted.Paths = append(entry.Unlisted.Paths, path.Join(name, unlisted))
		}
	}
	return entry
}

// Files is a [jarscan.Store] of files that are read on demand.
type Files struct {
	Names []string
	Open  func(name string) ([]byte, error)
}

// Len implements [jarscan.Store].
func (f Files) Len() int { return len(f.Names) }

// Name implements [jarscan.Store].
func (f Files) Name(i int) string { return f.Names[i] }

// Read implements [jarscan.Store].
func (f Files) Read(i int) ([]byte, error) { return f.Open(f.Names[i]) }

// Checksum implements [jarscan.Store].
func (f Files) Checksum(i int) uint32 {
	data, _ := f.Read(i) // whoever wants the content gets the error
	return crc32.ChecksumIEEE(data)
}
