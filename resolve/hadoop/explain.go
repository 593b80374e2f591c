package hadoop

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/hadoop/model"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
)

// A scene is what surrounds one process. The submitter's has no cache.
type scene struct {
	*session
	cache     *cache
	unstarted *unstarted
}

// sceneOf is the scene of the process in which a finding's class is needed, or nil.
func sceneOf(f *engine.Draft) (at *scene) {
	if f.Need != nil {
		at, _ = f.Need.Process.Explainer.(*scene)
	}
	return at
}

func (at *scene) isLocal() bool { return at.cache != nil && at.cache.job.IsLocal() }

func (at *scene) inContainer() bool { return at.cache != nil && !at.cache.job.IsLocal() }

// Explain implements [engine.Explainer]: it says, in Hadoop's terms, why a class does not arrive.
func (at *scene) Explain(f *engine.Draft) {
	if cure, found := f.Need.Extra.(model.Advice); found {
		// The failure is about no jar, so nothing on the class path is to blame.
		if cure.Settings == nil {
			f.Fixes = append(f.Fixes, cure.Fix)
		}
		if cure.Says != "" {
			f.Outcome = engine.Throwing(f.Need.Throws, cure.Says)
		}
		f.Because(miswired{f.Need.Detail, cure})
		f.Need = nil
		return
	}
	switch {
	case at.unstarted != nil:
		f.Who = f.Need.Process.Title
		f.Outcome = "not start: Hadoop's " + f.Subject + " is not on the container's class path"
		f.Because(engine.Text(at.unstarted.cause))
		f.Fixes, f.Need.Suppliers = []finding.Fix{at.unstarted.fix}, nil
	case f.Rule == string(link.MissingClass) && !at.everywhere:
		if at.takesWordForMain(f) {
			f.Because(wordTakenForMain{f.Causes[len(f.Causes)-1]})
		} else if cause := at.whyMissing(f); cause != "" {
			f.Because(engine.Text(cause))
		}
	}
	at.doubtAccess(f)
}

// doubtAccess withdraws an error that an option would cure, if the client may get that one unseen.
func (at *scene) doubtAccess(f *engine.Draft) {
	if at.optionsDoubt == "" || !f.IsError() || launch.OptionFor(at.Runtime.API, f) == "" {
		return
	}
	allLocal := !slices.ContainsFunc(at.jvm.Jobs, func(submitted *job.Job) bool { return !submitted.IsLocal() })
	if allLocal || slices.Equal(f.Processes, []string{clientName}) {
		f.Doubts = append(f.Doubts, engine.Doubt{Kind: engine.Unseen, Reason: at.optionsDoubt})
		f.Incomplete = true
		f.Outcome = "have no access to " + f.Subject
	}
}

// miswired is the cause of one of Hadoop's own failures.
type miswired struct {
	detail string
	advice model.Advice
}

func (m miswired) String() string { return m.detail }

// Advice is the cure for a finding about a job's wiring, with the settings that it comes to. They
// are nil if there is nothing to try, and the finding already holds all that can be said.
func (c *Cluster) Advice(f *engine.Draft) (finding.Fix, []job.Setting) {
	cause, _ := engine.CauseOf[miswired](f)
	return cause.advice.Fix, cause.advice.Settings
}

// wordTakenForMain is why RunJar looks for a class that the user may have meant as an argument.
type wordTakenForMain struct{ whyAbsent engine.Cause }

func (w wordTakenForMain) String() string {
	return "the jar's manifest has no Main-Class, so Hadoop takes the word after the jar for the driver's class, and " + w.whyAbsent.String()
}

// takesWordForMain reports whether the missing class is the word after the jar, and no better cause is known.
func (at *scene) takesWordForMain(f *engine.Draft) bool {
	isWord := at.Main == f.Subject && at.Name == "" && at.JobJar != nil && MainClassOf(at.JobJar, at.release()) == ""
	return isWord && !strings.HasPrefix(f.Subject, "-") && at.nestedName(f) == "" && !engine.HasCause[engine.Misspelt](f)
}

// whyMissing gives the cause of a missing class, or nothing if Hadoop has no part in it.
func (at *scene) whyMissing(f *engine.Draft) string {
	class := f.Need.Class
	if nested := at.nestedName(f); nested != "" {
		return "Hadoop loads it by name, and the name of a nested class has a $: " + nested
	}
	if strings.HasPrefix(f.Subject, "-") && at.Main == f.Subject {
		return "Hadoop takes the word after the jar for the main class, so generic options must follow that"
	}
	if holder, source := at.strayWith(class); source != nil {
		others := slices.DeleteFunc(f.Need.Suppliers, func(other *jarscan.Source) bool { return other == source })
		f.Need.Suppliers = append([]*jarscan.Source{source}, others...)
		return source.Label() + " has the class, but " + holder.reason
	}
	if cause := at.whyUnseen(f); cause != "" {
		return cause
	}
	if at.lacksOwnJar(class) {
		return at.whyNoJobJar()
	}
	return at.whyNested(f)
}

// nestedName is the binary name that was meant by Outer.Inner, or empty.
func (at *scene) nestedName(f *engine.Draft) string {
	for name := f.Need.Class; f.Throws == classfile.BinaryName(link.ClassNotFoundException); {
		last := strings.LastIndexByte(name, '/')
		if last < 0 {
			break
		}
		if name = name[:last] + "$" + name[last+1:]; len(f.Need.Loader.Copies(name, at.release())) > 0 {
			return classfile.BinaryName(name)
		}
	}
	return ""
}

// whyUnseen explains a class that is in a loader of the process, or of the client alone.
func (at *scene) whyUnseen(f *engine.Draft) string {
	class, process := f.Need.Class, f.Need.Process
	for _, loader := range process.Leaves() {
		for _, e := range entriesOf(loader) {
			if !e.Source.HasClass(class, at.release()) {
				continue
			}
			has := e.Source.Label() + " has the class and is " + e.Why
			switch {
			case loader.Order != nil && loader.Order(class) == link.ParentOnly:
				return has + ", but it is a system class, which the job class loader takes from Hadoop's class path alone"
			case at.isLocal():
				return fmt.Sprintf("%s, but this job runs in local mode (%s), where %s cannot see cache jars", has, whyLocal(at.cache.job), needer(f))
			case at.cache == nil && e.Kind == inLibJars.Kind:
				return has + ", which the driver's own code cannot refer to: it serves only the tasks, and lookups through the Configuration"
			}
		}
	}
	for _, e := range entriesOf(at.Loader) {
		if at.inContainer() && e.Kind == platform.OnHadoopClassPath && e.Source.HasClass(class, at.release()) && !at.lacksOwnJar(class) {
			return e.Source.Label() + " has the class and is " + e.Why + ", which serves only the client and is never shipped"
		}
	}
	return ""
}

func whyLocal(submitted *job.Job) string {
	if setting, found := submitted.Lookup(job.Framework); !found || setting.Origin.File == "mapred-default.xml" {
		return job.Framework + " is unset"
	}
	return job.Framework + " is local"
}

// needer is the jar whose code needs the class, or else the Configuration that is asked for it.
func needer(f *engine.Draft) string {
	if n := len(f.Chain); n > 0 && f.Chain[n-1].Jar != "" && f.Throws != classfile.BinaryName(link.ClassNotFoundException) {
		return path.Base(f.Chain[n-1].Jar)
	}
	return "the job's Configuration"
}

// lacksOwnJar reports whether a class is in the jar that was run, and that jar is not shipped.
func (at *scene) lacksOwnJar(class string) bool {
	if !at.inContainer() || at.JobJar == nil || string(at.cache.job.Get(job.Jar)) == at.JobJar.Path {
		return false
	}
	return slices.ContainsFunc(entriesOf(at.Loader), func(e link.Entry) bool {
		return strings.HasPrefix(e.Source.Path, at.JobJar.Path) && e.Source.HasClass(class, at.release())
	})
}

func (at *scene) whyNoJobJar() string {
	setting, named := at.cache.job.Lookup(job.Jar)
	if !named {
		submitted := at.cache.job.Submitted
		return fmt.Sprintf("%s has the class, but is not shipped: the job submitted at %s:%d has no job jar, since nothing calls setJarByClass with a class from a jar",
			at.JobJar.Label(), submitted.File, submitted.Line)
	}
	return fmt.Sprintf("%s has the class, but %s is shipped as the job jar instead: it is the first jar with the class given to setJarByClass (%s:%d)",
		at.JobJar.Label(), setting.Value, setting.Origin.File, setting.Origin.Line)
}

// whyNested explains a class that is in a jar inside one of the user's entries.
func (at *scene) whyNested(f *engine.Draft) string {
	var outer []*jarscan.Source
	for _, e := range entriesOf(f.Need.Process.Loader) {
		if !e.Platform {
			outer = append(outer, e.Source)
		}
	}
	if at.cache != nil {
		for _, s := range at.cache.strays {
			outer = append(outer, s.open())
		}
	}
	for _, source := range slices.DeleteFunc(outer, func(s *jarscan.Source) bool { return s == nil }) {
		if nested := source.NestedWith(f.Need.Class, at.release()); nested != nil {
			f.Need.Suppliers = append(f.Need.Suppliers, nested)
			if source == at.JobJar {
				return nested.Path + " has the class, but only the *.jar files directly in lib/ of the job jar are put on the class path"
			}
			return nested.Path + " has the class, but a jar inside another entry is not put on the class path"
		}
	}
	return ""
}
