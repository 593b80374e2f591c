package oozie

import (
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/hadoop"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// commonPackages are those of the sharelib that every action gets, beyond what Hadoop has.
var commonPackages = []string{launcherPackage, "org/json/simple/"}

// Explain implements [engine.Explainer]: it says, in Oozie's terms, why a class does not arrive.
func (l *application) Explain(f *engine.Draft) {
	s := l.startOf(f)
	if s == nil {
		return
	}
	if setting := s.Setting(f.Subject); setting.Key != "" && len(f.Chain) == 1 {
		f.Subject, f.Chain[0] = setting.Key, s.Step(setting.Origin, "sets it")
	} else if len(f.Chain) > 1 && f.Chain[1].Where == f.Chain[0].Where && f.Chain[1].File == f.Chain[0].File {
		f.Chain = f.Chain[1:] // the line of a setting says more than that of its action
	}
	if f.Rule == string(hadoop.MixedAPI) && s.kind() == mapReduce {
		f.Fixes = nil // they are about a driver
	}
	if f.Rule == string(link.MissingClass) && f.Need != nil {
		s.explainMissing(f)
	}
	if s.Fallback && f.IsError() {
		f.Doubts = append(f.Doubts, engine.Doubt{Kind: engine.Conditional, Reason: "only an error transition leads to action " + s.Name})
	}
}

func (s *start) explainMissing(f *engine.Draft) {
	class := f.Need.Class
	isCommon := texts.HasAnyPrefix(class, commonPackages...)
	if isCommon && !s.sharelib.isKnown() {
		f.Certainty, f.Need = engine.Harmless, nil
		f.Outcome, f.Doubts = "", nil
		f.Statement = f.Subject + " is presumed to be in the sharelib " + commonSharelib
		f.Because(engine.Text("no sharelib was given, so the code that needs the class was not looked into"))
		return
	}
	if supplier, reason := s.strayWith(class); supplier != nil {
		f.Because(engine.Text(supplier.Path + " has the class, but " + reason))
		f.Need.Suppliers = append([]*jarscan.Source{supplier}, slices.DeleteFunc(f.Need.Suppliers, func(other *jarscan.Source) bool {
			return other.Path == supplier.Path
		})...)
		return
	}
	switch meant := s.meant(f); {
	case s.kind() == javaMain && s.isShipped(class) && f.Need.Process.Name != launcherName:
		f.Because(engine.Text("the launcher has the class, but a job that a java action submits gets the action's jars only if it loads the action's configuration"))
	case meant != "" && meant == classfile.BinaryName(jarscan.PastedName(f.Subject)):
		f.Because(engine.Text("it is loaded by its binary name, which has dots and nothing around it: " + meant))
	case s.Workflow.Parent != nil && len(f.Need.Suppliers) > 0 && !s.Workflow.Properties.Bool(inheritKey, false):
		f.Causes = append(f.Causes, engine.Text("a sub-workflow gets its parent's lib/ only with "+inheritKey+"=true"))
	}
}

// strayWith finds a jar of the application that has a class and is on no class path.
func (s *start) strayWith(class string) (supplier *jarscan.Source, reason string) {
	outers := map[*jarscan.Source]string{}
	var order []*jarscan.Source
	for _, file := range s.strays {
		if source, err := file.Open(s.request.Opener); err == nil {
			if source.HasClass(class, s.cluster.Runtime.API.Release) {
				return source, file.reason
			}
			outers[source], order = file.reason, append(order, source)
		}
	}
	for _, jar := range s.jars {
		outers[jar.Source], order = "Oozie does not look for jars inside a jar", append(order, jar.Source)
	}
	for _, outer := range order {
		if nested := outer.NestedWith(class, s.cluster.Runtime.API.Release); nested != nil {
			return nested, outers[outer]
		}
	}
	return nil, ""
}
