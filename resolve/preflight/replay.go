package preflight

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/logs"
	"jarscan/resolve/link"
)

// withReplays gives the target as it is once a log has shown that some code runs. The analysis may
// have doubted that, or never have got there.
func (t *Target) withReplays(log *logs.Log) *Target {
	unpredicted := slices.DeleteFunc(slices.Clone(log.Failures), func(failure *logs.Failure) bool {
		predicted, found := predictionOf(failure, t.result.Drafts)
		return failure.Survived || found && predicted.IsError()
	})
	launch, runs := t.launch.(engine.Launch)
	if !runs || len(unpredicted) == 0 {
		return t
	}
	replayed := *t
	replayed.replays = func(p *engine.Process) (roots []engine.Root) {
		for _, failure := range unpredicted {
			isNamed := func(p *engine.Process) bool { return log.HappenedIn(failure, shortName(p)) }
			if isNamed(p) || !slices.ContainsFunc(t.result.Processes, isNamed) {
				roots = append(roots, replay(failure, p))
			}
		}
		return roots
	}
	var err error
	if replayed.result, err = replayed.run(launch, false); err != nil {
		return t
	}
	return &replayed
}

// shortName is a process's name without that of its job or action.
func shortName(p *engine.Process) string { return p.Name[strings.LastIndexAny(p.Name, " :/")+1:] }

// replay does in the model what failed in the log.
func replay(failure *logs.Failure, p *engine.Process) engine.Root {
	return engine.Root{Run: func(c *interp.Call) {
		vm := c.VM()
		loaders := p.Leaves()
		for _, frame := range failure.Frames {
			if caller, _ := loadAny(vm, loaders, frame.Class); caller != nil {
				if broken := brokenUse(caller, frame.Method, failure); broken != nil {
					c.Fail(broken)
					return
				}
			}
		}
		if broken := brokenSubject(vm, loaders, failure); broken != nil && isSame(failure, string(broken.Kind), broken.Subject) {
			c.Fail(broken)
		}
	}}
}

func loadAny(vm *link.VM, loaders []*link.Loader, name string) (*link.Class, *link.Failure) {
	var first *link.Failure
	for _, loader := range loaders {
		class, failure := vm.Load(loader, classfile.InternalName(name))
		if class != nil {
			return class, nil
		}
		first = cmp.Or(first, failure)
	}
	return nil, first
}

// brokenUse resolves what a method on the log's stack refers to, through that method's own loader.
func brokenUse(caller *link.Class, method string, logged *logs.Failure) (found *link.Failure) {
	consider := func(broken *link.Failure) {
		if found == nil && broken != nil && isSame(logged, string(broken.Kind), broken.Subject) {
			found = broken
		}
	}
	if caller.File == nil {
		return nil
	}
	consider(caller.Link())
	caller.File.EachUse(func(member *classfile.Member, use classfile.Use) {
		if member.Name == method {
			named, broken := caller.ResolveUse(member, use)
			if named != nil {
				broken = named.Link()
			}
			consider(broken)
		}
	})
	return found
}

// brokenSubject looks at the subject itself, for a log whose stack is absent or all reflection.
func brokenSubject(vm *link.VM, loaders []*link.Loader, logged *logs.Failure) *link.Failure {
	if logged.Class == "" {
		return nil
	}
	class, broken := loadAny(vm, loaders, logged.Class)
	if class == nil {
		return broken
	}
	member := strings.TrimPrefix(logged.Subject, logged.Class+".")
	isDeclared := func(c *link.Class) bool {
		return slices.ContainsFunc(c.Methods, func(m link.Method) bool { return m.Name+classfile.ParameterList(m.Descriptor) == member })
	}
	if logged.Kind == link.MissingMethod && !slices.ContainsFunc(class.Lineage(), isDeclared) ||
		logged.Kind == link.MissingField && class.FindField(member, "") == nil {
		return class.MemberFailure(logged.Kind, classfile.InternalName(logged.Throws), member, "", "")
	}
	return class.Link()
}

// predictionOf finds the most severe draft that is about a logged failure.
func predictionOf(failure *logs.Failure, drafts []engine.Draft) (engine.Draft, bool) {
	at := slices.IndexFunc(drafts, func(d engine.Draft) bool { return matchesLogged(d, failure) })
	if at < 0 {
		return engine.Draft{}, false
	}
	return drafts[at], true
}

func matchesLogged(d engine.Draft, failure *logs.Failure) bool {
	if failure.Subject == logs.Unnamed {
		return d.IsError()
	}
	if failure.Kind == logs.FailedInitializer {
		return slices.ContainsFunc(d.Chain, func(step finding.Step) bool { return step.Where == failure.Class+".<clinit>" })
	}
	return slices.ContainsFunc(d.Subjects(), func(subject string) bool { return isSame(failure, d.Rule, subject) })
}

// isSame allows for the JVM's ways: it may name a member by another class of its hierarchy, by no
// class, or name nothing at all.
func isSame(logged *logs.Failure, rule, subject string) bool {
	switch {
	case subject == logged.Subject:
		return true
	case rule != string(logged.Kind) || logged.Kind == link.MissingClass:
		return false
	case logged.Kind == link.MissingField || logged.Kind == link.MissingMethod:
		return strings.HasSuffix(subject, "."+strings.TrimPrefix(logged.Subject, logged.Class+"."))
	}
	return logged.Class == "" || strings.HasPrefix(subject, logged.Class) || strings.HasSuffix(subject, strings.TrimPrefix(logged.Subject, logged.Class))
}
