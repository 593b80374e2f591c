package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/internal/texts"
)

// global is a workflow's <global> section, over that of the workflow that started it.
type global struct {
	jobTracker, nameNode *document.Node
	jobXML               []*document.Node
	conf                 []conf.Property
}

// over reads the same four things from a <global> or an action, with g's as their defaults.
func (g global) over(n *document.Node) global {
	return global{
		jobTracker: cmp.Or(n.Child("resource-manager"), n.Child("job-tracker"), g.jobTracker),
		nameNode:   cmp.Or(n.Child("name-node"), g.nameNode),
		jobXML:     slices.Concat(g.jobXML, n.All("job-xml")),
		conf:       overlay(g.conf, launcherSettings(n.Child("launcher")), n.Child("configuration").Properties()),
	}
}

func launcherSettings(launcher *document.Node) []conf.Property {
	var settings []conf.Property
	for _, n := range launcher.All("memory.mb", "vcores", "java-opts", "env", "queue", "sharelib", "view-acl", "modify-acl") {
		key := "oozie.launcher." + strings.NewReplacer("java-opts", "javaopts", "-", ".").Replace(n.Name)
		settings = append(settings, conf.Property{Key: key, Value: n.Text, Origin: n.Origin})
	}
	return settings
}

// A walker follows one workflow from its start.
type walker struct {
	evaluator
	*Workflow
	graph  *graph
	global global
	// inheritable is the <global> that sub-workflows get, if any.
	inheritable *global
	depth       int
	defaults    []conf.Property
	reached     map[*document.Node]bool
	// fallbacks are the nodes that error transitions lead to.
	fallbacks []string
}

func (r *reader) workflow(j *job, folder Place, root *document.Node, defaults []conf.Property) {
	w := &walker{
		evaluator: evaluator{reader: r, properties: j.properties, where: "the workflow's name", certainty: engine.Certain},
		Workflow:  &Workflow{Folder: folder, Properties: j.properties, Partial: r.partial, Parent: j.parent},
		graph:     r.checkGraph(root, j.properties.Bool("oozie.wf.validate.ForkJoin", true)),
		global:    cmp.Or(j.global, &global{}).over(root.Child("global")),
		defaults:  defaults, reached: map[*document.Node]bool{}, inheritable: j.global, depth: j.depth,
	}
	// Oozie keeps it in a job property, so that one action's <propagate-configuration/> serves them all.
	if slices.ContainsFunc(root.All("action"), func(n *document.Node) bool { return propagates(n.Child("sub-workflow")) }) {
		w.inheritable = &w.global
	}
	r.checkLibPath(j.properties)
	name := w.text(root.Attr("name"), root.Origin, true)
	w.facts = map[string]string{"wf:user": j.properties.Trimmed("user.name"), "wf:appPath": j.path, "wf:name": name}
	w.visit(root.Child("start").Attr("to"), j.fallback)
	for ; len(w.fallbacks) > 0; w.fallbacks = w.fallbacks[1:] {
		w.visit(w.fallbacks[0], true)
	}
	for _, n := range root.All("action") {
		if !w.reached[n] && !r.stopped {
			name := n.Attr("name")
			r.report(UncheckedAction, engine.Noteworthy, name, step("action "+name, "", n.Origin),
				"action "+name+" was not looked into", "with these properties, nothing leads to it", "")
		}
	}
}

func (w *walker) visit(name string, fallback bool) {
	n := w.graph.nodes[name]
	if n == nil || w.reached[n] || w.stopped {
		return
	}
	w.reached[n] = true
	e := w.in(n.Name+" "+name, engine.Certain)
	if fallback || n.Name == "kill" {
		e.certainty = engine.Possible
	}
	next := targets(n)
	switch n.Name {
	case "kill":
		e.tree(n)
	case "decision":
		next = possibleCases(e.tree(n).Child("switch"))
	case "action":
		w.action(e, n, fallback)
		next = []string{n.Child("ok").Attr("to")}
		w.fallbacks = append(w.fallbacks, n.Child("error").Attr("to"))
	}
	for _, target := range next {
		w.visit(target, fallback)
	}
}

func possibleCases(choice *document.Node) []string {
	var possible []string
	for _, c := range choice.All("case", "default") {
		if c.Text == "true" || c.Name == "default" {
			return append(possible, c.Attr("to"))
		}
		if !el.Known(c.Text) {
			possible = append(possible, c.Attr("to"))
		}
	}
	return possible
}

// RunsInLauncher reports whether actions of a type run in a launcher's JVM, with shipped files.
func RunsInLauncher(actionType string) bool {
	return slices.Contains([]string{"map-reduce", "java", "pig", "hive", "hive2", "sqoop", "shell", "distcp", "spark", "git"}, actionType)
}

func (w *walker) action(e evaluator, n *document.Node, fallback bool) {
	if len(n.Children) == 0 || slices.Contains([]string{"ok", "error"}, n.Children[0].Name) {
		return // the check of the schema has reported it
	}
	for _, attr := range []string{"retry-max", "retry-interval", "retry-policy"} {
		e.text(n.Attr(attr), n.Origin, true)
	}
	body := n.Children[0]
	a := &Action{Name: n.Attr("name"), Body: e.tree(body, "configuration", "launcher", "job-xml"), Workflow: w.Workflow, Fallback: fallback}
	a.Partial = w.lacksDefaults
	merged := w.global.over(body)
	switch {
	case body.Name == "sub-workflow":
		a.addEndpoints(e, merged.jobTracker, merged.nameNode)
		w.subWorkflow(a, e.settings(merged.conf))
		return
	case RunsInLauncher(body.Name):
		w.requireEndpoint(a, "job-tracker", merged.jobTracker)
		w.requireEndpoint(a, "name-node", merged.nameNode)
		a.addEndpoints(e, merged.jobTracker)
		fallthrough
	case body.Name == "fs":
		a.addEndpoints(e, merged.nameNode)
		a.Conf = overlay(w.jobXML(e, a, merged.jobXML), e.settings(overlay(w.defaults, merged.conf)))
		w.checkSettings(e, a)
	}
	if len(a.Conf) > maxSettings {
		w.giveUp(a.Step(body.Origin, ""), fmt.Sprintf("an action has over %d settings", maxSettings))
	}
	if !w.stopped {
		w.Actions = append(w.Actions, a)
	}
}

// addEndpoints gives an action the <job-tracker> or <name-node> that is in force, if any is.
func (a *Action) addEndpoints(e evaluator, endpoints ...*document.Node) {
	for _, n := range endpoints {
		if n != nil && a.Body.Child(n.Name) == nil {
			a.Body.Children = append(a.Body.Children, e.tree(n))
		}
	}
}

func (w *walker) requireEndpoint(a *Action, name string, n *document.Node) {
	if n == nil {
		w.refusal(InvalidDefinition, engine.Possible, "E0701", name, a.Step(a.Body.Origin, ""),
			"neither the action nor <global> has a <"+name+">, and a server has no default unless it is given one", "add it to <global>")
	}
}

func (w *walker) jobXML(e evaluator, a *Action, names []*document.Node) []conf.Property {
	var all []conf.Property
	for _, n := range names {
		name := e.tree(n).Text
		if w.stopped {
			break
		}
		file := w.Store.Locate(name, w.Folder)
		properties, err := w.settingsIn(file)
		if err != nil {
			d := Unavailable("the <job-xml>", name, file, a.Step(n.Origin, "names it"), err)
			// Only a job's own classes could be named in it; the other actions' files hold addresses.
			d.Incomplete = d.Incomplete && a.Body.Name == "map-reduce"
			w.Drafts = append(w.Drafts, d)
			a.Partial = true
		}
		for i := range properties {
			properties[i].Value = texts.Trim(properties[i].Value)
		}
		// If any expression in the file fails, Oozie goes on with all of it as it is written.
		inFile := e.in(file.File.Base(), engine.Possible)
		inFile.failures = new(int)
		if evaluated := inFile.settings(properties); *inFile.failures == 0 {
			properties = evaluated
		}
		all = append(all, properties...)
	}
	return all
}

// IsRefusedKey reports whether Oozie keeps a key for itself, so that no action may set it.
func IsRefusedKey(key string) bool {
	return slices.Contains([]string{conf.Canonical("user.name"), "fs.defaultFS", "yarn.resourcemanager.address"}, conf.Canonical(key))
}

func (w *walker) checkSettings(e evaluator, a *Action) {
	for _, p := range a.Conf {
		key := strings.TrimPrefix(p.Key, "oozie.launcher.")
		certainty := e.certainty
		who := "Oozie"
		if conf.Canonical(key) == conf.Canonical("mapred.job.tracker") {
			certainty = engine.Possible
			who = "Oozie 4"
		} else if !IsRefusedKey(key) {
			continue
		}
		w.Drafts = append(w.Drafts, NewPrediction(RefusedProperty, certainty, p.Key, a.Step(p.Origin, "sets it"), who, "not start action "+a.Name+" (JA010)",
			"an action's configuration may not set "+p.Key, "take it out: <name-node> and <job-tracker> say where the action runs"))
	}
}

func propagates(subWorkflow *document.Node) bool {
	return subWorkflow.Child("propagate-configuration") != nil
}

func (w *walker) subWorkflow(a *Action, settings []conf.Property) {
	path := a.Body.Child("app-path")
	if path == nil || w.stopped {
		return
	}
	w.refuseUser(settings, "the configuration of a sub-workflow")
	started := &job{
		kind: workflowKind, path: path.Text, at: a.Step(path.Origin, "starts it"),
		parent: w.Workflow, global: w.inheritable, fallback: a.Fallback, depth: w.depth + 1,
	}
	started.properties = w.inherit(w.Properties, propagates(a.Body), settings)
	_ = w.submit(started) // only the first job can fail
}
