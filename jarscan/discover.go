package jarscan

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// IsArchiveName reports whether a file is named like a jar, a war or an ear, in any letter case.
func IsArchiveName(name string) bool {
	ext := name[max(0, len(name)-len(".jar")):]
	return strings.EqualFold(ext, ".jar") || strings.EqualFold(ext, ".war") || strings.EqualFold(ext, ".ear")
}

// Discover lists the jars, wars and class folders at or under paths, each once, in the order of
// paths and then of names. A class folder is listed by the root of its packages, even if the path
// is a package or a class file in it. A path may be a wildcard; any other file is listed as it is.
//
// Each error is an [*InputError]: a path is missing, cannot be listed, or is an empty folder.
func Discover(paths []string) (found []string, errs []error) {
	seen := map[string]bool{}
	for _, root := range paths {
		under, failures := discover(root)
		if len(under)+len(failures) == 0 {
			failures = []error{inputError(root, ErrEmpty)}
		}
		errs = append(errs, failures...)
		for _, entry := range under {
			if clean := filepath.Clean(entry); !seen[clean] {
				found = append(found, entry)
				seen[clean] = true
			}
		}
	}
	return found, errs
}

func discover(root string) (found []string, errs []error) {
	if IsWildcard(root) {
		return ExpandWildcard(root), nil
	}
	info, err := os.Stat(root)
	if err != nil {
		return nil, []error{inputError(root, err)}
	}
	if info.IsDir() {
		return discoverUnder(root)
	}
	if isClassFile(root) {
		if classRoot, ok := classRootOf(root); ok {
			return []string{classRoot}, nil
		}
	}
	return []string{root}, nil
}

func discoverUnder(root string) (found []string, errs []error) {
	rooted := map[string]bool{} // folders whose classes' root is known
	classRoots := map[string]bool{}
	var strays []string
	walk(root, func(name string, mode fs.FileMode, err error) {
		file := filepath.Join(root, name)
		switch {
		case IsArchiveName(name) && !mode.IsDir():
			found = append(found, file) // if it is a pipe or a dangling link, opening it says so
		case err != nil && mode.IsDir():
			errs = append(errs, inputError(file, err))
		case isClassFile(name) && mode.IsRegular() && !rooted[path.Dir(name)]:
			if classRoot, ok := classRootOf(file); ok {
				found = append(found, classRoot)
				rooted[path.Dir(name)] = true
				classRoots[absolute(classRoot)] = true
			} else {
				strays = append(strays, absolute(file))
			}
		}
	})
	if slices.ContainsFunc(strays, func(stray string) bool { return !isUnder(classRoots, stray) }) {
		found = append(found, root) // whoever reads the class learns what is wrong with it
	}
	return found, errs
}

// absolute leaves a path as it is if the working folder is gone.
func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

func isUnder(folders map[string]bool, file string) bool {
	for parent := filepath.Dir(file); parent != file; file, parent = parent, filepath.Dir(parent) {
		if folders[parent] {
			return true
		}
	}
	return false
}

// below is the slash-separated path from a folder down to something inside it, or "." for the
// folder itself. It is empty for anything else.
func below(folder, inside string) string {
	rest, err := filepath.Rel(absolute(folder), absolute(inside))
	if err != nil || !filepath.IsLocal(rest) {
		return ""
	}
	return filepath.ToSlash(rest)
}

// classRootOf finds the folder from which a class file's path spells its name.
func classRootOf(file string) (root string, ok bool) {
	folder := filepath.Dir(file)
	base := filepath.Base(file)
	class, err := newSource(folder, newFolderTree(folder, nil)).parse(base, parseHeader)
	if err != nil {
		return "", false
	}
	if !strings.HasSuffix(filepath.ToSlash(absolute(file)), "/"+class.Name+classSuffix) {
		return "", false
	}
	return filepath.Join(folder, strings.Repeat("../", strings.Count(class.Name, "/")), "."), true
}
