package remote

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Mapping substitutes a local file or folder for a remote one. A folder replaces everything below
// the remote path, so a file that it lacks is absent. Of several mappings, the longest remote path wins.
type Mapping struct {
	// Remote is a URI. Without a host it fits any host, and without a scheme any file system.
	Remote string
	Local  string
}

// ParseMappings reads the values of --map, each REMOTE=LOCAL, and checks that LOCAL exists.
func ParseMappings(values []string) ([]Mapping, error) {
	var mappings []Mapping
	for _, value := range values {
		mapping, err := parseMapping(value)
		if err != nil {
			return nil, err
		}
		mappings = append(mappings, mapping)
	}
	return mappings, nil
}

func parseMapping(text string) (Mapping, error) {
	// Remote paths hold "=" more often than local ones do: /data/day=1.
	at := strings.LastIndex(text, "=")
	if at <= 0 || at == len(text)-1 {
		return Mapping{}, errors.New("--map takes REMOTE=LOCAL, such as hdfs:///apps/lib=lib")
	}
	m := Mapping{Remote: text[:at], Local: text[at+1:]}
	if _, err := os.Stat(m.Local); err != nil {
		return Mapping{}, fmt.Errorf("--map: %w", err)
	}
	return m, nil
}

// LocalPath returns where the file is on this machine, if it is local or mapped.
func (f File) LocalPath() (string, bool) {
	var local string
	shortest := -1
	for _, m := range f.files.options.Map {
		if rest, fits := f.below(parseAddress(m.Remote)); fits && (shortest < 0 || len(rest) < shortest) {
			local = filepath.Join(m.Local, filepath.FromSlash(rest))
			shortest = len(rest)
		}
	}
	if shortest < 0 && f.scheme == localScheme {
		return filepath.FromSlash(f.path), true
	}
	return local, shortest >= 0
}

// below returns the rest of the file's path, if the file is at or below a mapping's address.
func (f File) below(a address) (rest string, fits bool) {
	if !f.isOn(a) {
		return "", false
	}
	own := f.path
	if !path.IsAbs(a.path) {
		own = f.written
	}
	rest, fits = strings.CutPrefix(own, strings.TrimSuffix(a.path, "/"))
	return rest, fits && (rest == "" || rest[0] == '/')
}

func (f File) isOn(a address) bool {
	switch {
	case a.scheme == "":
		return !f.alwaysLocal
	case a.host == "":
		return a.scheme == f.scheme
	}
	// Azure keeps the container's name in the user part.
	return f.sameFileSystem(a) && (a.user == "" || a.user == f.user)
}
