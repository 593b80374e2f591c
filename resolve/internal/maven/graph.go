package maven

import (
	"cmp"
	"slices"

	"golang.org/x/sync/errgroup"

	"jarscan/jarscan"
)

// A graph is the packages that have been asked for. Ivy walks it depth first, and settles each
// conflict as it meets it, so the order of the walk can decide a version.
type graph struct {
	*reader
	// makesDo lets only the versions compete whose jars are at hand.
	makesDo bool
	root    *node
	nodes   map[jarscan.Coordinates]*node
	// order is that of the class path.
	order []*node
	// selected holds the version of each module that is winning so far.
	selected map[module]*node
	// unavailable are the requirements that would have won, had their packages been at hand.
	unavailable []*edge
	edges       int
}

// A node is one version of a module.
type node struct {
	jarscan.Coordinates
	descriptor
	// err says why a loaded node cannot be had.
	err error
	// callers ask for this very version. needs are its own dependencies, once it is visited.
	callers, needs []*edge
	// replaced are the versions that have lost to it. Those who ask for them get this one.
	replaced []*node

	isLoaded, isVisited, isOrdered, hasLost bool
}

// An edge is a dependency of one package, with the version that those above it have set.
type edge struct {
	dependency
	from, to *node
}

// maxEdges is some twenty times what Hive and Hadoop need together.
const maxEdges = 50_000

func walk(r *reader, packages []jarscan.Coordinates, makesDo bool) *graph {
	g := &graph{reader: r, makesDo: makesDo, root: &node{}, nodes: map[jarscan.Coordinates]*node{}, selected: map[module]*node{}}
	for _, p := range packages {
		g.root.dependencies = append(g.root.dependencies, dependency{Coordinates: p, intransitive: g.Intransitive})
	}
	g.visit([]*node{g.root})
	return g
}

// node gives the package of some coordinates, or the newest that fits a dynamic version.
func (g *graph) node(c jarscan.Coordinates) *node {
	c.Version = exactVersion(c.Version)
	if n := g.nodes[c]; n != nil {
		return n
	}
	n := &node{Coordinates: c}
	if fits := dynamic(c.Version); fits != nil {
		versions, err := g.versions(c)
		if version := newest(versions, func(v string) bool { return fits(v) && safeName().MatchString(v) && dynamic(v) == nil }); version != "" {
			n = g.node(jarscan.Coordinates{Group: c.Group, Artifact: c.Artifact, Version: version})
		} else {
			n.isLoaded, n.err = true, cmp.Or(err, g.absence())
		}
	}
	g.nodes[c] = n
	return n
}

// visit follows the dependencies of the last package of a path from the root.
func (g *graph) visit(path []*node) {
	n := path[len(path)-1]
	n.isVisited = true
	if g.edges += len(n.dependencies); g.edges > maxEdges || len(path) > maxPath {
		n.err = errTooLarge
		return
	}
	for _, d := range n.dependencies {
		if g.Excludes(d.Coordinates) || g.isExcludedBelow(n, moduleOf(d.Coordinates)) {
			continue
		}
		e := &edge{dependency: d, from: n, to: g.node(managedVersion(d.Coordinates, path[:len(path)-1]))}
		e.to.callers, n.needs = append(e.to.callers, e), append(n.needs, e)
	}
	g.prefetch(n.needs, path)
	for _, runtimeOnly := range []bool{false, true} {
		needs := slices.DeleteFunc(slices.Clone(n.needs), func(e *edge) bool { return e.runtimeOnly != runtimeOnly })
		for _, e := range needs {
			g.place(e.to)
		}
		for _, e := range needs {
			g.follow(e, path)
		}
	}
}

// maxPath bounds a chain of dependencies.
const maxPath = 200

// managedVersion applies the version that is set nearest the root.
func managedVersion(c jarscan.Coordinates, above []*node) jarscan.Coordinates {
	for _, n := range above {
		if version := n.managed[moduleOf(c)]; version != "" {
			c.Version = version
			break
		}
	}
	return c
}

// place gives a package its position on the class path, unless it has one.
func (g *graph) place(n *node) {
	if !n.isOrdered {
		n.isOrdered = true
		g.order = append(g.order, n)
	}
}

// prefetch downloads the descriptors that the walk is about to ask for, several at once.
func (g *graph) prefetch(needs []*edge, path []*node) {
	if !g.Fetch {
		return
	}
	var group errgroup.Group
	group.SetLimit(maxDownloads)
	for _, e := range needs {
		if !e.to.isLoaded && g.winner(e.to, path) == e.to {
			group.Go(func() error { _, err := g.descriptor(e.to.Coordinates); return err })
		}
	}
	_ = group.Wait() // the walk meets the same errors
}

func (g *graph) follow(e *edge, path []*node) {
	m := moduleOf(e.Coordinates)
	winner := g.winner(e.to, path)
	if !g.isAtHand(winner, e) {
		g.unavailable = append(g.unavailable, &edge{dependency: e.dependency, from: e.from, to: winner})
		// A cache that Maven has filled has the version that the POM names, if not the one that Ivy takes.
		named := g.node(e.Coordinates)
		if !g.makesDo || g.selected[m] != nil || !g.isAtHand(named, e) {
			return
		}
		if winner = named; named != e.to {
			e.to, named.callers = named, append(named.callers, e)
		}
	}
	g.place(winner)
	for _, loser := range []*node{e.to, g.selected[m]} {
		if loser != nil && loser != winner {
			loser.hasLost = true
			winner.replaced = append(winner.replaced, loser)
		}
	}
	g.selected[m] = winner
	isCircular := slices.ContainsFunc(path, func(above *node) bool { return moduleOf(above.Coordinates) == m })
	if winner == e.to && !winner.isVisited && !isCircular && (!e.intransitive || winner.hasReplacedTransitive()) {
		g.visit(append(slices.Clip(path), winner))
	}
}

// hasReplacedTransitive reports whether the package has taken the place of one that was wanted with its dependencies.
func (n *node) hasReplacedTransitive() bool {
	return slices.ContainsFunc(n.requests(), func(e *edge) bool { return e.to != n && !e.intransitive })
}

// winner settles a conflict. The version that is named nearest the root holds for all that lies below. Between
// branches the newest wins, but one that has lost before does not come back.
func (g *graph) winner(wanted *node, path []*node) *node {
	m := moduleOf(wanted.Coordinates)
	for _, above := range slices.Backward(path) {
		for _, e := range slices.Backward(above.needs) {
			if moduleOf(e.Coordinates) == m && e.forced {
				wanted = e.to
			}
		}
	}
	rivals := []*node{g.selected[m]}
	for _, e := range g.root.needs {
		if moduleOf(e.Coordinates) == m && !e.to.hasLost && e.to.err == nil {
			rivals = append(rivals, e.to)
		}
	}
	for _, rival := range rivals {
		if rival != nil && (wanted.hasLost || compareVersions(rival.Version, wanted.Version) >= 0) {
			wanted = rival
		}
	}
	return wanted
}

// isAtHand loads a package. It needs a jar only if it has no descriptor, or if the graph makes do.
func (g *graph) isAtHand(n *node, e *edge) bool {
	if !n.isLoaded {
		n.isLoaded = true
		n.descriptor, n.err = g.describe(n.Coordinates)
	}
	if n.err != nil || n.isDescribed && (!g.makesDo || n.jar != requiredJar || slices.Contains(e.classifiers, notAJar)) {
		return n.err == nil
	}
	return slices.ContainsFunc(append([]string{""}, e.classifiers...), func(classifier string) bool {
		_, err := g.jar(Artifact{n.Coordinates, classifier}, false)
		return classifier != notAJar && !isAbsence(err)
	})
}

// isExcludedBelow reports whether each way to a package that is known so far excludes a module.
// Before Ivy 2.5, the ways to the versions that it has replaced count too.
func (g *graph) isExcludedBelow(n *node, m module) bool {
	countsLosers := !g.Ivy.atLeast(2, 5)
	seen := map[*node]bool{}
	var reachesRoot func(*node) bool
	reachesRoot = func(n *node) bool {
		seen[n] = true
		callers := n.callers
		if countsLosers {
			callers = n.requests()
		}
		return n == g.root || slices.ContainsFunc(callers, func(e *edge) bool { return !seen[e.from] && !e.excludes(m) && reachesRoot(e.from) })
	}
	return !reachesRoot(n)
}

// requests are the edges to a package and to the versions that it has replaced.
func (n *node) requests() (edges []*edge) {
	seen := map[*node]bool{n: true}
	for pending := []*node{n}; len(pending) > 0; pending = pending[1:] {
		edges = append(edges, pending[0].callers...)
		for _, loser := range pending[0].replaced {
			if !seen[loser] {
				seen[loser] = true
				pending = append(pending, loser)
			}
		}
	}
	return edges
}
