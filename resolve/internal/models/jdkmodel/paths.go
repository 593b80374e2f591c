package jdkmodel

import (
	"path"
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

const (
	fileClass = "java/io/File"
	pathClass = "java/nio/file/Path"
)

// filePath is the Native of a File or Path: its name, as Java spells it on Unix.
type filePath string

// nameOf is the name in a string, File or Path.
func nameOf(v value) (name string, known bool) {
	if p, isPath := interp.NativeOf[filePath](v); isPath {
		return string(p), true
	}
	return v.Text()
}

// joinPath drops repeated and trailing slashes. Unlike [path.Join] it keeps dots, as Java does.
func joinPath(parts []value) (joined filePath, known bool) {
	var names []string
	for _, part := range parts {
		name, known := nameOf(part)
		if !known || name == "" || isUncertain(part) {
			return "", false
		}
		names = append(names, name)
	}
	whole := strings.Join(names, "/")
	root := whole[:len(whole)-len(strings.TrimPrefix(whole, "/"))]
	return filePath(root + strings.Join(strings.FieldsFunc(whole, func(r rune) bool { return r == '/' }), "/")), len(whole) <= maxText
}

func newPath(c *call, class string, parts ...value) value {
	if joined, known := joinPath(parts); known {
		return newObject(c, class, joined).Value()
	}
	return c.Proceed().NotNull()
}

func addPaths(t table) {
	t.add(fileClass, "separator", func(c *call) value { return c.String("/") })
	t.add(fileClass, "pathSeparator", func(c *call) value { return c.String(":") })
	t.add(fileClass, "separatorChar", modelkit.Returns(number('/')))
	t.add(fileClass, "pathSeparatorChar", modelkit.Returns(number(':')))
	t.add(fileClass, "<init>", func(c *call) value {
		if joined, known := joinPath(c.Args[1:]); known && c.Arg(0).Object() != nil {
			c.Arg(0).Object().Native = joined
		}
		return c.Proceed()
	})
	t.add("java/nio/file/Paths "+pathClass, "get of", func(c *call) value {
		more, known := c.Elements(c.Arg(1))
		if !known {
			return c.Proceed().NotNull()
		}
		return newPath(c, pathClass, slices.Insert(more, 0, c.Arg(0))...)
	})
	t.add(fileClass, "toPath", func(c *call) value { return newPath(c, pathClass, c.Arg(0)) })
	t.add(pathClass, "toFile", func(c *call) value { return newPath(c, fileClass, c.Arg(0)) })
	t.add(pathClass, "resolve", func(c *call) value {
		if name, _ := nameOf(c.Arg(1)); path.IsAbs(name) {
			return newPath(c, pathClass, c.Args[1:]...)
		}
		return newPath(c, pathClass, c.Args...)
	})
	t.add(fileClass+" "+pathClass, "getPath toString", on(func(c *call, _ *interp.Object, p filePath) value { return c.String(string(p)) }))
	t.add(fileClass+" "+pathClass, "getName getFileName", on(func(c *call, _ *interp.Object, p filePath) value {
		switch _, name := path.Split(string(p)); {
		case resultType(c) == stringType:
			return c.String(name)
		case len(c.Args) == 1 && name != "":
			return newObject(c, pathClass, filePath(name)).Value()
		default:
			return interp.Unknown
		}
	}))
}
