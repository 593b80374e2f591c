package app

import (
	"cmp"
	"slices"

	"jarscan/resolve/internal/launcher/oozie/document"
)

// A route is the way in which a node is reached.
type route struct {
	node *document.Node
	// fork is the innermost one that is open, and decision the outermost on the way.
	fork, decision *document.Node
	afterError     bool
}

// forkCheck makes sure that forks and joins pair up, and that no node runs twice.
type forkCheck struct {
	*graph
	// walked has the routes that were followed. One that never leaves its fork, by a join or the end,
	// fares alike in any fork, and is held without one.
	walked    map[route]bool
	decisions map[*document.Node]*document.Node
	// forkOf and joinOf hold the pairs.
	forkOf, joinOf map[*document.Node]*document.Node
}

const forkAdvice = "set oozie.wf.validate.ForkJoin=false if the workflow is sound all the same"

func (g *graph) checkForks(start *document.Node) {
	type pairs = map[*document.Node]*document.Node
	c := &forkCheck{graph: g, walked: map[route]bool{}, decisions: pairs{}, forkOf: pairs{}, joinOf: pairs{}}
	c.follow(route{node: start})
}

// follow walks on from a node, and reports whether it comes to the open fork's join or to the end.
func (c *forkCheck) follow(r route) (leaves bool) {
	if r.afterError {
		r.decision = nil // it no longer matters
	}
	inAnyFork := route{r.node, nil, r.decision, r.afterError}
	if c.broken || !c.runsOnce(r) {
		return false
	}
	if leaves, found := c.walked[inAnyFork]; found && !leaves {
		return false
	}
	if c.walked[r] {
		return true
	}
	if leaves = c.step(r); !leaves {
		r = inAnyFork
	}
	c.walked[r] = leaves
	return leaves
}

func (c *forkCheck) step(r route) (leaves bool) {
	switch n := r.node; n.Name {
	case "fork":
		return c.fork(r)
	case "join":
		c.join(r)
		return true
	case "end":
		if name := n.Attr("name"); r.fork != nil {
			c.fail("E0737", name, r.fork, r.fork, "a path of this fork leads to "+name+" without passing its join", "lead it to the join or to a kill node")
		}
		return true
	case "decision":
		r.decision = cmp.Or(r.decision, n)
	}
	for _, transition := range transitions(r.node) {
		leaves = c.follow(route{c.nodes[target(transition)], r.fork, r.decision, r.afterError || transition.Name == "error"}) || leaves
	}
	return leaves
}

func (c *forkCheck) runsOnce(r route) bool {
	if r.afterError || slices.Contains([]string{"kill", "join", "end"}, r.node.Name) {
		return true
	}
	if earlier, seen := c.decisions[r.node]; seen && (earlier == nil || earlier != r.decision) {
		name := r.node.Attr("name")
		c.fail("E0743", name, r.node, r.node, "more than one ok transition leads to "+name+", so it could run twice", forkAdvice)
		return false
	}
	c.decisions[r.node] = r.decision
	return true
}

func (c *forkCheck) fork(r route) (leaves bool) {
	n := r.node
	paths := targets(r.node)
	started := map[string]bool{}
	for _, name := range paths {
		if next := c.nodes[name]; next.Name != "join" && next.Name != "kill" && started[name] {
			c.fail("E0744", name, n, n, "the fork starts "+name+" twice", "")
		}
		started[name] = true
	}
	for _, name := range paths {
		c.follow(route{c.nodes[name], n, r.decision, r.afterError})
	}
	switch join := c.joinOf[n]; {
	case c.broken:
	case join == nil:
		c.fail("E0733", n.Attr("name"), n, n, "no path of the fork leads to a join", forkAdvice)
	default:
		r.node = c.nodes[target(join)]
		return c.follow(r)
	}
	return false
}

func (c *forkCheck) join(r route) {
	switch n, name := r.node, r.node.Attr("name"); {
	case r.fork == nil:
		c.fail("E0742", name, n, n, "the join "+name+" is reached with no fork before it", forkAdvice)
	case c.forkOf[n] != nil && c.forkOf[n] != r.fork:
		c.fail("E0758", name, n, n, "paths of two forks lead to the join "+name, forkAdvice)
	case c.joinOf[r.fork] != nil && c.joinOf[r.fork] != n:
		c.fail("E0757", name, r.fork, r.fork, "the fork's paths lead to two joins", forkAdvice)
	default:
		c.forkOf[n] = r.fork
		c.joinOf[r.fork] = n
	}
}
