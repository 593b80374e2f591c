package engine

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/ownership"
	"jarscan/resolve/link"
)

// maxOfOtherModules bounds the classes that are run from the program's other jars.
const maxOfOtherModules = 200

// runOtherModules runs the annotated classes of other jars that the user's lead a framework to.
func (a annotations) runOtherModules(classes []*annotated) {
	seen := map[string]bool{}
	queue := slices.Clone(classes)
	for i := 0; i < len(queue) && len(queue)-len(classes) < maxOfOtherModules; i++ {
		for _, name := range a.leadsOf(queue[i]) {
			if seen[name] {
				continue
			}
			seen[name] = true
			if class := a.inOtherModule(name); class != nil {
				a.runClass(class.file, nil)
				queue = append(queue, class)
			}
		}
	}
}

// leadsOf lists the classes that a framework may go on to: those that the annotations refer to, those
// of the packages that it is told to scan, and those that it is asked to inject.
func (a annotations) leadsOf(class *annotated) []string {
	names := slices.Clone(class.refersTo)
	for _, annotation := range class.own {
		for _, pkg := range annotation.Names {
			names = append(names, a.classesUnder(classfile.InternalName(pkg))...)
		}
	}
	if class.handOver != nil {
		names = append(names, a.classesUnder(classfile.PackageOf(class.file.Name))...)
	}
	for _, field := range class.file.Fields {
		names = append(names, classfile.ClassOf(field.Descriptor))
	}
	for _, method := range class.file.Methods {
		if method.Name == "<init>" {
			parameters, _ := classfile.SplitMethod(method.Descriptor, nil)
			for _, parameter := range parameters {
				names = append(names, classfile.ClassOf(parameter))
			}
		}
	}
	return names
}

func (a annotations) classesUnder(tree string) (names []string) {
	for _, entry := range a.loader.Entries {
		if tree == "" || entry.Platform || !slices.ContainsFunc(entry.Source.Packages(a.machine.VM.Java.Release), isUnder(tree)) {
			continue
		}
		for _, pkg := range ownership.Trees([]*jarscan.Source{entry.Source}, tree) {
			names = append(names, pkg.Classes...)
		}
	}
	return names
}

func isUnder(tree string) func(pkg string) bool {
	return func(pkg string) bool { return pkg == tree || strings.HasPrefix(pkg, tree+"/") }
}

// inOtherModule gives nil unless a class is annotated, and neither the user's own nor a part of its framework.
func (a annotations) inOtherModule(name string) *annotated {
	release := a.machine.VM.Java.Release
	copies := a.loader.Copies(name, release)
	if len(copies) == 0 || copies[0].Platform || a.process.Own(&link.Class{Name: name, Entry: copies[0].Entry}) {
		return nil
	}
	file, err := copies[0].Source.Class(name, release)
	if err != nil {
		return nil
	}
	class := a.examine(file)
	isFramework := func(annotation classfile.VisibleAnnotation) bool { return ownership.AreRelated(annotation.Type, name) }
	if class == nil || slices.ContainsFunc(class.own, isFramework) {
		return nil
	}
	return class
}
