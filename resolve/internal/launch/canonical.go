package launch

import (
	"os"
	"path/filepath"
	"strings"
)

// Canonical is the file that a path names to java.io.File.getCanonicalFile, and so on a class path.
// Only the part that exists is left to the system, so x.jar/ and absent/../x.jar both name x.jar.
// A path that needs no such help, or that names nothing even so, is returned as it is.
func Canonical(path string) string {
	if exists(path) {
		return path
	}
	for head := path; head != ""; {
		head, _ = filepath.Split(strings.TrimRight(head, string(filepath.Separator)))
		if folder := head + "."; exists(folder) {
			if file := filepath.Join(realPath(folder), path[len(head):]); exists(file) {
				return file
			}
			break
		}
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !isAbsent(err)
}
