package linktest

import (
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/link"
)

// MainClass is where a [Program] starts.
const MainClass = "app/Main"

// Works is the outcome of a program that ends normally.
const Works = "ok"

// Program is the text of some classes, for [Assemble]. If it has a line "child", the classes
// below that go to a second loader, which looks at its own before its parent's.
type Program string

// Layers assembles the classes of each loader, the parent's first.
func (p Program) Layers() []map[string][]byte {
	var layers []map[string][]byte
	for text := range strings.SplitSeq(string(p), "\nchild\n") {
		layers = append(layers, Assemble(text))
	}
	return layers
}

// Write puts each loader's classes in a folder under dir, and lists those folders.
func (p Program) Write(dir string) (folders []string, err error) {
	for i, classes := range p.Layers() {
		folders = append(folders, filepath.Join(dir, []string{"parent", "child"}[i]))
		for name, data := range classes {
			path := filepath.Join(folders[i], name+".class")
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				return nil, err
			}
			if err := os.WriteFile(path, data, 0o644); err != nil {
				return nil, err
			}
		}
	}
	return folders, nil
}

// Loader returns the program's innermost loader. Above its own is an empty application loader.
func (p Program) Loader() *link.Loader {
	loader := &link.Loader{Name: "application"}
	for i, classes := range p.Layers() {
		name := []string{"parent", "child"}[i]
		loader = &link.Loader{Name: name, Parent: loader, Entries: []link.Entry{{Source: Jar(name+".jar", classes, nil)}}}
		if i > 0 {
			loader.Order = func(string) link.Order { return link.ChildFirst }
		}
	}
	return loader
}

// Jar is a source in memory, with classes by internal name and other files by path.
func Jar(path string, classes map[string][]byte, others map[string]string) *jarscan.Source {
	files := map[string][]byte{}
	for name, data := range classes {
		files[name+".class"] = data
	}
	for name, text := range others {
		files[name] = []byte(text)
	}
	return jarscan.NewSource(path, store{slices.Sorted(maps.Keys(files)), files})
}

type store struct {
	names []string
	files map[string][]byte
}

func (s store) Len() int                   { return len(s.names) }
func (s store) Name(i int) string          { return s.names[i] }
func (s store) Read(i int) ([]byte, error) { return s.files[s.names[i]], nil }
func (s store) Checksum(i int) uint32      { return crc32.ChecksumIEEE(s.files[s.names[i]]) }

// Outcome spells a failure as tests compare it: [Works], or the throwable's simple name, and for
// a class that was not found, also that class.
func Outcome(failure *link.Failure) string {
	switch {
	case failure == nil:
		return Works
	case failure.Throws == "":
		return "launcher"
	case failure.Throws == link.NoClassDefFoundError:
		return "NoClassDefFoundError " + failure.Class
	}
	return filepath.Base(failure.Throws)
}

// Run launches [MainClass] and steps through its code. It returns the first failure.
func (p Program) Run(java *jdk.API) *link.Failure {
	class, failure := link.NewVM(link.Options{Java: java}).Load(p.Loader(), MainClass)
	if failure != nil {
		return failure
	}
	main, failure := class.Main()
	if failure != nil {
		return failure
	}
	return call(main, []*link.Class{nil})
}

// An activation holds, for each value, the class of the object or nil. Calls return nil.
type activation struct {
	method        *link.Method
	locals, stack []*link.Class
}

func call(method *link.Method, arguments []*link.Class) *link.Failure {
	code, _ := method.Class.File.Code(method.Member)
	if failure := method.Class.Link(); failure != nil || code == nil {
		return failure
	}
	a := &activation{method: method, locals: arguments}
	for _, in := range code.Instructions {
		if failure := a.step(in); failure != nil || in.Op.IsReturn() {
			return failure
		}
	}
	return nil
}

// replace takes values off the stack, and puts nil in their place.
func (a *activation) replace(pops, pushes int) (popped []*link.Class) {
	rest := len(a.stack) - pops
	popped = slices.Clone(a.stack[rest:])
	a.stack = append(a.stack[:rest], make([]*link.Class, pushes)...)
	return popped
}

func (a *activation) step(in classfile.Instruction) (failure *link.Failure) {
	switch op := in.Op; {
	case op == classfile.Aload:
		a.stack = append(a.stack, a.locals[in.A])
	case op == classfile.Dup:
		a.stack = append(a.stack, a.stack[len(a.stack)-1])
	case op == classfile.New:
		class, failure := a.method.Class.ResolveNew(int(in.A))
		if failure != nil {
			return failure
		}
		a.stack = append(a.stack, class)
		return class.Link()
	case op == classfile.Anewarray:
		_, failure = a.method.Class.ResolveClass(int(in.A))
	case op.IsFieldAccess():
		field, failure := a.method.ResolveField(op, int(in.A))
		if failure != nil {
			return failure
		}
		form := int(op - classfile.Getstatic) // its low bit is set for a write, its high one for an instance
		a.replace(form&1+form>>1, 1-form&1)
		return field.Class.Link()
	case op.IsCall():
		return a.invoke(in)
	case op != classfile.Checkcast:
		a.replace(op.StackEffect())
	}
	return failure
}

func (a *activation) invoke(in classfile.Instruction) *link.Failure {
	method, named, failure := a.method.ResolveMethod(in.Op, int(in.A))
	if failure != nil {
		return failure
	}
	parameters, result := classfile.SplitMethod(a.method.Class.File.Pool.Ref(int(in.A)).Descriptor, nil)
	if in.Op != classfile.Invokestatic {
		parameters = append(parameters, "this")
	}
	arguments := a.replace(len(parameters), classfile.Slots(result))
	switch in.Op {
	case classfile.Invokevirtual:
		method, failure = arguments[0].Select(method)
	case classfile.Invokeinterface:
		method, failure = arguments[0].SelectInterface(method, named)
	}
	if failure != nil {
		return failure
	}
	return call(method, arguments)
}
