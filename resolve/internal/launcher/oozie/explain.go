package oozie

import (
	"path"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// commonPackages are those of the sharelib that every action gets, beyond what Hadoop has.
var commonPackages = []string{launcherPackage, "org/json/simple/"}

// Explain implements [engine.Explainer]: it says, in Oozie's terms, why a class does not arrive.
func (l *application) Explain(d *engine.Draft) {
	s := l.actionOf(d)
	if s == nil {
		return
	}
	if setting := s.Setting(d.Subject); setting.Key != "" && len(d.Chain) == 1 {
		d.Subject = setting.Key
		d.Chain[0] = s.Step(setting.Origin, "sets it")
	} else if len(d.Chain) > 1 && d.Chain[1].Where == d.Chain[0].Where && d.Chain[1].File == d.Chain[0].File {
		d.Chain = d.Chain[1:] // the line of a setting says more than that of its action
	}
	if d.Rule == string(hadoop.MixedAPI) && s.kind() == mapReduce {
		d.Fixes = nil // they are about a driver
	}
	if d.Rule == string(link.MissingClass) && d.Need != nil {
		s.explainMissing(d)
	}
	if s.Fallback && d.IsError() {
		d.Doubts = append(d.Doubts, s.fallbackDoubt())
	}
}

func (s *shippedAction) explainMissing(d *engine.Draft) {
	class := d.Need.Class
	isCommon := texts.HasAnyPrefix(class, commonPackages...)
	if isCommon && !s.sharelib.isKnown() {
		d.Certainty = engine.Noteworthy
		d.Need = nil
		d.Outcome = ""
		d.Doubts = nil
		d.Statement = d.Subject + " is presumed to be in the sharelib " + commonSharelib
		d.Because(engine.Text("no sharelib was given, so the code that needs the class was not looked into"))
		return
	}
	if supplier, reason := s.misplacedJarWith(class); supplier != nil {
		d.Because(engine.Text(supplier.Path + " has the class, but " + reason))
		d.Need.Suppliers = append([]*jarscan.Source{supplier}, slices.DeleteFunc(d.Need.Suppliers, func(other *jarscan.Source) bool {
			return other.Path == supplier.Path
		})...)
		return
	}
	switch meant := s.intendedClass(d); {
	case s.kind() == javaMain && s.isShipped(class) && d.Need.Process.Name != launcherName:
		d.Because(engine.Text("the launcher has the class, but a job that a java action submits gets the action's jars only if it loads the action's configuration"))
	case meant != "" && meant == classfile.BinaryName(jarscan.PastedName(d.Subject)):
		d.Because(engine.Text("it is loaded by its binary name, which has dots and nothing around it: " + meant))
	case s.Workflow.Parent != nil && len(d.Need.Suppliers) > 0 && !s.Workflow.Properties.Bool(inheritKey, false):
		d.Causes = append(d.Causes, engine.Text("a sub-workflow gets its parent's lib/ only with "+inheritKey+"=true"))
	}
}

// misplacedJarWith finds a jar of the application that has a class and is on no class path.
func (s *shippedAction) misplacedJarWith(class string) (supplier *jarscan.Source, reason string) {
	outers := map[*jarscan.Source]string{}
	var order []*jarscan.Source
	for _, file := range s.misplaced {
		if source, err := file.Open(s.request.Opener); err == nil {
			if source.HasClass(class, s.release()) {
				return source, file.reason
			}
			outers[source] = file.reason
			order = append(order, source)
		}
	}
	for _, jar := range s.jars {
		outers[jar.Source] = "Oozie does not look for jars inside a jar"
		order = append(order, jar.Source)
	}
	for _, outer := range order {
		if nested := outer.NestedWith(class, s.release()); nested != nil {
			return nested, outers[outer]
		}
	}
	return nil, ""
}

// intendedClass finds the class that is nearest to one that is asked for by name, or gives "".
func (s *shippedAction) intendedClass(d *engine.Draft) string {
	if d.Throws != classfile.BinaryName(link.ClassNotFoundException) {
		return ""
	}
	release := s.release()
	typed := jarscan.PastedName(d.Subject)
	var names []string
	for _, jar := range s.jars {
		names = append(names, jar.Source.ClassNames(release)...)
	}
	if strings.HasPrefix(classfile.BinaryName(typed), "org.apache.") {
		for _, jar := range s.cluster.Platform.Sources() {
			if strings.HasPrefix(path.Base(jar.Path), "hadoop-") {
				names = append(names, jar.ClassNames(release)...)
			}
		}
	}
	if slices.Contains(names, classfile.InternalName(typed)) {
		return classfile.BinaryName(typed)
	}
	near := append(jarscan.NewSpeller(typed).Nearest(names), jarscan.NearestName(classfile.InternalName(typed), names))
	return classfile.BinaryName(near[0])
}

func (s *shippedAction) isShipped(class string) bool {
	return slices.ContainsFunc(entriesOf(s.jars), s.holds(class))
}
