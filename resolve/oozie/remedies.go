package oozie

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
	"jarscan/resolve/oozie/app"
	"jarscan/resolve/oozie/document"
)

// maxSuppliers is how many of the jars that hold a class are tried.
const maxSuppliers = 2

// edits are the changes that a fix makes to an application.
type edits struct {
	// cures is the place of the action that the fix is for.
	cures string
	// added jars go into lib/; removed ones, by path, are taken away.
	added         []*jarscan.Source
	removed       []string
	systemLibPath bool
	actions       []func(*app.Action)
}

func (e edits) apply(action *app.Action) *app.Action {
	if len(e.actions) == 0 {
		return action
	}
	changed := *action
	changed.Conf = slices.Clone(action.Conf)
	for _, edit := range e.actions {
		edit(&changed)
	}
	return &changed
}

func (s *start) remedy(action string, change func(*edits)) engine.Remedy {
	e := s.edits
	e.cures = s.place()
	e.added, e.removed, e.actions = slices.Clip(e.added), slices.Clip(e.removed), slices.Clip(e.actions)
	change(&e)
	return engine.Remedy{Fix: finding.Fix{Action: action}, Launch: s.with(e)}
}

// place tells an action from the others by its name and its file, as the steps of a finding do.
func (s *start) place() string { return placeOf(s.at()) }

func placeOf(step finding.Step) string { return step.Where + " in " + step.File }

// startOf finds the action in which a finding arises, or nil.
func (l *application) startOf(f *engine.Draft) *start {
	if len(f.Chain) == 0 {
		return nil
	}
	return l.startsByPlace()[placeOf(f.Chain[0])]
}

func (l *application) indexStarts() map[string]*start {
	index := map[string]*start{}
	for _, s := range slices.Backward(l.starts()) {
		index[s.place()] = s
	}
	return index
}

func (l *application) Remedies(f *engine.Draft) []engine.Remedy {
	s := l.startOf(f)
	if s == nil {
		return nil
	}
	if _, settings := l.cluster.Advice(f); settings != nil {
		return s.rewiring(settings)
	}
	need := f.Need
	switch {
	case f.Rule == missingSharelib && f.Subject == useSystemLibPath:
		return []engine.Remedy{s.remedy("set "+useSystemLibPath+"=true in the job's properties", func(e *edits) { e.systemLibPath = true })}
	case f.Rule == string(hadoop.WrongRole) || f.Rule == string(hadoop.MixedAPI):
		return append(s.movingTo(job.New), s.movingTo(job.Old)...)
	case need == nil || need.Java != 0:
		return nil
	case need.Loaded != nil:
		return s.unshadowing(need)
	case s.isShipped(need.Class):
		return s.handingOn()
	}
	return append(s.renaming(f), s.supplying(need, "")...)
}

// rewiring proposes settings for an action, and for the others that have the same mapper.
func (s *start) rewiring(settings []job.Setting) []engine.Remedy {
	mapperOf := func(a *app.Action) string { return a.Setting(job.New.Mapper).Value + a.Setting(job.Old.Mapper).Value }
	var steps []string
	for _, setting := range settings {
		if setting.Value == "" {
			steps = append(steps, "take out "+cmp.Or(s.Setting(setting.Key).Key, setting.Key))
		} else {
			steps = append(steps, "set "+setting.Key+" to "+setting.Value.String())
		}
	}
	return []engine.Remedy{s.remedy("in the action's <configuration>, "+texts.And(steps), func(e *edits) {
		e.actions = append(e.actions, func(a *app.Action) {
			if mapperOf(a) != mapperOf(s.Action) {
				return
			}
			for _, setting := range settings {
				a.Conf = slices.DeleteFunc(a.Conf, func(p conf.Property) bool { return conf.Canonical(p.Key) == setting.Key })
				if setting.Value != "" {
					a.Conf = append(a.Conf, conf.Property{Key: setting.Key, Value: string(setting.Value), Origin: a.Body.Origin})
				}
			}
		})
	})}
}

func roleKeys(api *job.API) []string {
	return []string{api.Mapper, api.Reducer, api.Combiner, api.Partitioner, api.InputFormat, api.OutputFormat}
}

// movingTo proposes to put all of a job's classes under the keys of one API.
func (s *start) movingTo(api *job.API) []engine.Remedy {
	var settings []job.Setting
	for i, key := range roleKeys(api.Other()) {
		if class := s.Setting(key).Value; class != "" {
			settings = append(settings, job.Setting{Key: key}, job.Setting{Key: roleKeys(api)[i], Value: job.Text(class)})
		}
	}
	for _, flag := range []string{job.NewMapper, job.NewReducer} {
		if isNew := api == job.New; strings.EqualFold(s.Setting(flag).Value, "true") != isNew {
			settings = append(settings, job.Setting{Key: flag, Value: job.Text(strconv.FormatBool(isNew))})
		}
	}
	if len(settings) == 0 || s.kind() != mapReduce {
		return nil
	}
	return s.rewiring(settings)
}

// renaming proposes the class that was meant by a name in the workflow.
func (s *start) renaming(f *engine.Draft) []engine.Remedy {
	meant := s.meant(f)
	if meant == "" {
		return nil
	}
	return []engine.Remedy{s.remedy("write "+meant, func(e *edits) {
		e.actions = append(e.actions, func(a *app.Action) {
			a.Body = renamed(a.Body, f.Subject, meant)
			for i, p := range a.Conf {
				if p.Value == f.Subject {
					a.Conf[i].Value = meant
				}
			}
		})
	})}
}

// meant finds the class that is nearest to one that is asked for by name, or gives "".
func (s *start) meant(f *engine.Draft) string {
	if f.Throws != classfile.BinaryName(link.ClassNotFoundException) {
		return ""
	}
	release, typed := s.cluster.Runtime.API.Release, jarscan.PastedName(f.Subject)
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

func (s *start) isShipped(class string) bool {
	return slices.ContainsFunc(entriesOf(s.jars), s.holds(class))
}

// supplying proposes to put a jar that has the class in lib/, in place of another if one is named.
func (s *start) supplying(need *engine.Need, replaced string) []engine.Remedy {
	lib := s.Workflow.Folder.Join("lib").String()
	var remedies []engine.Remedy
	for _, supplier := range need.Suppliers[:min(len(need.Suppliers), maxSuppliers)] {
		action := "put " + supplier.Path + " directly in " + lib
		switch {
		case replaced == "":
		case slices.ContainsFunc(entriesOf(s.launcherJars), func(e link.Entry) bool { return e.Source == supplier }):
			action = "remove " + replaced
		default:
			action = "replace " + replaced + " with " + supplier.Path
		}
		remedies = append(remedies, s.remedy(action, func(e *edits) { e.added, e.removed = append(e.added, supplier), append(e.removed, replaced) }))
	}
	return remedies
}

// unshadowing proposes the ways to have another copy of a class loaded.
func (s *start) unshadowing(need *engine.Need) []engine.Remedy {
	if !need.Loaded.Platform {
		return s.supplying(need, need.Loaded.Source.Path)
	}
	prefix := ""
	if need.Process.Name == launcherName {
		prefix = launcherPrefix
	}
	return slices.Concat(
		s.rewiring([]job.Setting{{Key: prefix + job.JobLoader, Value: "true"}}),
		s.rewiring([]job.Setting{{Key: prefix + job.UserFirst, Value: "true"}}))
}

// handingOn proposes to have the jobs of a java action get what its launcher has.
func (s *start) handingOn() []engine.Remedy {
	if s.kind() != javaMain {
		return nil
	}
	byOption := s.remedy("start the arguments with <arg>-conf</arg> <arg>"+app.ActionFile+"</arg>", func(e *edits) {
		e.actions = append(e.actions, func(a *app.Action) {
			if a.Body.Value("main-class") == s.Body.Value("main-class") {
				a.Body = withArguments(a.Body, "-conf", app.ActionFile)
			}
		})
	})
	return []engine.Remedy{byOption, {Fix: finding.Fix{
		Action:  "have the driver load the action's configuration before it makes the job",
		Command: `conf.addResource(new Path("file:///", System.getProperty("oozie.action.conf.xml")));`,
	}}}
}

// renamed copies an element, with one text replaced in its children.
func renamed(n *document.Node, from, to string) *document.Node {
	changed := *n
	changed.Children = slices.Clone(n.Children)
	for i, child := range n.Children {
		if child.Text == from {
			changed.Children[i] = &document.Node{Name: child.Name, Text: to, Origin: child.Origin}
		}
	}
	return &changed
}

// withArguments copies an element, with some <arg> children put first.
func withArguments(n *document.Node, arguments ...string) *document.Node {
	changed := *n
	changed.Children = nil
	for _, argument := range arguments {
		changed.Children = append(changed.Children, &document.Node{Name: "arg", Text: argument, Origin: n.Origin})
	}
	changed.Children = append(changed.Children, n.Children...)
	return &changed
}
