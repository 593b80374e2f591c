package app

import (
	"cmp"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/launcher/oozie/el"
)

// schedule follows a bundle to its coordinators, or a coordinator to its workflow.
func (r *reader) schedule(j *job, folder Place, root *document.Node) {
	user := j.properties.Trimmed("user.name")
	e := evaluator{
		reader: r, properties: j.properties, scheduling: true, facts: map[string]string{"coord:user": user},
		where: j.kind.root + " " + root.Attr("name"), certainty: engine.Certain,
	}
	root = e.tree(root, "parameters", "description", "info", "input-logic")
	next := coordinatorKind
	children := root.All("coordinator")
	if j.kind == coordinatorKind {
		next = workflowKind
		children = root.Child("action").All("workflow")
	}
	r.checkNames(root.All("coordinator"))
	for _, child := range children {
		path := child.Child("app-path")
		if path == nil || !mayBeEnabled(child) || r.stopped {
			continue
		}
		started := &job{kind: next, path: path.Text, at: step(e.where, "starts it", path.Origin)}
		started.properties = r.inherit(j.properties, true, child.Child("configuration").Properties())
		// With no properties to say otherwise, it starts the definition that lies beside it.
		isWhollyUnknown := strings.Trim(path.Text, el.Unknown+"/") == ""
		if _, err := folder.Join(next.file).Stat(); err == nil && r.partial && isWhollyUnknown {
			started.path = folder.Named.String()
		}
		_ = r.submit(started) // only the first job can fail
	}
}

// mayBeEnabled reads a coordinator's switch as Java does: anything but true is false.
func mayBeEnabled(coordinator *document.Node) bool {
	enabled := cmp.Or(coordinator.Attr("enabled"), "true")
	return strings.EqualFold(enabled, "true") || !el.Known(enabled)
}

func (r *reader) checkNames(coordinators []*document.Node) {
	taken := map[string]bool{}
	for _, n := range coordinators {
		name := n.Attr("name")
		if taken[name] && el.Known(name) {
			r.refuse(InvalidDefinition, "E1304", name, step("coordinator "+name, "", n.Origin), "there are two coordinators named "+name, "rename one")
		}
		taken[name] = true
	}
}
