package hadoop

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/distcache"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/remedy"
	"jarscan/resolve/link"
)

// A processContext is what Hadoop knows of one process, for explaining its failures and fixing them.
type processContext struct {
	session *session
	// cache is that of the process's job; nil in the submitter.
	cache *distcache.Cache
	// startProblem is set for a container that cannot start.
	startProblem *startProblem
}

// contextOf is the context of the process in which a finding's class is needed, or nil.
func contextOf(d *engine.Draft) (pc *processContext) {
	if d.Need != nil {
		pc, _ = d.Need.Process.Explainer.(*processContext)
	}
	return pc
}

func (pc *processContext) release() int { return pc.session.cluster.release() }

func (pc *processContext) isLocal() bool { return pc.cache != nil && pc.cache.Job.IsLocal() }

func (pc *processContext) inContainer() bool { return pc.cache != nil && !pc.cache.Job.IsLocal() }

// Explain implements [engine.Explainer]: it says, in Hadoop's terms, why a class does not arrive.
func (pc *processContext) Explain(d *engine.Draft) {
	if advice, found := d.Need.Extra.(failures.Advice); found {
		if d.Need.Kind == failurekind.MissingFileSystem && pc.inContainer() && !pc.session.failed && pc.session.submitter.Name == "" {
			advice.Fix.Action = "ship the connector's jars with -libjars, since the client alone has them"
		}
		// The failure is about no jar, so nothing on the class path is to blame.
		if advice.Settings == nil {
			d.Fixes = append(d.Fixes, advice.Fix)
		}
		if advice.Says != "" {
			d.Outcome = engine.Throwing(d.Need.Throws, advice.Says)
		}
		d.Because(wiringFailure{d.Need.Detail, advice})
		d.Need = nil
		return
	}
	switch {
	case pc.startProblem != nil:
		d.Who = d.Need.Process.Title
		d.Outcome = "not start: Hadoop's " + d.Subject + " is not on the container's class path"
		d.Because(engine.Text(pc.startProblem.cause))
		d.Fixes = []finding.Fix{pc.startProblem.fix}
		d.Need.Suppliers = nil
	case d.Rule == string(link.MissingClass) && !pc.session.submitter.servesTasks:
		if pc.takesWordForMain(d) {
			d.Because(wordTakenForMain{d.Causes[len(d.Causes)-1]})
		} else if cause := pc.whyMissing(d); cause != "" {
			d.Because(engine.Text(cause))
		}
		explainCommand(d)
	}
	pc.doubtAccess(d)
}

// doubtAccess withdraws an error that an option would fix, if the client may get that one unseen.
func (pc *processContext) doubtAccess(d *engine.Draft) {
	if pc.session.driver.optionsDoubt == "" || !d.IsError() || remedy.OptionFor(d.Need) == "" {
		return
	}
	if !pc.session.submitsToYARN() || slices.Equal(d.Processes, []string{clientName}) {
		d.Doubts = append(d.Doubts, engine.Doubt{Kind: engine.Unseen, Reason: pc.session.driver.optionsDoubt})
		d.Incomplete = true
		d.Outcome = "have no access to " + d.Subject
	}
}

// wiringFailure is the cause of one of Hadoop's own failures.
type wiringFailure struct {
	detail string
	advice failures.Advice
}

func (w wiringFailure) String() string { return w.detail }

// Advice is the fix for a finding about a job's wiring, with the settings that it comes to. They
// are nil if there is nothing to try, and the finding already holds all that can be said.
func (c *Cluster) Advice(d *engine.Draft) (finding.Fix, []job.Setting) {
	cause, _ := engine.CauseOf[wiringFailure](d)
	return cause.advice.Fix, cause.advice.Settings
}

// wordTakenForMain is why RunJar looks for a class that the user may have meant as an argument.
type wordTakenForMain struct{ whyAbsent engine.Cause }

func (w wordTakenForMain) String() string {
	return "the jar's manifest has no Main-Class, so Hadoop takes the word after the jar for the driver's class, and " + w.whyAbsent.String()
}

// takesWordForMain reports whether the missing class is the word after the jar, and no better cause is known.
func (pc *processContext) takesWordForMain(d *engine.Draft) bool {
	by := pc.session.submitter
	isWord := pc.session.driver.Main == d.Subject && by.Name == "" && !pc.session.driver.isDirect && by.JobJar != nil && MainClassOf(by.JobJar, pc.release()) == ""
	return isWord && !strings.HasPrefix(d.Subject, "-") && pc.nestedName(d) == "" && !engine.HasCause[engine.Misspelt](d)
}

// whyMissing gives the cause of a missing class, or nothing if Hadoop has no part in it.
func (pc *processContext) whyMissing(d *engine.Draft) string {
	class := d.Need.Class
	if nested := pc.nestedName(d); nested != "" {
		return "Hadoop loads it by name, and the name of a nested class has a $: " + nested
	}
	if strings.HasPrefix(d.Subject, "-") && pc.session.driver.Main == d.Subject {
		return "Hadoop takes the word after the jar for the main class, so generic options must follow that"
	}
	if dropped, source := pc.droppedJarWith(class); source != nil {
		others := slices.DeleteFunc(d.Need.Suppliers, func(other *jarscan.Source) bool { return other == source })
		d.Need.Suppliers = append([]*jarscan.Source{source}, others...)
		return source.Label() + " has the class, but " + dropped.Reason
	}
	if cause := pc.whyUnseen(d); cause != "" {
		return cause
	}
	if pc.lacksOwnJar(class) {
		return pc.whyNoJobJar()
	}
	return pc.whyNested(d)
}

// nestedName is the binary name that was meant by Outer.Inner, or empty.
func (pc *processContext) nestedName(d *engine.Draft) string {
	for name := d.Need.Class; d.Throws == classfile.BinaryName(link.ClassNotFoundException); {
		last := strings.LastIndexByte(name, '/')
		if last < 0 {
			break
		}
		if name = name[:last] + "$" + name[last+1:]; len(d.Need.Loader.Copies(name, pc.release())) > 0 {
			return classfile.BinaryName(name)
		}
	}
	return ""
}

// whyUnseen explains a class that is in a loader of the process, or of the client alone.
func (pc *processContext) whyUnseen(d *engine.Draft) string {
	class := d.Need.Class
	process := d.Need.Process
	for _, loader := range process.Leaves() {
		for _, e := range launch.EntriesOf(loader) {
			if !e.Source.HasClass(class, pc.release()) {
				continue
			}
			has := e.Source.Label() + " has the class and is " + e.Why
			switch {
			case loader.Order != nil && loader.Order(class) == link.ParentOnly:
				return has + ", but it is a system class, which the job class loader takes from Hadoop's class path alone"
			case pc.isLocal():
				return fmt.Sprintf("%s, but this job runs in local mode (%s), where %s cannot see cache jars", has, whyLocal(pc.cache.Job), whoNeeds(d))
			case pc.cache == nil && e.Kind == distcache.InLibJars.Kind:
				return has + ", which the driver's own code cannot refer to: it serves only the tasks, and lookups through the Configuration"
			}
		}
	}
	for _, e := range launch.EntriesOf(pc.session.submitter.Loader) {
		if pc.inContainer() && e.Kind == platform.OnHadoopClassPath && e.Source.HasClass(class, pc.release()) && !pc.lacksOwnJar(class) {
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

// whoNeeds is the jar whose code needs the class, or else the Configuration that is asked for it.
func whoNeeds(d *engine.Draft) string {
	if n := len(d.Chain); n > 0 && d.Chain[n-1].Jar != "" && d.Throws != classfile.BinaryName(link.ClassNotFoundException) {
		return path.Base(d.Chain[n-1].Jar)
	}
	return "the job's Configuration"
}

// lacksOwnJar reports whether a class is in the jar that was run, and that jar is not shipped.
func (pc *processContext) lacksOwnJar(class string) bool {
	jobJar := pc.session.submitter.JobJar
	if !pc.inContainer() || jobJar == nil || string(pc.cache.Job.Get(job.Jar)) == jobJar.Path {
		return false
	}
	return slices.ContainsFunc(launch.EntriesOf(pc.session.submitter.Loader), func(e link.Entry) bool {
		return strings.HasPrefix(e.Source.Path, jobJar.Path) && e.Source.HasClass(class, pc.release())
	})
}

func (pc *processContext) whyNoJobJar() string {
	jobJar := pc.session.submitter.JobJar
	setting, named := pc.cache.Job.Lookup(job.Jar)
	if !named {
		submitted := pc.cache.Job.Submitted
		return fmt.Sprintf("%s has the class, but is not shipped: the job submitted at %s:%d has no job jar, since nothing calls setJarByClass with a class from a jar",
			jobJar.Label(), submitted.File, submitted.Line)
	}
	return fmt.Sprintf("%s has the class, but %s is shipped as the job jar instead: it is the first jar with the class given to setJarByClass (%s:%d)",
		jobJar.Label(), setting.Value, setting.Origin.File, setting.Origin.Line)
}

// whyNested explains a class that is in a jar inside one of the user's entries.
func (pc *processContext) whyNested(d *engine.Draft) string {
	var outer []*jarscan.Source
	for _, e := range launch.EntriesOf(d.Need.Process.Loader) {
		if !e.Platform {
			outer = append(outer, e.Source)
		}
	}
	if pc.cache != nil {
		for _, dropped := range pc.cache.Dropped {
			outer = append(outer, dropped.Open())
		}
	}
	for _, source := range slices.DeleteFunc(outer, func(s *jarscan.Source) bool { return s == nil }) {
		if nested := source.NestedWith(d.Need.Class, pc.release()); nested != nil {
			d.Need.Suppliers = append(d.Need.Suppliers, nested)
			if source == pc.session.submitter.JobJar {
				return nested.Path + " has the class, but only the *.jar files directly in lib/ of the job jar are put on the class path"
			}
			return nested.Path + " has the class, but a jar inside another entry is not put on the class path"
		}
	}
	return ""
}
