package jdkmodel

import (
	"strings"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/propfile"
)

// File is the Native of a URL, stream, reader or byte array for a file whose content is at hand,
// such as one on the class path. A reader's first slot holds its offset in bytes.
type File struct {
	Path string
	Read func() ([]byte, error)

	mayBeData bool // see listsClasses
}

const (
	// maxFile is the largest file that a program is followed into.
	maxFile = 1 << 20

	scannerClass  = "java/util/Scanner"
	delimiterSlot = positionSlot + 1 // of a Scanner: a string or a Pattern
)

// FileIn is an entry of a jar or a class folder.
func FileIn(source *jarscan.Source, name string) File {
	return File{Path: source.PathOf(name), Read: sync.OnceValues(func() ([]byte, error) { return source.Read(name) })}
}

func fileHolding(text string) File {
	return File{Read: func() ([]byte, error) { return []byte(text), nil }}
}

// content is a file's text, in an encoding that extends ASCII.
func (f File) content() (text string, ok bool) {
	data, err := f.Read()
	if err != nil || len(data) > maxFile {
		return "", false
	}
	text = string(data)
	return text, !strings.Contains(text, "\x00")
}

// Text is the whole text, for a program that takes it apart itself.
func (f File) Text() (text string, ok bool) { return f.from(number(0)) }

// from is the text after an offset, for a program that takes it apart itself.
func (f File) from(position value) (rest string, ok bool) {
	offset, known := intOf(position)
	if !known {
		return "", false
	}
	text, ok := f.content()
	if !ok || offset > len(text) || f.mayBeData && !listsClasses(text) {
		return "", false
	}
	return text[offset:], true
}

func addReaders(t table) {
	t.add("java/net/URL java/net/URLConnection", "openStream openConnection getInputStream", on(func(c *call, _ *interp.Object, file File) value {
		return openFile(c, file)
	}))
	t.add("java/io/BufferedInputStream java/io/InputStreamReader java/io/BufferedReader java/io/StringReader "+scannerClass, "<init>", wrapReader)
	t.add("java/io/InputStream", "readAllBytes", on(func(c *call, o *interp.Object, file File) value {
		isUnread := c.Load(o, positionSlot) == number(0)
		c.Proceed()
		if !isUnread {
			return interp.NonNull
		}
		return bytesOf(c, file)
	}))
	t.add("java/io/BufferedReader", "lines", on(func(c *call, o *interp.Object, file File) value {
		lines := remainingLines(c, file, c.Load(o, positionSlot))
		c.Proceed()
		return lines
	}))
	t.add("java/io/BufferedReader "+scannerClass, "readLine nextLine", scanModel(true, nextLine))
	t.add(scannerClass, "hasNextLine", scanModel(false, nextLine))
	t.add(scannerClass, "next", scanModel(true, nextToken))
	t.add(scannerClass, "hasNext", scanModel(false, nextToken))
	t.add(scannerClass, "useDelimiter", on(func(c *call, o *interp.Object, _ File) value {
		c.Store(o, delimiterSlot, c.Arg(1))
		return o.Value()
	}))
	t.add(propertiesClass, "load", on(func(c *call, o *interp.Object, m keyed) value {
		var charset encoding.Encoding = charmap.ISO8859_1
		if c.ArgType(1) == "Ljava/io/Reader;" {
			charset = unicode.UTF8
		}
		if file, ok := interp.NativeOf[File](c.Arg(1)); ok && loadProperties(c, file, charset, func(key, v value) { m.put(c, o, key, v) }) {
			return interp.Unknown
		}
		return c.Proceed()
	}))
	markInput(t, "java/io/Reader java/io/InputStream java/io/DataInput java/io/BufferedReader "+scannerClass,
		"read readLine readAllBytes ready lines hasNext hasNextLine next nextLine")
	markInput(t, files, "readAllLines lines readString readAllBytes")
	t.add("java/lang/Process", "getInputStream getErrorStream", func(c *call) value {
		return newObject(c, "java/io/InputStream", processOutput{}).Value()
	})
	markInput(t, "java/sql/ResultSet", "next")
}

// processOutput is the Native of a stream or reader of what another program prints, which is often nothing.
type processOutput struct{}

// markInput says that what some methods give, where that is not known, has been read from a file.
func markInput(t table, classes, methods string) {
	for class := range strings.FieldsSeq(classes) {
		for method := range strings.FieldsSeq(methods) {
			model := t[class+"."+method]
			if model == nil {
				model = (*call).Proceed
			}
			t.add(class, method, func(c *call) value {
				if _, mayBeEmpty := interp.NativeOf[processOutput](c.Arg(0)); mayBeEmpty {
					return model(c)
				}
				return model(c).FileInput()
			})
		}
	}
}

// openFile makes what the modelled method returns, such as a stream, for a file.
func openFile(c *call, file File) value {
	return startReader(c, newObject(c, classfile.ClassOf(resultType(c)), nil), file)
}

func startReader(c *call, o *interp.Object, file File) value {
	if o == nil {
		return interp.Unknown
	}
	o.Native = file
	c.Store(o, positionSlot, number(0))
	if o.Class.Name == scannerClass {
		c.Store(o, delimiterSlot, c.String(`\s+`))
	}
	return o.Value()
}

// wrapReader models the constructor of a reader that is given another one, or a string.
func wrapReader(c *call) value {
	if output, ok := interp.NativeOf[processOutput](c.Arg(1)); ok {
		modelkit.SetNative(c, output)
	}
	file, ok := interp.NativeOf[File](c.Arg(1))
	if text, isText := c.Arg(1).Text(); isText && !strings.HasPrefix(c.Method.Class.Name, "java/io/File") {
		file, ok = fileHolding(text), !isUncertain(c.Arg(1))
	}
	if !ok {
		return c.Proceed()
	}
	return startReader(c, c.Arg(0).Object(), file)
}

// bytesOf makes a byte array of a file. Its one slot stays as it is until the array is changed.
func bytesOf(c *call, file File) value {
	o := newObject(c, "[B", file)
	c.Store(o, 0, interp.NonNull)
	return o.Value()
}

// decoded is the string that a byte array holds.
func decoded(c *call, bytes value) value {
	if file, ok := interp.NativeOf[File](bytes); ok && c.Load(bytes.Object(), 0) == interp.NonNull {
		if text, ok := file.Text(); ok {
			return newText(c, text)
		}
	}
	return interp.NonNull
}

// pieceOfFile is a line or word that the program has read, and may take for the name of a class.
func pieceOfFile(c *call, text string) value {
	c.NameClass(c.StartLoader(), text)
	return newText(c, text)
}

// remainingLines gives a list or a stream, whichever the modelled method returns.
func remainingLines(c *call, file File, position value) value {
	rest, ok := file.from(position)
	if !ok || strings.Count(rest, "\n") > maxEntries {
		return interp.NonNull
	}
	var lines []value
	for _, line := range linesOf(rest) {
		lines = append(lines, pieceOfFile(c, line))
	}
	if resultType(c) == "L"+stream+";" {
		return streamOver(c, NewList(c, lines...))
	}
	return NewList(c, lines...)
}

// scan finds the next piece of a text, and how many bytes it uses up: none at the end, and -1 if that is not known.
type scan func(c *call, reader *interp.Object, text string) (piece string, used int)

// scanModel makes the model of a method that takes the next piece, or only says whether there is one.
func scanModel(takes bool, next scan) interp.Model {
	return on(func(c *call, o *interp.Object, file File) value {
		position := c.Load(o, positionSlot)
		rest, ok := file.from(position)
		if !ok || len(c.Args) > 1 {
			return c.Proceed()
		}
		switch piece, used := next(c, o, rest); {
		case used < 0:
			return c.Proceed()
		case !takes:
			return interp.Bool(used > 0).UncertainLike(position)
		case used > 0:
			return pieceOfFile(c, piece).UncertainLike(advance(c, o, used))
		case o.Class.Name == scannerClass:
			return raise(c, noSuchElement, position)
		default:
			return interp.Null.UncertainLike(position)
		}
	})
}

func nextLine(_ *call, _ *interp.Object, text string) (line string, used int) {
	line, rest := cutLine(text)
	return line, len(text) - len(rest)
}

func nextToken(c *call, scanner *interp.Object, text string) (token string, used int) {
	v := c.Load(scanner, delimiterSlot)
	delimiter, _ := interp.NativeOf[*regex](v)
	if source, isText := v.Text(); isText {
		delimiter = newRegex(source)
	}
	if delimiter == nil {
		return "", -1
	}
	matches, known := delimiter.find(text, 2)
	start, end := 0, len(text)
	if len(matches) > 0 && matches[0][0] == 0 {
		start = matches[0][1]
		matches = matches[1:]
	}
	switch {
	case !known:
		return "", -1
	case start == len(text):
		return "", 0
	case len(matches) > 0:
		end = matches[0][0]
	}
	return text[start:end], end
}

// loadProperties hands each entry of a file to put. It reports whether the file could be read.
func loadProperties(c *call, file File, charset encoding.Encoding, put func(key, v value)) bool {
	data, ok := file.content()
	text, err := charset.NewDecoder().String(data)
	if !ok || err != nil {
		return false
	}
	entries, err := propfile.Parse(text)
	for _, entry := range entries {
		put(c.String(entry.Key), pieceOfFile(c, entry.Value))
	}
	return err == nil
}
