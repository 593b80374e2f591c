package engine

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/ownership"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// annotations runs the user's classes that frameworks find by their annotations.
type annotations struct {
	*run
	loader *link.Loader
	inUse  map[*jarscan.Source]bool
}

// helpOptions make a command print something, and do no work.
var helpOptions = []string{"-h", "-?", "-help", "--help", "help", "-V", "-version", "--version"}

// ofFrameworks keeps the annotations that come from a jar in use.
func (a annotations) ofFrameworks(all []classfile.VisibleAnnotation) []classfile.VisibleAnnotation {
	return slices.DeleteFunc(all, func(annotation classfile.VisibleAnnotation) bool {
		copies := a.loader.Copies(annotation.Type, a.machine.VM.Java.Release)
		return len(copies) == 0 || !a.inUse[copies[0].Source] || copies[0].Platform ||
			texts.HasAnyPrefix(annotation.Type, knownlibs.CompilersAnnotations...)
	})
}

// An annotated class has a framework's annotations, on itself or on methods.
type annotated struct {
	file *classfile.Class
	// handOver is the call that gave it to that framework, or nil.
	handOver *interp.HandOver
	// isNamed says that a word of the command line names it, as a subcommand.
	isNamed bool
}

func (a annotations) runClasses(files []*classfile.Class) {
	var classes []annotated
	var first *interp.Condition
	for _, file := range files {
		if class, found := a.examine(file); found {
			classes = append(classes, class)
			if first == nil && class.handOver != nil {
				first = class.handOver.At
			}
		}
	}
	// A class that is handed over under no name is the one that runs, unless the command line picks another.
	picksOther := slices.ContainsFunc(classes, func(class annotated) bool { return class.isNamed })
	for _, class := range classes {
		var handOver *interp.Condition
		switch {
		case a.isArgument(helpOptions):
		case class.isNamed:
			handOver = first
		case class.handOver != nil && len(class.handOver.Words) == 0 && !picksOther:
			handOver = class.handOver.At
		}
		a.runClass(class.file, handOver)
	}
}

func (a annotations) isArgument(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(a.process.Arguments, word) })
}

func (a annotations) examine(file *classfile.Class) (class annotated, found bool) {
	class.file = file
	all := a.ofFrameworks(file.Annotations())
	class.isNamed = slices.ContainsFunc(all, func(annotation classfile.VisibleAnnotation) bool { return a.isArgument(annotation.Texts) })
	for i := range file.Methods {
		all = append(all, a.ofFrameworks(file.MemberAnnotations(&file.Methods[i]))...)
	}
	if len(all) == 0 || file.Flags.Has(classfile.Abstract) {
		return class, false
	}
	if loaded, _ := a.machine.VM.Load(a.loader, file.Name); loaded != nil {
		for _, handOver := range a.machine.HandOvers(loaded) {
			isTo := func(annotation classfile.VisibleAnnotation) bool {
				return ownership.AreRelated(annotation.Type, handOver.To.Name)
			}
			if slices.ContainsFunc(all, isTo) {
				class.handOver = &handOver
				class.isNamed = class.isNamed || a.isArgument(handOver.Words)
			}
		}
	}
	return class, true
}

// runClass makes an instance of a class, and calls its annotated methods and the one that runs it as a task.
func (a annotations) runClass(file *classfile.Class, handOver *interp.Condition) {
	name := classfile.BinaryName(file.Name)
	lead := finding.Step{Where: name, Action: "has annotations by which a framework may find it"}
	a.runOffered(lead, handOver, func(c *interp.Call) {
		class := Require(c, a.loader, name)
		if class == nil {
			return
		}
		instance := makeAsFramework(c, class)
		for i := range class.Methods {
			m := &class.Methods[i]
			args := []interp.Value{instance}
			if m.Flags.Has(classfile.Static) {
				args = nil
			}
			if share := a.callShare(m); share > 0 {
				c.Maybe(share, func() { c.Escape(c.Invoke(m, args...)) })
			}
		}
	})
}

// callShare is how often a framework that uses a class calls one of its methods.
func (a annotations) callShare(m *link.Method) float32 {
	marks := a.ofFrameworks(m.Class.File.MemberAnnotations(m.Member))
	hasValues := func(annotation classfile.VisibleAnnotation) bool { return !annotation.IsMarker }
	isNamed := func(annotation classfile.VisibleAnnotation) bool { return a.isArgument(annotation.Texts) }
	switch {
	case m.Name[0] == '<':
		return 0
	case isTaskMethod(m), slices.ContainsFunc(marks, isNamed):
		return 1
	case len(marks) == 0:
		return 0
	// Values may say when it is called, and parameters that it waits for an event or a request.
	case slices.ContainsFunc(marks, hasValues), !strings.HasPrefix(m.Descriptor, "()"):
		return frameworkShare
	default:
		return 1
	}
}

// isTaskMethod reports whether a method is the run or call of an interface that its class implements.
func isTaskMethod(m *link.Method) bool {
	return (m.Name == "run" || m.Name == "call") && slices.ContainsFunc(m.Class.AllInterfaces(), func(i *link.Class) bool {
		return i.DeclaredMethod(m.Name, m.Descriptor) != nil
	})
}
