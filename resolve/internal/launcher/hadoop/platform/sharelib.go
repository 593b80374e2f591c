package platform

import (
	"fmt"
	"regexp"
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/internal/remote"
)

// maxSharelibDepth stops at a loop of links. Real libraries nest two or three folders deep.
const maxSharelibDepth = 16

// Sharelibs lists the folder of each of Oozie's shared libraries, by name. As in Oozie, they are
// under the root's newest lib_yyyyMMddHHmmss or, if it has none, under the root itself.
func Sharelibs(root remote.File) (map[string]remote.File, error) {
	children, err := root.List()
	if err != nil {
		return nil, err
	}
	dated := regexp.MustCompile(`^lib_\d{14}$`)
	for _, child := range slices.Backward(children) {
		if dated.MatchString(child.Base()) {
			if children, err = child.List(); err != nil {
				return nil, err
			}
			break
		}
	}
	folders := map[string]remote.File{}
	for _, child := range children {
		if info, err := child.Stat(); err == nil && info.IsDir() {
			folders[child.Base()] = child
		}
	}
	if len(folders) == 0 {
		return nil, fmt.Errorf("%s is not an Oozie sharelib: it has no folder for a library, such as oozie", root)
	}
	return folders, nil
}

// OpenSharelib opens the jars of one of [Sharelibs], at any depth.
func OpenSharelib(folder remote.File, opener *jarscan.Opener) ([]Entry, error) {
	jars, err := jarsBelow(folder, 0)
	entries := make([]Entry, len(jars))
	for i, jar := range jars {
		entries[i] = Entry{Path: jar.String(), Why: "sharelib " + folder.Base()}
		entries[i].Source, entries[i].Err = jar.Open(opener)
	}
	return entries, err
}

func jarsBelow(folder remote.File, depth int) ([]remote.File, error) {
	if depth > maxSharelibDepth {
		return nil, fmt.Errorf("%s: folders nest over %d deep", folder, maxSharelibDepth)
	}
	children, err := folder.List()
	var jars []remote.File
	for _, child := range children {
		if info, err := child.Stat(); err == nil && info.IsDir() {
			below, err := jarsBelow(child, depth+1)
			if err != nil {
				return nil, err
			}
			jars = append(jars, below...)
		} else if jarscan.IsArchiveName(child.Base()) {
			jars = append(jars, child)
		}
	}
	return jars, err
}
