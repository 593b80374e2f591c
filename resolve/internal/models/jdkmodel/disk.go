package jdkmodel

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
)

const files = "java/nio/file/Files"

// disk is [Settings.Locate].
type disk func(name string) string

// diskFile is the key of the global for a file on disk. Its first slot is set once the program writes to it.
type diskFile string

func (locate disk) global(c *call, v value) (o *interp.Object, path string) {
	name, known := nameOf(v)
	if !known {
		return nil, ""
	}
	path = filepath.Clean(locate(name))
	return c.Global(diskFile(path), objectClass), path
}

// open gives the file that a string, File or Path names, unless the program has written to it.
func (locate disk) open(c *call, v value) (file File, known bool) {
	o, path := locate.global(c, v)
	if o == nil || c.Peek(o, 0) != interp.Unknown {
		return File{}, false
	}
	return File{Path: path, mayBeData: true, Read: sync.OnceValues(func() ([]byte, error) { return smallfile.ReadUpTo(path, maxFile) })}, true
}

// absence is how often opening a file fails. One that is not there now may be made before the launch.
func absence(file File) float32 {
	if _, err := os.Stat(file.Path); err != nil {
		return 0.5
	}
	return 0
}

// addFiles models the ways to open a file. Each may still fail, since the file may be gone by then.
func (locate disk) addFiles(t table) {
	t.add("java/io/FileInputStream java/io/FileReader "+scannerClass, "<init>", func(c *call) value {
		if file, known := locate.open(c, c.Arg(1)); known && (c.Method.Class.Name != scannerClass || c.ArgType(1) != stringType) {
			c.MayThrow("java/io/FileNotFoundException", absence(file))
			return startReader(c, c.Arg(0).Object(), file)
		}
		return wrapReader(c)
	})
	reading := func(read func(c *call, file File) value) interp.Model {
		return func(c *call) value {
			c.Proceed()
			if file, known := locate.open(c, c.Arg(0)); known {
				c.MayThrow("java/nio/file/NoSuchFileException", absence(file))
				return read(c, file).FileInput()
			}
			return interp.NonNull.FileInput()
		}
	}
	t.add(files, "newInputStream newBufferedReader", reading(openFile))
	t.add(files, "readAllBytes", reading(bytesOf))
	t.add(files, "readString", reading(func(c *call, file File) value { return decoded(c, bytesOf(c, file)) }))
	t.add(files, "readAllLines lines", reading(func(c *call, file File) value { return remainingLines(c, file, number(0)) }))
	t.add(files, "walkFileTree", func(c *call) value {
		c.Maybe(interp.Likely, func() {
			apply(c, "java/nio/file/FileVisitor", "visitFile", modelkit.LastArg(c), interp.NonNull, interp.NonNull)
		})
		return c.Proceed()
	})
	writing := func(target int) interp.Model {
		return func(c *call) value {
			if o, _ := locate.global(c, c.Arg(target)); o != nil {
				c.Reserve(o, 0, interp.NonNull)
			}
			return c.Proceed()
		}
	}
	t.add("java/io/FileOutputStream java/io/FileWriter "+printers, "<init>", writing(1))
	t.add(files, "write writeString newOutputStream newBufferedWriter", writing(0))
	t.add(files, "copy move", writing(1))
}

var className = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[a-z]\w*\.[A-Z]\w`) })

// listsClasses tells settings from data, which may be different by the time of the launch: each of
// its lines that is not a comment has a class name in it.
func listsClasses(text string) bool {
	lines := slices.DeleteFunc(linesOf(text), func(line string) bool { return texts.Trim(line) == "" || strings.HasPrefix(texts.Trim(line), "#") })
	return len(lines) > 0 && len(lines) <= maxEntries &&
		!slices.ContainsFunc(lines, func(line string) bool { return !className().MatchString(line) })
}
