package script

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/link"
)

// A tool and Hadoop are built apart, and share one copy of each library. To interpret the tool's main method would take
// seconds, so the methods that are nearest to it are only linked. The few that surely run are interpreted if that finds a fault.

// maxLinkedMethods bounds the methods that are linked from one start.
const maxLinkedMethods = 1500

// A StartCall is one that a tool makes before it reads a script, of a static method or a constructor that takes strings.
type StartCall struct {
	// Class is an internal name.
	Class, Name, Descriptor string
	Arguments               []string
}

// StartsWith names the calls that the tool surely makes in this launch. A library that breaks one of them is an error.
func (s *Session) StartsWith(calls ...StartCall) { s.startCalls = calls }

func (call StartCall) find(vm *link.VM, loader *link.Loader) *link.Method {
	if class, _ := vm.Load(loader, call.Class); class != nil {
		return class.DeclaredMethod(call.Name, call.Descriptor)
	}
	return nil
}

func (call StartCall) run(c *interp.Call) {
	var arguments []interp.Value
	for _, text := range call.Arguments {
		arguments = append(arguments, c.String(text))
	}
	switch method := call.find(c.VM(), c.StartLoader()); {
	case method == nil: // another order of a wildcard has given another release
	case call.Name == "<init>":
		c.Construct(method, arguments...)
	default:
		c.Invoke(method, arguments...)
	}
}

// checkStartup looks for libraries that do not fit the code with which the tool starts, in the JVM that has run the script.
func (k *check) checkStartup(scripted *engine.Process) {
	if k.startCalls == nil || k.StartsAsBefore {
		return
	}
	w := k.newWalk(link.NewVM(scripted.Options))
	var suspects []engine.Root
	for _, call := range k.startCalls {
		if len(w.misfitsNear(call.find(w.vm, scripted.Loader))) > 0 {
			suspects = append(suspects, engine.Root{Lead: k.Submitter.Lead, Run: call.run})
		}
	}
	if suspects != nil && k.analysis.Check(&engine.Process{
		Name: scripted.Name, Title: scripted.Title, Options: scripted.Options, Loader: scripted.Loader, Properties: scripted.Properties,
		Roots: suspects, FollowPlatform: true, LikelyOnly: true, Explainer: startupExplainer{k},
		Opaque: func(class *link.Class) bool { return k.Cluster.Platform.BuiltIn && !k.tool.has(class.Name) }, // a profile has no code
		Concerns: func(reached *interp.ReachedFailure) bool {
			return k.isMisfit(reached.Failure) && !reached.Condition.IsOpen()
		},
	}) {
		return
	}
	main := StartCall{Class: k.tool.Main, Name: "main", Descriptor: "([Ljava/lang/String;)V"}
	k.analysis.ReportIn([]string{scripted.Name}, w.misfitsNear(main.find(w.vm, scripted.Loader))...)
}

type startupExplainer struct{ *check }

// Explain withdraws an error if the real class path may have another version of the library.
func (k startupExplainer) Explain(d *engine.Draft) {
	if k.Cluster.Platform.Guessed {
		d.Doubts = append(d.Doubts, engine.Doubt{Kind: engine.Unseen, Reason: "this Hadoop is only a guess"})
	} else if k.Unseen != nil && !k.Unseen.IsStock {
		d.Doubts = append(d.Doubts, engine.Doubt{Kind: engine.Unseen, Reason: k.Unseen.Cause})
	}
	if d.Need.Loaded != nil {
		d.Fixes = k.fixLibrary(d.Need.Loaded)
	}
}

func (k *check) fixLibrary(library *link.Entry) []finding.Fix {
	return []finding.Fix{{Action: "put a version that fits both " + k.tool.Name + " and Hadoop before " + library.Source.Label()}}
}

// isMisfit reports whether a failure is due to the version of a library that is neither the tool's nor Hadoop's.
func (k *check) isMisfit(failure *link.Failure) bool {
	return failure.Kind != link.MissingClass && strings.HasSuffix(failure.Throws, "Error") && !k.isToolOrHadoop(failure.Class) &&
		len(k.Submitter.Loader.Copies(failure.Class, k.Cluster.Runtime.API.Release)) > 0
}

func (k *check) isToolOrHadoop(class string) bool { return k.tool.has(class) || names.IsHadoops(class) }

// misfitsNear gives a warning for each library that does not fit the code near a method, which may be nil.
func (w *walk) misfitsNear(start *link.Method) (drafts []engine.Draft) {
	var blamed []*link.Entry
	for method, failure := range w.failuresNear(maxLinkedMethods, start) {
		if !w.isMisfit(failure) {
			continue
		}
		if library := w.Submitter.Loader.Copies(failure.Class, w.vm.Java.Release)[0].Entry; !slices.Contains(blamed, library) {
			blamed = append(blamed, library)
			drafts = append(drafts, w.misfit(method, failure, library))
		}
	}
	return drafts
}

func (w *walk) misfit(user *link.Method, failure *link.Failure, library *link.Entry) engine.Draft {
	jar := user.Class.Entry.Source
	return engine.Draft{
		Rule: string(failure.Kind), Certainty: engine.Unreached, Subject: failure.Subject, Throws: classfile.BinaryName(failure.Throws),
		Who: w.tool.Name, Outcome: engine.Throwing(failure.Throws, failure.Subject),
		Chain:  append(slices.Clone(w.Submitter.Lead), finding.Step{Where: user.String(), Action: "uses it", Jar: jar.Path}),
		Detail: jar.Label() + " was built for another version of " + library.Source.Label() + ", and " + w.tool.Name + "'s main method may lead there",
		Fixes:  w.fixLibrary(library),
	}
}
