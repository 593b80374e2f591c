package python

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
)

// addFiles models paths and the reading of small files. A pathlib.Path is its string.
func (m *Machine) addFiles() {
	onText := func(names string, convert func(string) Value) {
		m.addFunctions("", names, func(a Args) Value {
			return m.Each(a.Get(0, ""), func(v Value) Value { return convert(Text(v)) })
		})
	}
	onText("os.path.abspath os.path.realpath", m.absolute)
	onText("os.path.dirname", parentOf)
	onText("os.path.basename", func(name string) Value { return pathAttribute(name, "name") })
	onText("os.path.normpath", func(name string) Value { return path.Clean(name) })
	onText("os.fspath", func(name string) Value { return name })
	onText("os.path.expanduser", m.expandUser)
	onText("glob.glob", m.glob)
	m.addFunctions("", "io.open codecs.open", m.open)
	m.addFunctions("", "os.getcwd", func(Args) Value { return m.absolute(".") })
	m.addFunctions("", "os.path.join", func(a Args) Value { return m.joinPaths(a.Positional) })
	m.addFunctions("", "pathlib.Path", func(a Args) Value {
		return m.Each(m.joinPaths(a.Positional), func(v Value) Value { return strings.ReplaceAll(Text(v), "//", "/") })
	})
}

func (m *Machine) joinPaths(parts []Value) (joined Value) {
	joined = ""
	for _, part := range parts {
		joined = m.eachPair(joined, part, m.joinPath)
	}
	return joined
}

func (m *Machine) joinPath(folder, name Value) Value {
	first, second := Text(folder), Text(name)
	switch {
	case first == "" || strings.HasPrefix(second, "/"):
		return second
	case strings.HasSuffix(first, "/"):
		return m.newText(first + second)
	}
	return m.newText(first + "/" + second)
}

func parentOf(name string) Value {
	folder, file := path.Split(name)
	switch {
	case !texts.IsKnown(file):
		return folder + texts.Unresolved
	case folder == "/":
		return folder
	}
	return strings.TrimRight(folder, "/")
}

// pathAttribute gives an attribute of a pathlib.Path that is no method, or nil.
func pathAttribute(of, name string) Value {
	switch name {
	case "parent":
		return parentOf(of)
	case "name":
		if file := path.Base(of); texts.IsKnown(file) {
			return file
		}
		return Unknown
	case "stem", "suffix":
		if file := path.Base(of); texts.IsKnown(file) && !strings.HasPrefix(file, ".") {
			return map[string]string{"stem": strings.TrimSuffix(file, path.Ext(file)), "suffix": path.Ext(file)}[name]
		}
		return Unknown
	case "parents", "parts":
		return Unknown
	}
	return nil
}

func (m *Machine) pathMethod(of, name string, argument Value) Value {
	switch name {
	case "resolve", "absolute":
		return m.absolute(of)
	case "as_posix":
		return of
	case "expanduser":
		return m.expandUser(of)
	case "joinpath":
		return m.joinPath(of, argument)
	case "read_text":
		return m.readFile(of)
	case "open":
		return m.open(Args{}.after(of, argument))
	}
	m.MayThrow()
	return Unknown
}

func (m *Machine) expandUser(name string) Value {
	if rest, found := strings.CutPrefix(name, "~/"); found {
		return m.joinPath(m.useKey(m.environ, "get", "HOME", Unknown), rest)
	}
	return name
}

func (m *Machine) glob(pattern string) Value {
	m.charge(1000)
	full, known := knownText(m.absolute(pattern))
	if folder, _ := path.Split(full); !known || strings.ContainsAny(folder, "*?[") || m.launch.Dir == "" {
		return Unknown
	}
	// Only jars are taken to be there already. The script or an earlier job may make any other file.
	if found, _ := filepath.Glob(full); path.Ext(full) == ".jar" {
		return m.textList(found)
	}
	return Unknown
}

// deployedFiles are the endings of those that come with a script. Any other file is data, which may change before the launch.
var deployedFiles = strings.Fields(".sql .hql .json .yaml .yml .toml .ini .cfg .conf .env")

// readFile reads SQL and settings on this machine.
func (m *Machine) readFile(name string) Value {
	m.MayThrow()
	full, known := knownText(m.absolute(name))
	if !known || m.launch.Dir == "" || m.written[full] || !slices.Contains(deployedFiles, strings.ToLower(path.Ext(full))) {
		return Unknown
	}
	m.charge(1000)
	content, err := smallfile.Read(full)
	if err != nil {
		return Unknown
	}
	return m.newText(strings.ReplaceAll(strings.TrimPrefix(content, "\uFEFF"), "\r\n", "\n"))
}

func (m *Machine) open(a Args) Value {
	m.MayThrow()
	return m.Each(a.Get(0, "file"), func(name Value) Value {
		if mode := a.Get(1, "mode"); mode != None && strings.Trim(Text(mode), "rtb") != "" {
			m.written[Text(m.absolute(Text(name)))] = true
			return Unknown
		}
		return &Model{Method: func(method string, a Args) Value {
			switch {
			case len(a.Positional) > 0:
			case method == "read":
				return m.readFile(Text(name))
			case method == "readlines":
				if text, known := knownText(m.readFile(Text(name))); known {
					return m.textList(slices.Collect(strings.Lines(text)))
				}
			}
			return Unknown
		}}
	})
}
