package unpack

import (
	"archive/tar"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	// maxLinks is the most symbolic links that Linux follows for one path.
	maxLinks = 40
	// maxPath is Linux's bound on the length of a path.
	maxPath = 4096
	// maxPaths bounds the paths of an archive, which links to folders multiply.
	maxPaths = 1 << 20
)

// A node is a file, a folder or a symbolic link of a tar archive.
type node struct {
	parent *node
	// children is set for a folder, target for a link, and position for a file.
	children map[string]*node
	target   string
	position int
}

// A tree is the files that tar would make of an archive.
type tree struct {
	root  *node
	paths int
	// members has each file's position in the archive, under every path that leads to it.
	members map[string]int
	// unlisted has the links whose content is not known.
	unlisted []string
}

func newTree() *tree {
	return &tree{root: &node{children: map[string]*node{}}, members: map[string]int{}}
}

func (t *tree) count(name string) error {
	if t.paths++; t.paths > maxPaths || len(name) > maxPath {
		return fmt.Errorf("it is over the limit of %d paths, or of %d bytes in one", maxPaths, maxPath)
	}
	return nil
}

// add makes an entry of the archive, and the folders above it.
func (t *tree) add(header *tar.Header, position int) error {
	name := path.Clean("/" + header.Name)[1:]
	made := &node{position: position}
	switch header.Typeflag {
	case tar.TypeReg, tar.TypeGNUSparse:
	case tar.TypeDir:
		name += "/"
	case tar.TypeSymlink:
		made.target = cmp.Or(header.Linkname, "/")
	case tar.TypeLink:
		original, _ := t.root.find(path.Clean("/" + header.Linkname)[1:], new(int))
		if original == nil || original.children != nil {
			return fmt.Errorf("%s is a hard link to no file", name)
		}
		made.position = original.position
	default:
		return nil
	}
	folder := t.root
	folders, base := path.Split(name)
	for element := range strings.FieldsFuncSeq(folders, func(r rune) bool { return r == '/' }) {
		next, _ := folder.find(element, new(int))
		if next == nil || next.children == nil {
			if err := t.count(name); err != nil {
				return err
			}
			next = &node{parent: folder, children: map[string]*node{}}
			folder.children[element] = next
		}
		folder = next
	}
	if base != "" {
		folder.children[base] = made
	}
	return t.count(name)
}

// find follows a path from a folder. It gives nil if nothing is there, or if the path leaves the archive.
func (n *node) find(name string, links *int) (found *node, leaves bool) {
	if path.IsAbs(name) {
		return nil, true
	}
	for element := range strings.SplitSeq(name, "/") {
		switch child := n.children[element]; {
		case n.children == nil:
			return nil, false
		case element == "" || element == ".":
		case element == "..":
			if n = n.parent; n == nil {
				return nil, true
			}
		case child == nil:
			return nil, false
		case child.target == "":
			n = child
		default:
			if *links++; *links > maxLinks {
				return nil, false
			}
			if n, leaves = n.find(child.target, links); n == nil {
				return nil, leaves
			}
		}
	}
	return n, false
}

// list records the paths below the last of some folders, each of which leads to the next.
func (t *tree) list(prefix string, folders []*node) error {
	folder := folders[len(folders)-1]
	for _, base := range slices.Sorted(maps.Keys(folder.children)) {
		name := prefix + base
		err := t.count(name)
		switch found, leaves := folder.find(base, new(int)); {
		case err != nil:
		case leaves || slices.Contains(folders, found): // a cycle has endless paths
			t.unlisted = append(t.unlisted, name)
		case found == nil:
		case found.children == nil:
			t.members[name] = found.position
		default:
			err = t.list(name+"/", append(folders, found))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
