package oozie

import (
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/launcher/oozie/document"
)

// edits are the changes that a fix makes to an application.
type edits struct {
	// fixedAction is the place of the action that the fix is for.
	fixedAction string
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

func (s *shippedAction) remedy(action string, change func(*edits)) engine.Remedy {
	e := s.edits
	e.fixedAction = s.place()
	e.added = slices.Clip(e.added)
	e.removed = slices.Clip(e.removed)
	e.actions = slices.Clip(e.actions)
	change(&e)
	return engine.Remedy{Fix: finding.Fix{Action: action}, Launch: s.with(e)}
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
