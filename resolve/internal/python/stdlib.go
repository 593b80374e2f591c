package python

import (
	"path"
	"slices"
	"strings"
)

// standardModules are the common ones of the standard library, none of which starts a JVM for a script.
var standardModules = strings.Fields(`__future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar codecs
	collections concurrent configparser contextlib copy csv ctypes dataclasses datetime decimal enum errno fnmatch fractions functools gc getopt
	getpass glob gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools json locale logging math multiprocessing numbers operator
	optparse os pathlib pickle platform pprint queue random re secrets shlex shutil signal socket sqlite3 ssl statistics string struct subprocess sys
	tarfile tempfile textwrap threading time timeit traceback types typing unicodedata urllib uuid warnings xml zipfile zlib zoneinfo`)

func isStandard(root string) bool { return slices.Contains(standardModules, root) }

// partial is the Native of functools.partial.
type partial struct{}

func (m *Machine) addStandardLibrary() {
	m.path = m.textList(m.launch.Path)
	m.environ = m.NewDict()
	m.environ.fallback = func(name string) Value {
		if v := m.launch.Getenv(name); v != None {
			return v
		}
		return absent{}
	}
	arguments := m.textList(append([]string{m.launch.Script}, m.launch.Arguments...))
	if m.launch.Arguments == nil {
		m.extend(arguments, []Value{more{}})
	}
	m.named = map[string]Value{
		"sys.argv": arguments, "sys.path": m.path, "os.environ": m.environ, "os.sep": "/", "os.path.sep": "/", "os.pathsep": ":",
		"os.name": "posix", "sys.platform": "linux", "typing.TYPE_CHECKING": false,
	}
	m.addBuiltins()
	m.addFiles()
	m.addConfigFiles()
	m.addClick()
	add := func(names string, call func(a Args) Value) { m.addFunctions("", names, call) }
	add("sys.exit os._exit", m.exit)
	add("os.getenv", func(a Args) Value { return m.dictMethod(m.environ, "get", a) })
	add("platform.system", func(Args) Value { return "Linux" })
	add("argparse.ArgumentParser", func(a Args) Value { return m.newParser(a).model() })
	add("argparse.Namespace types.SimpleNamespace", func(a Args) Value { return m.newNamespace(a.Keywords) })
	add("importlib.import_module", m.importByName)
	add("importlib.metadata.version importlib_metadata.version", m.installedVersion)
	add("collections.OrderedDict", m.toDict)
	add("collections.namedtuple", m.namedTuple)
	add("string.Template", m.newTemplate)
	add("textwrap.dedent inspect.cleandoc", func(a Args) Value { return a.Get(0, "text") })
	add("concurrent.futures.as_completed", func(a Args) Value { return a.Get(0, "fs") })
	add("typing.cast", func(a Args) Value { return a.Get(1, "val") })
	add("copy.copy copy.deepcopy", m.copyOf)
	add("contextlib.suppress", func(Args) Value { return &Model{Native: suppressor{}} })
	add("functools.wraps", func(Args) Value { return unknown{"functools()"} })
	add("functools.cached_property", func(a Args) Value { return descriptor{"property", a.Get(0, "")} })
	add("functools.partial", m.partial)
	add("dataclasses.dataclass", m.dataclass)
	add("dataclasses.field", func(a Args) Value {
		if factory := a.find(-1, "default_factory"); factory != nil {
			return descriptor{"factory", factory}
		}
		return a.find(-1, "default")
	})
}

// Environment gives the variables that the script has set so far. A value that is not sure is unresolved.
func (m *Machine) Environment() map[string]string {
	changed := map[string]string{}
	for _, e := range m.environ.Entries() {
		changed[Text(e.Key)] = Text(e.Value)
	}
	return changed
}

// Setenv changes os.environ.
func (m *Machine) Setenv(name string, v Value) { m.Put(m.environ, name, v) }

func (m *Machine) copyOf(a Args) Value {
	return m.Each(a.Get(0, ""), func(v Value) Value {
		switch v.(type) {
		case *List, *Dict:
			return m.callMethod(v, "copy")
		}
		return Unknown
	})
}

func (m *Machine) partial(first Args) Value {
	return &Model{Native: partial{}, Call: func(a Args) Value {
		fixed := first.Positional[min(1, len(first.Positional)):]
		return m.Call(first.Get(0, ""), Args{slices.Concat(fixed, a.Positional), slices.Concat(a.Keywords, first.Keywords)})
	}}
}

func (m *Machine) dataclass(a Args) Value {
	c, isClass := a.Get(0, "").(*class)
	if !isClass {
		return Function(m.dataclass) // it was given options
	}
	c.makeRecord()
	return c
}

func (m *Machine) namedTuple(a Args) Value {
	names := Items(a.Get(1, "field_names"))
	if text, known := knownText(a.Get(1, "field_names")); known {
		names = m.textList(strings.Fields(strings.ReplaceAll(text, ",", " "))).items()
	}
	if !areSure(names) {
		return Unknown
	}
	c := newClass(Text(a.Get(0, "typename")), nil)
	for _, name := range names {
		c.annotated = append(c.annotated, Text(name))
	}
	c.makeRecord()
	return c
}

// absolute is os.path.abspath.
func (m *Machine) absolute(name string) Value {
	switch {
	case path.IsAbs(name):
		return path.Clean(name)
	case m.launch.Dir == "" || strings.HasPrefix(name, Text(Unknown)):
		return Unknown
	}
	return path.Join(m.launch.Dir, name)
}
