package python

import (
	"encoding/json"
	"maps"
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
	onText("json.loads", m.parseJSON)
	m.addFunctions("", "json.load", func(a Args) Value {
		return m.Call(m.named["json.loads"], Args{}.after(m.callMethod(a.Get(0, ""), "read")))
	})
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
	case "parents", "parts", "stem", "suffix":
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

// readFile reads SQL and JSON on this machine. Any other file is data.
func (m *Machine) readFile(name string) Value {
	m.MayThrow()
	full, known := knownText(m.absolute(name))
	if !known || m.launch.Dir == "" || m.written[full] || !slices.Contains([]string{".sql", ".hql", ".json"}, strings.ToLower(path.Ext(full))) {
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
			if method != "read" || len(a.Positional) > 0 {
				return Unknown
			}
			return m.readFile(Text(name))
		}}
	})
}

func (m *Machine) parseJSON(text string) Value {
	var parsed any
	if m.charge(len(text) / 16); !texts.IsKnown(text) || json.Unmarshal([]byte(text), &parsed) != nil {
		m.MayThrow()
		return Unknown
	}
	return m.fromJSON(parsed)
}

func (m *Machine) fromJSON(parsed any) Value {
	switch parsed := parsed.(type) {
	case nil:
		return None
	case string, bool:
		return parsed
	case float64:
		if n := int(parsed); float64(n) == parsed {
			return n
		}
	case []any:
		var values []Value
		for _, item := range parsed {
			values = append(values, m.fromJSON(item))
		}
		return m.NewList(values...)
	case map[string]any:
		var list []Entry
		for _, key := range slices.Sorted(maps.Keys(parsed)) {
			list = append(list, Entry{key, m.fromJSON(parsed[key])})
		}
		return m.newDict(list)
	}
	return Unknown
}
