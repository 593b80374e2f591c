package pyspark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/python"
	"jarscan/resolve/internal/texts"
)

// gatewayAttribute gives the ways to the JVM that a session and a context have, or nil.
func (l *library) gatewayAttribute(name string) value {
	switch name {
	case "_jvm", "jvm":
		return l.jvm
	case "_gateway":
		return &model{Get: l.gatewayAttribute}
	case "_jsc", "_jsparkSession":
		return l.javaContext()
	}
	return nil
}

// javaContext stands for the JVM's own context and session.
func (l *library) javaContext() *model {
	return &model{Method: func(name string, a args) value {
		switch name {
		case "hadoopConfiguration":
			return l.runningConf(hadoopPrefix)
		case "sc", "sparkContext":
			return l.javaContext()
		case "addJar":
			l.withText(a.Get(0, ""), func(jar string) { l.request(AddJar{jar}) })
		}
		return python.Unknown
	}}
}

func (l *library) javaImport(a args) value {
	const maxImports = 200
	l.eachName(a.Get(1, "import_str"), "class", func(name string) {
		if len(l.imports) < maxImports {
			l.imports = texts.AppendNew(slices.Clip(l.imports), name)
		}
	})
	return python.None
}

// javaName is a package, a class or a member. Py4j takes any name, and fails only when one that it lacks is called.
func (l *library) javaName(dotted string) *model {
	const longest = 1000
	return &model{
		IsVague: dotted != "",
		Get: func(name string) value {
			if len(dotted) > longest {
				return nil
			}
			return l.javaName(strings.TrimPrefix(dotted+"."+name, "."))
		},
		Call: func(a args) value { return l.callJava(nil, dotted, a) },
	}
}

// A javaObject is the Native of what a call through py4j gives.
type javaObject struct {
	step *Step
	// path is set for a Path or a URI.
	path value
}

func (l *library) callJava(on *javaObject, name string, a args) value {
	call := JavaCall{Name: name, Imports: l.imports}
	if a.IsCounted() {
		call.Arguments = make([]any, len(a.Positional))
	}
	for i := range call.Arguments {
		switch v := a.Positional[i].(type) {
		case string, bool:
			call.Arguments[i] = v
		default:
			if o, isJava := python.NativeOf[*javaObject](v); isJava {
				call.Arguments[i] = o.step
			}
		}
	}
	if on != nil {
		call.On = on.step
	}
	made := &javaObject{step: l.request(call)}
	first := a.Get(0, "")
	if o, isJava := python.NativeOf[*javaObject](first); isJava && o.path != nil {
		first = o.path
	}
	switch dotted := "." + name; {
	case on != nil && on.path != nil && name == "getFileSystem":
		l.usePath(on.path, false)
	case on != nil && name == "toUri":
		made.path = on.path
	case strings.HasSuffix(dotted, ".Path"), strings.HasSuffix(dotted, ".URI"), strings.HasSuffix(dotted, ".URI.create"):
		made.path = first
	case strings.HasSuffix(dotted, ".FileSystem.get"):
		l.usePath(first, false)
	case strings.HasSuffix(dotted, ".Class.forName") && !texts.IsKnown(python.Text(first)):
		l.computed("class")
	}
	return &model{Native: made, IsVague: true, Method: func(name string, a args) value { return l.callJava(made, name, a) }}
}
