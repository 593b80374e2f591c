package app

import (
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/oozie/document"
)

const maxNameLength = 128

// graph holds a workflow's nodes, and checks their transitions as Oozie does when it takes the job:
// from the start, so that nodes which nothing leads to may say what they like.
type graph struct {
	*Plan
	nodes  map[string]*document.Node
	broken bool
	// done is false for a node that is being walked, and true after.
	done map[*document.Node]bool
}

// transitions lists the elements that lead on from a node.
func transitions(n *document.Node) []*document.Node {
	switch n.Name {
	case "start", "join":
		return []*document.Node{n}
	case "decision":
		return n.Child("switch").All("case", "default")
	}
	return n.All("ok", "error", "path")
}

func target(transition *document.Node) string {
	return transition.Attr("to") + transition.Attr("start")
}

func targets(n *document.Node) []string {
	var names []string
	for _, transition := range transitions(n) {
		names = append(names, target(transition))
	}
	return names
}

func (p *Plan) checkGraph(root *document.Node, forks bool) *graph {
	g := &graph{Plan: p, nodes: map[string]*document.Node{}, done: map[*document.Node]bool{}}
	for _, n := range root.All("action", "decision", "fork", "join", "kill", "end") {
		switch name := n.Attr("name"); {
		case g.nodes[name] != nil:
			g.fail("E0705", name, n, n, "there are two nodes named "+name, "rename one")
		case slices.Contains(targets(n), name):
			g.fail("E0706", name, n, n, name+" leads to itself", "")
			g.nodes[name] = n
			g.done[n] = true
		default:
			g.nodes[name] = n
		}
	}
	if start := root.Child("start"); start != nil {
		g.walk(start)
		if forks && !g.broken {
			g.checkForks(start)
		}
	}
	return g
}

func (g *graph) fail(code, subject string, n, at *document.Node, cause, fix string) {
	g.broken = true
	g.refuse(brokenTransition, code, subject, step(strings.TrimSpace(n.Name+" "+n.Attr("name")), "", at.Origin), cause, fix)
}

func (g *graph) walk(n *document.Node) {
	if name := n.Attr("name"); len(name) > maxNameLength {
		g.fail("E0724", name, n, n, "a node's name may have at most 128 characters", "shorten it")
	}
	g.done[n] = false
	for _, transition := range transitions(n) {
		name := target(transition)
		switch done, seen := g.done[g.nodes[name]]; {
		case name == "":
			g.broken = true // the check of the schema has reported it
		case g.nodes[name] == nil:
			g.fail("E0708", name, n, transition, "a transition leads to "+name+", and no node has that name",
				g.suggest(name, "add the node", func() []string { return slices.Sorted(maps.Keys(g.nodes)) }))
		case !seen:
			g.walk(g.nodes[name])
		case !done:
			g.fail("E0707", name, n, transition, "the transition to "+name+" closes a cycle", "")
		}
	}
	g.done[n] = true
}
