package python

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/internal/python/syntax"
	"jarscan/resolve/internal/texts"
)

// Args are the arguments of a call.
type Args struct {
	Positional []Value
	Keywords   []Entry
}

// Get gives the argument at a position or with a name, or None. The position is -1 for a keyword alone.
func (a Args) Get(position int, name string) Value {
	v := a.find(position, name)
	if v == nil {
		return None
	}
	if mayBeAbsent(v) {
		return &choice{append(slices.Clone(alternatives(without(without(v, absent{}), None))), None), v.(*choice).condition}
	}
	return v
}

func (a Args) find(position int, name string) Value {
	if i := indexOf(a.Keywords, name); i >= 0 && name != "" {
		return a.Keywords[i].Value
	}
	switch {
	case position < 0:
		return nil
	case !areSure(a.Positional[:min(position+1, len(a.Positional))]):
		return Unknown
	case position < len(a.Positional):
		return a.Positional[position]
	}
	return nil
}

// HasUnknownKeywords reports whether a dict that is not known gives some of them.
func (a Args) HasUnknownKeywords() bool {
	return slices.ContainsFunc(a.Keywords, func(e Entry) bool { return !isKey(e.Key) })
}

// IsCounted reports whether it is known how many positional arguments there are.
func (a Args) IsCounted() bool { return areSure(a.Positional) }

// EachKeyword runs body for each keyword argument, under a condition for those that may be absent.
func (m *Machine) EachKeyword(a Args, body func(key, v Value)) { m.eachEntry(a.Keywords, body) }

// All lists the values of the arguments.
func (a Args) All() []Value {
	values := slices.Clone(a.Positional)
	for _, e := range a.Keywords {
		values = append(values, e.Value)
	}
	return values
}

func (a Args) after(first ...Value) Args { return Args{slices.Concat(first, a.Positional), a.Keywords} }

// anyArguments are those of a call that code which is not read makes.
var anyArguments = Args{[]Value{more{}}, []Entry{{Unknown, Unknown}}}

func (m *Machine) arguments(list []syntax.Expr) (a Args) {
	for _, e := range list {
		switch e := e.(type) {
		case *syntax.Starred:
			a.Positional = append(a.Positional, Items(m.eval(e.Value))...)
		case *syntax.Pair:
			if e.Key == nil {
				a.Keywords = append(a.Keywords, m.entriesOf(m.eval(e.Value))...)
			} else {
				a.Keywords = append(a.Keywords, Entry{m.eval(e.Key), m.eval(e.Value)})
			}
		default:
			a.Positional = append(a.Positional, m.eval(e))
		}
		m.charge((len(a.Positional) + len(a.Keywords)) / maxItems)
	}
	return a
}

type function struct {
	*syntax.Function
	defaults []Value
	closure  *scope
	// owner is the class in whose body it is defined, or nil.
	owner *class
	// isWrapped says that a decorator which is not read may give it its arguments.
	isWrapped, hasRun bool
	running           int
	// options are those of click, which reads them from the command line if isCommand is set.
	options   []Args
	isCommand bool
}

// A method is a function with its first argument.
type method struct {
	function *function
	receiver Value
}

func (m *Machine) define(definition *syntax.Function) *function {
	here := m.frame.scope
	f := &function{Function: definition, closure: here, owner: here.class}
	if f.owner != nil {
		f.closure = here.outer
	}
	for _, p := range definition.Parameters {
		f.defaults = append(f.defaults, m.evalOr(p.Default, Unknown))
	}
	return f
}

// Call calls a value.
func (m *Machine) Call(callee Value, a Args) Value {
	if m.charge(1); m.isStopped() || !m.descend() {
		return Unknown
	}
	defer m.ascend()
	return m.Each(without(callee, None), func(callee Value) Value {
		switch callee := callee.(type) {
		case *function:
			return m.callFunction(callee, a)
		case method:
			return m.callFunction(callee.function, a.after(callee.receiver))
		case *class:
			return m.instantiate(callee, a)
		case *instance:
			return m.Call(m.Attribute(callee, "__call__"), a)
		case *Model:
			if callee.Call != nil {
				return callee.Call(a)
			}
		case unknown:
			return m.callUnread(callee.name, a)
		}
		return m.callUnread("", a)
	})
}

func (m *Machine) callMethod(receiver Value, name string, positional ...Value) Value {
	return m.Call(m.Attribute(receiver, name), Args{Positional: positional})
}

// maxRecursion is how often a function is followed into itself.
const maxRecursion = 3

func (m *Machine) callFunction(f *function, a Args) Value {
	if f.running >= maxRecursion {
		m.MayThrow()
		return Unknown
	}
	if f.isCommand && len(a.All()) == 0 {
		a = m.commandArguments(f)
	} else if f.isWrapped && len(a.All()) == 0 {
		a = anyArguments
	}
	here := &frame{Frame: Frame{Function: f.title(), File: f.closure.module.file}, caller: m.frame, scope: m.bind(f, a), function: f}
	if f.IsGenerator {
		here.yielded = m.NewList()
	}
	f.hasRun = true
	f.running++
	m.frame = here
	result := m.gather(func(end *meeting) Value {
		here.returned = end
		m.block(f.Body)
		return None
	})
	m.frame = here.caller
	f.running--
	if f.IsGenerator {
		return here.yielded
	}
	return result
}

func (f *function) title() string {
	if f.owner != nil {
		return f.owner.name + "." + f.Name
	}
	return f.Name
}

// bind makes the variables of a call.
func (m *Machine) bind(f *function, a Args) *scope {
	s := newScope(f.closure)
	position := 0
	m.charge(len(f.Parameters) * (1 + len(a.Keywords)/16))
	for i, p := range f.Parameters {
		var v Value
		switch p.Stars {
		case "*":
			rest := a.Positional[min(max(position, 0), len(a.Positional)):]
			if position >= 0 && !areSure(a.Positional[:len(a.Positional)-len(rest)]) {
				rest = []Value{more{}}
			}
			v, position = m.NewList(rest...), -1
		case "**":
			v = m.newDict(slices.DeleteFunc(slices.Clone(a.Keywords), func(e Entry) bool {
				name, _ := e.Key.(string)
				return s.get(name) != nil
			}))
		default:
			if v = a.find(position, p.Name); v == nil && a.HasUnknownKeywords() {
				v = Unknown
			}
			if v = m.orElse(cmp.Or(v, f.defaults[i]), f.defaults[i]); position >= 0 {
				position++
			}
		}
		s.cell(p.Name).value = v
	}
	return s
}

// isCode reports whether calling a value, or an attribute of it, would run some of the script.
func isCode(v Value) bool {
	switch v.(type) {
	case *function, method, *class, *module:
		return true
	}
	return false
}

// computedCode stands for a part of the script that is picked by a name which is not known.
func (m *Machine) computedCode() Value {
	code := &Model{IsVague: true}
	code.Call = func(Args) Value {
		m.Gap("it calls a function whose name is computed")
		return Unknown
	}
	code.Join = func(Value) Value { return code }
	return code
}

// callUnread calls code that is not read, which may call the functions that it is given.
func (m *Machine) callUnread(name string, a Args) Value {
	root, _, _ := strings.Cut(strings.TrimSuffix(name, "()"), ".")
	if root != "logging" {
		m.MayThrow()
	}
	if root != "" && !isStandard(root) && !m.isLibrary(root) {
		m.result.Unread = texts.AppendNew(m.result.Unread, root)
	}
	if !isStandard(root) {
		if result := m.library.Pass(name, a); result != nil {
			return result
		}
	}
	m.CallBack(a)
	if root == "" {
		return Unknown
	}
	return unknown{root + "()"}
}

// CallBack calls the functions among some arguments, as something that may happen.
func (m *Machine) CallBack(a Args) {
	for _, v := range a.All() {
		given := anyArguments
		if v == a.find(-1, "target") && a.find(-1, "args") != nil { // as for a thread
			given = Args{Items(a.Get(-1, "args")), m.entriesOf(a.Get(-1, "kwargs"))}
		}
		if slices.ContainsFunc(alternatives(v), isFunction) {
			m.Maybe(Callback, func() { m.Call(v, given) })
		}
	}
}

func isFunction(v Value) bool {
	_, isPartial := NativeOf[partial](v)
	_, isMethod := v.(method)
	_, isPlain := v.(*function)
	return isPartial || isMethod || isPlain
}

// A handedFunction has been given to code that is not read.
type handedFunction struct {
	method
	at frame
}

func (m *Machine) hand(f *function, receiver Value) {
	m.handed = append(m.handed, handedFunction{method{f, receiver}, *m.frame})
}

// callHanded runs those of them that nothing was seen to call, as a framework may.
func (m *Machine) callHanded() {
	for len(m.handed) > 0 { // each may hand over more
		h := m.handed[0]
		if m.handed = m.handed[1:]; !h.function.hasRun {
			m.frame = &h.at
			m.Maybe(Callback, func() { m.callFunction(h.function, anyArguments.after(h.receiver)) })
		}
	}
}

// decorate takes a decorator that is not read to keep the function as it is.
func (m *Machine) decorate(decorator, v Value) Value {
	unread, isUnread := decorator.(unknown)
	if !isUnread {
		return m.Call(decorator, Args{Positional: []Value{v}})
	}
	root, _, _ := strings.Cut(strings.TrimSuffix(unread.name, "()"), ".")
	if f, isPlain := v.(*function); isPlain && !isStandard(root) {
		f.isWrapped = true
		m.hand(f, Unknown)
	}
	return v
}
