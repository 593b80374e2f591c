package python

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
	"gopkg.in/ini.v1"

	"jarscan/resolve/internal/texts"
)

// addConfigFiles models the readers of JSON, YAML, TOML and .env files.
func (m *Machine) addConfigFiles() {
	add := func(names string, unmarshal func([]byte, any) error, convert func(string) Value) {
		m.addFunctions("", names, func(a Args) Value {
			return m.Each(a.Get(0, "stream"), func(source Value) Value {
				if _, isFile := source.(*Model); isFile {
					source = m.callMethod(source, "read")
				}
				var parsed any
				text, known := knownText(source)
				if m.charge(len(text) / 16); !known || unmarshal([]byte(text), &parsed) != nil {
					m.MayThrow()
					return Unknown
				}
				return m.fromData(parsed, convert)
			})
		})
	}
	unchanged := func(text string) Value { return text }
	add("json.load json.loads", json.Unmarshal, unchanged)
	add("tomllib.load tomllib.loads tomli.load tomli.loads toml.load toml.loads", toml.Unmarshal, unchanged)
	add("yaml.load yaml.safe_load yaml.full_load", unmarshalYAML, fromYAML)
	m.addFunctions("", "dotenv.load_dotenv", m.loadDotenv)
}

// unmarshalYAML leaves out each value with a tag of the script's own, such as !ENV, which its code would make.
func unmarshalYAML(source []byte, parsed any) error {
	var root yaml.Node
	if err := yaml.Unmarshal(source, &root); err != nil {
		return err
	}
	for rest := []*yaml.Node{&root}; len(rest) > 0; rest = append(rest[1:], rest[0].Content...) {
		if rest[0].Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(rest[0].Tag, "!!") {
			*rest[0] = yaml.Node{Kind: yaml.ScalarNode, Value: texts.Unresolved}
		}
	}
	return root.Decode(parsed)
}

// reference is one that configparser, or code that is added to a reader of YAML, may fill in.
var reference = texts.LazyPattern(`\$\{[^}]*\}|%\([^)]*\)s`)

func withoutReferences(text string) string {
	return reference().ReplaceAllString(text, texts.Unresolved)
}

func fromYAML(text string) Value {
	if slices.Contains([]string{"yes", "no", "on", "off"}, strings.ToLower(text)) {
		return Unknown // PyYAML takes it for a bool, unless it is quoted
	}
	return withoutReferences(text)
}

func (m *Machine) fromData(parsed any, convert func(string) Value) Value {
	if m.charge(1); m.isStopped() {
		return Unknown
	}
	switch parsed := parsed.(type) {
	case nil:
		return None
	case string:
		return convert(parsed)
	case bool, int:
		return parsed
	case int64:
		return int(parsed)
	case float64:
		if n := int(parsed); float64(n) == parsed {
			return n
		}
	case []any:
		var values []Value
		for _, item := range parsed {
			values = append(values, m.fromData(item, convert))
		}
		return m.NewList(values...)
	case map[string]any:
		var list []Entry
		for _, key := range slices.Sorted(maps.Keys(parsed)) {
			list = append(list, Entry{key, m.fromData(parsed[key], convert)})
		}
		return m.newDict(list)
	}
	return Unknown
}

// parseINI gives configparser's stand-in the sections of a text, or None.
func (m *Machine) parseINI(a Args) Value {
	text, known := knownText(a.Get(0, ""))
	if m.charge(len(text) / 16); !known {
		return None
	}
	file, err := ini.LoadSources(ini.LoadOptions{
		AllowPythonMultilineValues: true, IgnoreContinuation: true, IgnoreInlineComment: true, PreserveSurroundedQuote: true,
	}, []byte(text))
	if err != nil {
		return None
	}
	var sections []Entry
	for _, section := range file.Sections() {
		var values []Entry
		for _, key := range section.Keys() {
			values = append(values, Entry{key.Name(), withoutReferences(key.Value())})
		}
		sections = append(sections, Entry{section.Name(), m.newDict(values)})
	}
	return m.newDict(sections)
}

// loadDotenv reads the file that is named, or else the nearest .env above the caller. One that is not here may set any variable.
func (m *Machine) loadDotenv(a Args) Value {
	content := Unknown
	if name := a.Get(0, "dotenv_path"); name != None && name != (unknown{"dotenv()"}) { // which is what find_dotenv gives
		content = m.readFile(Text(name))
	} else {
		for file := Text(m.absolute(m.line().File)); IsUnknown(content) && path.IsAbs(file) && file != "/"; file = path.Dir(file) {
			content = m.readFile(path.Join(path.Dir(file), ".env"))
		}
	}
	// The library would fill in references from the environment of this process.
	text, known := knownText(content)
	values, err := godotenv.Unmarshal(strings.ReplaceAll(withoutReferences(text), "$", texts.Unresolved))
	if !known || err != nil {
		m.Put(m.environ, Unknown, Unknown)
		return Unknown
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		m.branch(a.Get(-1, "override"),
			func() Value { return m.useKey(m.environ, "__setitem__", name, values[name]) },
			func() Value { return m.useKey(m.environ, "setdefault", name, values[name]) })
	}
	return Unknown
}
