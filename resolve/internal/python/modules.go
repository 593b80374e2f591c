package python

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"jarscan/resolve/internal/python/syntax"
	"jarscan/resolve/internal/texts"
)

type module struct {
	name, file string
	scope      *scope
	// started is set once its top level has begun to run.
	started Cell
	source  []byte
	// stars names the modules that it imports * from, and that are not read.
	stars     []string
	isStandIn bool
}

const packageFile = "__init__.py"

func (m *Machine) newModule(name, file string) *module {
	made := &module{name: name, file: file, scope: newScope(nil)}
	made.scope.module = made
	made.scope.cell("__name__").value = name
	made.scope.cell("__file__").value = m.absolute(file)
	return made
}

// loaded gives a module that has been imported, or nil.
func (m *Machine) loaded(name string) Value {
	if found := m.modules[name]; found != nil && found.started.value != nil {
		return found
	}
	return nil
}

func (m *Machine) isLibrary(name string) bool {
	root, _, _ := strings.Cut(name, ".")
	return slices.Contains(m.library.Packages(), root)
}

// importModule runs a module and the packages around it. One that is not read is unknown.
func (m *Machine) importModule(name string) Value {
	const maxParts = 32
	parts := strings.SplitN(name, ".", maxParts)
	for i := range parts {
		m.load(strings.Join(parts[:i+1], "."))
	}
	return cmp.Or(m.loaded(name), Value(unknown{name}))
}

func (m *Machine) load(name string) {
	if m.library.MayLack(name) {
		m.MayThrow()
	}
	if m.isLibrary(name) || name == "" || m.isStopped() || m.frame.isHidden() {
		return
	}
	if m.modules[name] == nil {
		m.modules[name] = m.find(name)
	}
	if found := m.modules[name]; found != nil && found.started.value == nil {
		m.Set(&found.started, true)
		m.execute(found)
	} else if root, _, _ := strings.Cut(name, "."); found == nil && !isStandard(root) && m.loaded(root) == nil {
		m.MayThrow()
	}
}

// searchPath lists the known elements of sys.path.
func (m *Machine) searchPath() (elements []string) {
	for _, item := range m.path.items() {
		for _, alternative := range alternatives(item) {
			if element, known := knownText(alternative); known {
				elements = append(elements, element)
			}
		}
	}
	return append(elements, m.launch.Sites...)
}

// find looks for a module along sys.path, and gives nil if it is not there.
func (m *Machine) find(name string) *module {
	root, _, _ := strings.Cut(name, ".")
	elements := m.searchPath()
	if isStandard(root) { // which only a file beside the script hides
		elements = m.launch.Path[:min(1, len(m.launch.Path))]
	}
	stem := strings.ReplaceAll(name, ".", "/")
	for _, element := range elements {
		for _, file := range []string{stem + "/" + packageFile, stem + ".py"} {
			m.charge(10)
			if !fs.ValidPath(file) || m.isStopped() {
				return nil
			}
			source, err := m.launch.Files.Read(element, file)
			if errors.Is(err, fs.ErrNotExist) || !m.mayRead(element, root) {
				continue
			}
			if path.Ext(element) != ".py" {
				element = path.Join(element, file)
			}
			if err != nil {
				m.addGap(Gap{Frame{File: element}, err.Error()})
				return nil
			}
			found := m.newModule(name, element)
			found.source = source
			return found
		}
	}
	return nil
}

// AddPath puts a folder, an archive or one module on sys.path.
func (m *Machine) AddPath(element Value) { m.extend(m.path, []Value{element}) }

// resolve makes the name of a relative import absolute.
func (of *module) resolve(name string) string {
	rest := strings.TrimLeft(name, ".")
	up := len(name) - len(rest)
	if up == 0 {
		return name
	}
	if path.Base(of.file) == packageFile {
		up--
	}
	parts := strings.Split(of.name, ".")
	return strings.Join(texts.NonEmpty(append(parts[:max(len(parts)-up, 0)], rest)...), ".")
}

func (m *Machine) importStatement(s *syntax.Import) {
	here := m.frame.scope
	name := here.module.resolve(s.Module)
	imported := m.importModule(name)
	own, isOwn := imported.(*module)
	switch {
	case s.Name == "" && s.As == "":
		root, _, _ := strings.Cut(name, ".")
		m.Set(here.cell(root), cmp.Or(m.loaded(root), Value(unknown{root})))
	case s.Name == "":
		m.Set(here.cell(s.As), imported)
	case s.Name != "*":
		if root, _, _ := strings.Cut(name, "."); isOwn && own.scope.get(s.Name) == nil || !isOwn && !isStandard(root) {
			m.load(strings.TrimPrefix(name+"."+s.Name, "."))
		}
		m.Set(here.cell(cmp.Or(s.As, s.Name)), m.Attribute(imported, s.Name))
	case isOwn:
		for _, star := range own.stars {
			here.module.stars = texts.AppendNew(here.module.stars, star)
		}
		for variable, cell := range own.scope.cells {
			if m.charge(1); cell.value != nil && !strings.HasPrefix(variable, "_") {
				m.Set(here.cell(variable), cell.value)
			}
		}
	default:
		here.module.stars = texts.AppendNew(here.module.stars, name)
	}
}

// importedAttribute is an attribute of something that is not read.
func (m *Machine) importedAttribute(of, name string) Value {
	dotted := of + "." + name
	root, _, _ := strings.Cut(strings.TrimSuffix(of, "()"), ".")
	if v := cmp.Or(m.named[dotted], m.loaded(dotted), m.standIn(of, name)); v != nil {
		return v
	}
	if !isStandard(root) || root+"." == builtins || strings.HasSuffix(of, "()") {
		if v := m.library.Attribute(of, name); v != nil {
			return v
		}
	}
	const longestName = 200
	switch {
	case root == "concurrent" && (name == "submit" || name == "map"):
		return Function(func(a Args) Value { return m.submit(name, a) })
	case root == "multiprocessing" && name == "map": // which waits for the results
		return Function(func(a Args) Value { return awaited(m.submit(name, a)) })
	case name == "strftime":
		return Function(func(a Args) Value {
			return m.fill(Text(a.Get(0, "format")), percentField(), func([]string) Value { return Unknown })
		})
	case of == "" || strings.HasSuffix(of, "()") || len(dotted) > longestName:
		return unknown{of}
	}
	return unknown{dotted}
}

// importByName is importlib.import_module.
func (m *Machine) importByName(a Args) Value {
	return m.Each(a.Get(0, "name"), func(v Value) Value {
		name, known := knownText(v)
		if !known {
			m.Gap("it imports a module whose name is computed")
			return Unknown
		}
		within := &module{name: Text(a.Get(1, "package")), file: packageFile}
		return m.importModule(within.resolve(name))
	})
}
