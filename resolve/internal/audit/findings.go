package audit

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// Process is the name that findings give to the one JVM of an audit.
const Process = "main"

// A cause is what breakages are grouped by: an absent package tree, or the jar whose classes do
// not fit. Neither is set where the JDK's classes do not fit.
type cause struct {
	kind   link.Kind
	absent string
	source *jarscan.Source
}

func (a *auditor) findings(g *graph) []engine.Draft {
	present := presentPackages(g)
	groups := map[cause][]breakage{}
	for _, b := range a.breaks {
		c := cause{kind: b.Kind, source: a.holder(b)}
		if b.Kind == link.MissingClass {
			c.absent = engine.AbsentTree(classfile.PackageOf(b.Class), present)
		}
		groups[c] = append(groups[c], b)
	}
	var findings []engine.Draft
	for c, group := range groups {
		findings = append(findings, a.draft(c, group, present[c.absent]))
	}
	slices.SortStableFunc(findings, func(x, y engine.Draft) int {
		return cmp.Or(x.Severity().Compare(y.Severity()), cmp.Compare(x.Subject, y.Subject),
			cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Detail, y.Detail))
	})
	return findings
}

// holder is the jar whose class does not fit; nil if the class is absent or the JDK's.
func (a *auditor) holder(b breakage) *jarscan.Source {
	copies := a.loader.Copies(b.Class, a.vm.Java.Release)
	if b.Kind == link.MissingClass || len(copies) == 0 || a.vm.Java.HasClass(b.Class) {
		return nil
	}
	return copies[0].Source
}

// presentPackages holds each package that has a known class, in itself or below.
func presentPackages(g *graph) map[string]bool {
	present := map[string]bool{}
	add := func(n *node) {
		for pkg := n.pkg; !present[pkg]; pkg = classfile.PackageOf(pkg) {
			present[pkg] = true
		}
	}
	for _, n := range g.own {
		add(n)
	}
	for _, n := range g.outside {
		if n.state == loadable {
			add(n)
		}
	}
	return present
}

// weigh gives a breakage's severity, and the reason if it is no error.
func (a *auditor) weigh(b breakage) (engine.Certainty, string) {
	switch {
	case b.guarded:
		return engine.Harmless, "each use is guarded by a handler"
	case b.Unread:
		return engine.Possible, ""
	case b.latent:
		return engine.Possible, "it fails only if something asks for it"
	}
	if evidence := b.user.entry.Source.Metadata().Optional(b.Class, a.holder(b)); evidence != "" {
		return engine.Possible, evidence
	}
	return engine.Certain, ""
}

func (a *auditor) draft(c cause, group []breakage, packagePresent bool) engine.Draft {
	var first breakage
	f := engine.Draft{Rule: string(c.kind), Processes: []string{Process}, Fixes: []finding.Fix{}}
	var excuse string
	subjects, users, jars := map[string]bool{}, map[*node]bool{}, map[string]bool{}
	for _, b := range group {
		if !f.IsError() {
			if certainty, reason := a.weigh(b); first.Failure == nil || certainty < f.Certainty {
				first, f.Certainty, excuse = b, certainty, reason
			}
		}
		f.Incomplete = f.Incomplete || b.Unread
		subjects[b.Subject], users[b.user], jars[filepath.Base(b.user.entry.Source.Path)] = true, true, true
	}
	delete(subjects, first.Subject)
	f.Subject, f.Throws, f.Related = first.Subject, classfile.BinaryName(first.Throws), slices.Sorted(maps.Keys(subjects))
	f.Statement = fmt.Sprintf("%s would throw %s: %s", filepath.Base(first.user.entry.Source.Path), filepath.Base(first.Throws), first.Subject)
	if first.Unread {
		f.Throws, f.Statement = "", first.Subject+" could not be checked"
	}
	if c.kind == link.NewerClass {
		f.Need = &engine.Need{Failure: first.Failure}
	}
	f.Chain = a.chain(first)
	reason, fix := a.explain(c, first, packagePresent)
	f.Detail = texts.Clauses(first.Detail, reason, excuse, extent(len(users), jars))
	if fix != "" {
		f.Fixes = []finding.Fix{{Action: fix}}
	}
	return f
}

// maxJarsNamed bounds the affected jars that a cause lists.
const maxJarsNamed = 3

func extent(classes int, jars map[string]bool) string {
	if classes == 1 {
		return ""
	}
	names := slices.Sorted(maps.Keys(jars))
	if more := len(names) - maxJarsNamed; more > 1 {
		names = append(names[:maxJarsNamed], fmt.Sprintf("%d more jars", more))
	}
	return fmt.Sprintf("it affects %d classes of %s", classes, texts.And(names))
}

func (a *auditor) explain(c cause, b breakage, packagePresent bool) (reason, fix string) {
	pkg := classfile.BinaryName(c.absent)
	switch {
	case b.Java != 0:
		return "", fmt.Sprintf("run on Java %d, or use a version of %s that is built for Java %d",
			b.Java, filepath.Base(b.user.entry.Source.Path), a.vm.Java.Release)
	case c.kind == link.MissingClass && (packagePresent || pkg == ""):
		return "no jar has this class, though its package is there", "add the jar that has it, or change the version of the one that has its package"
	case c.kind == link.MissingClass:
		return "no jar has the package " + pkg, "add the jar that has " + pkg
	case b.conflicting:
		return "", "override the method in " + classfile.BinaryName(b.Class) + ", or use the versions of those interfaces that it was built against"
	case c.source == nil, c.source == b.user.entry.Source && b.Detail != "":
		return "", ""
	case c.source == b.user.entry.Source:
		return "the classes of " + c.source.Label() + " do not fit each other", ""
	}
	reason = classfile.BinaryName(b.Class) + " comes from " + c.source.Label()
	for _, other := range a.loader.Copies(b.Class, a.vm.Java.Release)[1:] {
		if release := a.vm.Java.Release; other.Source.ClassChecksum(b.Class, release) != c.source.ClassChecksum(b.Class, release) {
			return reason + ", which shadows another copy in " + other.Source.Label(), "keep only one of those two jars"
		}
	}
	return reason, "use the version of it that " + filepath.Base(b.user.entry.Source.Path) + " was built against"
}

func (a *auditor) chain(b breakage) (chain []finding.Step) {
	source := b.user.entry.Source
	start := finding.Step{Where: classfile.BinaryName(b.user.name), Jar: source.Path}
	if b.method != nil {
		file, _ := source.Class(b.user.name, a.vm.Java.Release)
		start.Where, start.Action, start.File = start.Where+"."+b.method.Name, "uses "+b.Subject, file.SourceFile()
		if code, at := locate(file, b.method, b.use); code != nil {
			start.Line = code.Line(int(at))
		}
	}
	if b.method != nil || len(b.Via) == 0 {
		chain = append(chain, start)
	}
	for _, need := range b.Via {
		chain = append(chain, finding.Step{Where: classfile.BinaryName(need.Class), Action: need.How, Jar: need.Entry.Source.Path})
	}
	return chain
}
