package jarscan

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// ExpandWildcard expands a class-path entry as the java launcher does: "dir/*" and "*" stand for
// the folder's .jar and .JAR files, here sorted by name, and for nothing if it cannot be listed.
// Any other entry stands for itself.
func ExpandWildcard(entry string) []string {
	if !IsWildcard(entry) {
		return []string{entry}
	}
	folder := strings.TrimSuffix(entry, "*")
	files, _ := os.ReadDir(folder + ".")
	var jars []string
	for _, file := range files {
		name := file.Name()
		// The launcher leaves out a name that would split the class path.
		if ext := filepath.Ext(name); (ext == ".jar" || ext == ".JAR") && !strings.ContainsRune(name, os.PathListSeparator) {
			jars = append(jars, folder+name)
		}
	}
	return jars
}

// IsWildcard reports whether the java launcher expands a class-path entry.
func IsWildcard(entry string) bool {
	_, last := filepath.Split(entry)
	return last == "*"
}

// IsArchiveName reports whether a file is named like a jar, a war or an ear, in any letter case.
func IsArchiveName(name string) bool {
	ext := name[max(0, len(name)-len(".jar")):]
	return strings.EqualFold(ext, ".jar") || strings.EqualFold(ext, ".war") || strings.EqualFold(ext, ".ear")
}

// Discover lists the jars, wars and class folders at or under paths, each once, in the order of
// paths and then of names. A class folder is listed by the root of its packages. A path may be a
// wildcard; one that is a file is listed whatever its name.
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
				found, seen[clean] = append(found, entry), true
			}
		}
	}
	return found, errs
}

func discover(root string) (found []string, errs []error) {
	if IsWildcard(root) {
		return ExpandWildcard(root), nil
	}
	if info, err := os.Stat(root); err != nil {
		return nil, []error{inputError(root, err)}
	} else if !info.IsDir() {
		return []string{root}, nil
	}
	rooted := map[string]bool{} // folders whose classes' root is known
	var unrooted bool
	walk(root, func(name string, mode fs.FileMode, err error) {
		file := filepath.Join(root, name)
		switch {
		case IsArchiveName(name) && !mode.IsDir():
			found = append(found, file) // if it is a pipe or a dangling link, opening it says so
		case err != nil && mode.IsDir():
			errs = append(errs, inputError(file, err))
		case isClassFile(name) && mode.IsRegular() && !rooted[path.Dir(name)]:
			if classRoot, ok := classRootOf(file); ok {
				found, rooted[path.Dir(name)] = append(found, classRoot), true
			} else {
				unrooted = true
			}
		}
	})
	if unrooted && len(found) == 0 {
		found = append(found, root) // whoever reads its classes learns what is wrong with them
	}
	return found, errs
}

// classRootOf finds the folder from which a class file's path spells its name.
func classRootOf(file string) (root string, ok bool) {
	folder, base := filepath.Split(file)
	class, err := newSource(folder, newFolderTree(folder, nil)).parse(base, parseHeader)
	if err != nil {
		return "", false
	}
	absolute, err := filepath.Abs(file)
	if err != nil || !strings.HasSuffix(filepath.ToSlash(absolute), "/"+class.Name+classSuffix) {
		return "", false
	}
	return filepath.Join(folder, strings.Repeat("../", strings.Count(class.Name, "/")), "."), true
}
