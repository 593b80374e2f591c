package pig

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/piglatin"
	"jarscan/resolve/internal/texts"
)

const scriptingPackage = "org.apache.pig.scripting."

// A scriptEngine runs the functions of another language.
type scriptEngine struct {
	// class is Pig's, and library one that it needs of the language's own.
	class, library string
	// isBundled says that Pig's tarball and Oozie's sharelib have all that it needs.
	isBundled bool
}

var scriptEngines = map[string]scriptEngine{
	"jython":           {scriptingPackage + "jython.JythonScriptEngine", "org.python.util.PythonInterpreter", true},
	"streaming_python": {scriptingPackage + "streaming.python.PythonScriptEngine", "", true},
	"jruby":            {scriptingPackage + "jruby.JrubyScriptEngine", "org.jruby.embed.ScriptingContainer", false},
	"groovy":           {scriptingPackage + "groovy.GroovyScriptEngine", "groovy.util.GroovyScriptEngine", false},
	"javascript":       {scriptingPackage + "js.JsScriptEngine", "org.mozilla.javascript.Context", false},
}

// registerScript takes a file of functions. With no engine, Pig only ships it.
func (s *session) registerScript(statement piglatin.Statement) {
	if texts.IsKnown(statement.Value) && !s.IsResource(statement.Value) {
		s.OpenPath(statement.Value)
		s.Need(s.located(statement.Value))
	}
	if statement.Engine != "" {
		s.namespaces[statement.Name] = true
		s.Call.EnterPlugin("starts the script engine", func() { s.startEngine(statement.Engine) })
	}
}

// startEngine takes the name of a language, or of a class.
func (s *session) startEngine(name string) {
	engine := scriptEngine{class: name}
	for language, known := range scriptEngines {
		if name == language || name == known.class {
			engine = known
		}
	}
	switch {
	case s.IsComputed("script engine", name), engine.isBundled && !s.HasTool():
	case !strings.Contains(engine.class, "."):
		s.RefuseName(name, "Pig's script engines are groovy, javascript, jruby, jython and streaming_python")
	case !s.HasTool() || engine.library == "":
		if class := s.Load(engine.class); class != nil && !class.Extends(classfile.InternalName(scriptingPackage+"ScriptEngine")) {
			s.RefuseClass(class, "a script engine must be a "+scriptingPackage+"ScriptEngine")
		}
	default:
		s.NeedLibrary(engine.library, "put the jar of that language on "+pathVariable+", or in lib/ of an Oozie application")
	}
}
