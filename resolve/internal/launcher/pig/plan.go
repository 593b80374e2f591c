package pig

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/script"
	"jarscan/resolve/internal/models/plugincall"
	"jarscan/resolve/internal/piglatin"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// A plan holds a script's relations and the names of its functions.
type plan struct {
	// imports are put before a function's name, in order.
	imports []string
	// defined has what DEFINE has named, and namespaces those of the functions in other languages.
	defined    map[string]piglatin.Call
	namespaces map[string]bool
	relations  map[string]*relation
	// pending are the statements whose functions have not been looked for.
	pending []*relation
	// needsPlan says that the latest statement makes Pig look for them now.
	needsPlan  bool
	runsNoJobs bool
	// started and ran have the functions that need no second check.
	started map[piglatin.Call]*function
	ran     map[use]bool
}

// A function is one that Pig could make.
type function struct {
	isAlgebraic bool
	// stages are those of an algebraic one, as far as they are known.
	stages []piglatin.Call
}

// A use is a call, and whether Pig surely runs it in stages.
type use struct {
	piglatin.Call
	isCombined bool
}

type relation struct {
	line   finding.Step
	inputs []*relation
	// calls have the names of their classes, once the plan is built.
	calls            []piglatin.Call
	paths            []piglatin.Path
	isOutput, hasRun bool
	// groups and aggregates are those of its statement, and readers counts the statements that take its rows.
	groups, aggregates bool
	readers            int
}

func newPlan(imports string, runsNoJobs bool) plan {
	p := plan{
		imports: []string{""}, defined: map[string]piglatin.Call{}, namespaces: map[string]bool{}, relations: map[string]*relation{},
		started: map[piglatin.Call]*function{}, ran: map[use]bool{}, runsNoJobs: runsNoJobs,
	}
	for _, name := range append(texts.Items(imports, ":", strings.TrimSpace), "java.lang", "org.apache.pig.builtin", "org.apache.pig.impl.builtin") {
		p.imports = append(p.imports, strings.TrimSuffix(name, ".")+".")
	}
	return p
}

func (s *session) addRelation(statement piglatin.Statement) {
	made := &relation{line: s.Line(), isOutput: statement.Kind == piglatin.Store || statement.Kind == piglatin.Dump}
	made.paths, made.groups, made.aggregates = statement.Paths, statement.Groups, statement.Aggregates
	for _, name := range statement.Mentions {
		if input := s.relations[name]; input != nil {
			made.inputs = append(made.inputs, input)
		}
	}
	if len(made.inputs) > 0 {
		made.inputs[0].readers++
	}
	for _, call := range statement.Calls {
		made.calls = append(made.calls, s.meant(call))
	}
	for _, name := range statement.Outputs {
		s.relations[name] = made
	}
	s.pending = append(s.pending, made)
}

// meant gives the call that a name of DEFINE stands for, or else the call itself.
func (p *plan) meant(call piglatin.Call) piglatin.Call {
	if defined, found := p.defined[call.Name]; found {
		call.Name, call.Arguments = defined.Name, defined.Arguments
	}
	return call
}

// buildPlan makes each function of the statements so far, so a jar may be registered after its use. It then runs the outputs.
func (s *session) buildPlan() {
	var needed []*relation
	for _, r := range s.pending {
		for i, call := range r.calls {
			s.At(r.line, func() { r.calls[i].Name = s.start(call) })
		}
		s.At(r.line, func() { s.findSchemas(r) })
		if r.isOutput && !s.runsNoJobs {
			needed = append(needed, r)
		}
	}
	s.pending, s.needsPlan = nil, false
	for ; len(needed) > 0; needed = needed[1:] {
		if r := needed[0]; !r.hasRun {
			r.hasRun = true
			needed = append(needed, r.inputs...)
			isCombined := s.isCombined(r)
			for _, call := range r.calls {
				s.At(r.line, func() { s.execute(use{call, isCombined}) })
			}
			s.At(r.line, func() {
				if s.openPaths(r); r.groups {
					s.UseShuffleCodec()
				}
			})
		}
	}
}

// A role says which type a function must have, and which of its methods are called.
type role struct {
	noun, class string
	// planned are called in Pig's own JVM, and the others in tasks.
	planned, run string
}

var roles = map[piglatin.Role]role{
	piglatin.Eval:        {"function", pigPackage + "EvalFunc", "getArgToFuncMapping outputSchema", "exec finish"},
	piglatin.Loader:      {"loader", pigPackage + "LoadFunc", "relativeToAbsolutePath", "setLocation getInputFormat prepareToRead getNext"},
	piglatin.Storer:      {"storer", pigPackage + "StoreFuncInterface", "relToAbsPathForStoreLocation", "setStoreLocation getOutputFormat prepareToWrite putNext"},
	piglatin.Stage:       {"stage", pigPackage + "EvalFunc", "", "exec"},
	piglatin.Comparator:  {"comparator", pigPackage + "ComparisonFunc", "", ""},
	piglatin.Partitioner: {"partitioner", "org/apache/hadoop/mapreduce/Partitioner", "", "getPartition"},
}

func (r role) call(c *interp.Call, function interp.Value, methods string) {
	for method := range strings.FieldsSeq(methods) {
		script.Caller.Call(c, function, r.class, method)
	}
}

// resolve gives the class that a name stands for. It is empty for a function in another language.
func (s *session) resolve(name string) string {
	if namespace, _, isDotted := strings.Cut(name, "."); isDotted && s.namespaces[namespace] {
		return ""
	}
	for _, prefix := range s.imports {
		if s.Has(prefix + name) {
			return prefix + name
		}
	}
	if s.namespaces[""] && !strings.Contains(name, ".") {
		return ""
	}
	return name
}

// start does what the parser does for a call. It gives the name of the class, or nothing if there is none to run.
func (s *session) start(call piglatin.Call) string {
	kind := roles[call.Role]
	call.Name = s.resolve(call.Name)
	if s.started[call] != nil {
		return call.Name
	}
	s.Call.EnterPlugin("uses the "+kind.noun+" "+strings.ReplaceAll(call.Name, texts.Unresolved, "..."), func() {
		load := s.Load
		if call.Role == piglatin.Eval || call.Role == piglatin.Stage {
			load = s.LoadOwn
		}
		s.loadInvoked(call)
		switch class := load(call.Name); {
		case class == nil:
		case !class.Extends(kind.class):
			s.RefuseClass(class, "a "+kind.noun+" must be a "+classfile.BinaryName(kind.class))
		default:
			s.Ship(class)
			made := construct(s.Session, class, call.Arguments)
			kind.call(s.Call, made, kind.planned)
			s.started[call] = &function{isAlgebraic: class.Extends(algebraicClass)}
			s.started[call].stages = s.startStages(made)
		}
	})
	if s.started[call] == nil {
		return ""
	}
	return call.Name
}

// construct gives a function's constructor some strings, one by one or in an array.
func construct(in *script.Session, class *link.Class, arguments piglatin.Arguments) interp.Value {
	const text = "Ljava/lang/String;"
	if class == nil || in.Call.IsOpaque(class) {
		return interp.Null
	}
	if arguments == "" {
		return in.New(class)
	}
	var values []interp.Value
	for _, argument := range arguments.List() {
		value := interp.NonNull
		if texts.IsKnown(argument) {
			value = in.Call.String(argument)
		}
		values = append(values, value)
	}
	public := func(parameters string) *link.Method {
		if constructor := class.DeclaredMethod("<init>", "("+parameters+")V"); constructor != nil && constructor.Flags.Has(classfile.Public) {
			return constructor
		}
		return nil
	}
	if constructor := public(strings.Repeat(text, len(values))); constructor != nil {
		return in.Call.Construct(constructor, values...)
	}
	if constructor := public("[" + text); constructor != nil {
		return in.Call.Construct(constructor, in.Call.Array(in.Call.ArrayOf(in.Call.VM().JDK("java/lang/String")), values...))
	}
	in.RefuseClass(class, fmt.Sprintf("it has no public constructor that takes the arguments of the script, which are %d", len(values)))
	return interp.Null
}

// loadInvoked does as InvokeForString('CLASS.METHOD', ...) and its like, which look the class up when they are made.
func (s *session) loadInvoked(call piglatin.Call) {
	if !strings.HasPrefix(classfile.InternalName(call.Name), builtinPackage+"InvokeFor") || call.Arguments == "" {
		return
	}
	method := call.Arguments.List()[0]
	if dot := strings.LastIndexByte(method, '.'); dot > 0 {
		s.Load(s.resolve(method[:dot]))
	}
}

// execute runs a function on records.
func (s *session) execute(call use) {
	if call.Name == "" || s.ran[call] {
		return
	}
	s.ran[call] = true
	action := "runs the " + roles[call.Role].noun + " " + call.Name
	stages, mayCombine := s.started[call.Call].stages, s.mayCombine()
	run := func(in *script.Session) { evaluate(in, call, stages, mayCombine) }
	switch class := s.Load(call.Name); {
	case class == nil || s.Call.IsOpaque(class):
	case s.shipsMore(class):
		s.Call.EnterPlugin(action, func() { run(s.Session) })
	default:
		s.InTasks(action, run)
	}
}

// shipsMore reports whether a function names further jars for its tasks. They are taken to be all that it needs of Pig's class path.
func (s *session) shipsMore(class *link.Class) bool {
	o := s.Call.SomeObject(class)
	return slices.ContainsFunc([]string{"EvalFunc", "LoadFunc", "StoreResources"}, func(supertype string) bool {
		return plugincall.Overrides(s.Call, o, pigPackage+supertype, "getShipFiles")
	})
}
