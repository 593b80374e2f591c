package hadoop

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/java"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// anyRelease reads a multi-release jar before the cluster's Java is known.
const anyRelease = 8

// A target is a job jar or a folder, with libraries that are taken to reach every process.
type target struct {
	*Cluster
	sources []*jarscan.Source // the target's own
	path    classPath         // those, what they bring and the libraries
	main    string            // internal name; empty if none was given
	classes []*classfile.Class
	// overrides are made on each job, to try a fix.
	overrides []job.Setting
}

// ClaimsTarget reports whether the request is for a jar or a folder.
func ClaimsTarget(r *request.Request) bool { return r.Target != "" }

// NewTarget opens a job jar or a folder. An error means that it cannot be read, or holds no classes.
func NewTarget(r *request.Request) (resolve.Launch, error) {
	t, err := openTarget(r)
	if err != nil {
		return nil, err
	}
	return t, nil
}

func openTarget(r *request.Request) (*target, error) {
	t := &target{}
	if err := t.open(r, r.Target, "the job jar"); err != nil {
		return nil, err
	}
	for _, e := range t.path.entries {
		t.sources = append(t.sources, e.Source)
	}
	if len(t.sources) == 1 && !t.sources[0].IsFolder() {
		t.path.addUnpacked(t.sources[0], isJarName)
		if classes := t.path.entries[min(1, len(t.path.entries)-1)]; classes.Wildcard == "" && classes.Source != t.sources[0] {
			t.sources = append(t.sources, classes.Source)
		}
	}
	if !slices.ContainsFunc(t.sources, func(s *jarscan.Source) bool { return len(s.ClassNames(anyRelease)) > 0 }) {
		return nil, fmt.Errorf("%s holds no classes", r.Target)
	}
	for _, lib := range r.Libs {
		if err := t.open(r, lib, "in --lib"); err != nil && !errors.Is(err, jarscan.ErrEmpty) {
			return nil, err
		}
	}
	t.main = t.complete(r.Main)
	entry := t.main
	if entry == "" && !t.isFolder(r) {
		entry = classfile.InternalName(mainClassOf(t.sources[0]))
	}
	t.classes = ownClasses(t.sources, anyRelease, r.Own, entry)
	if len(t.classes) == 0 && entry != "" { // it is misspelt, or a library's
		t.main, t.classes = entry, ownClasses(t.sources, anyRelease, r.Own, "")
	}
	if len(t.classes) == 0 && entry == "" {
		return nil, fmt.Errorf("%s holds no code that is known to be your own: name it with --main or --own, or check every class with --all", r.Target)
	}
	return t, t.pickCluster(r)
}

func (t *target) isFolder(r *request.Request) bool {
	info, err := os.Stat(r.Path(r.Target))
	return err == nil && info.IsDir()
}

// open adds a jar, a class folder, or the jars under a folder. One bad jar among several is only a finding.
func (t *target) open(r *request.Request, name, why string) error {
	paths, errs := jarscan.Discover([]string{r.Path(request.Redact(name))})
	if len(paths) == 0 {
		return errors.Join(errs...)
	}
	wildcard := ""
	if paths[0] != r.Path(name) || len(paths) > 1 {
		wildcard, why = name+"/*", "in "+name
	}
	sources, errs := r.Opener.OpenAll(paths)
	if !slices.Contains(errs, nil) && (len(t.sources) == 0 || errors.Is(errs[0], fs.ErrNotExist)) {
		return errors.Join(errs...)
	}
	for i, source := range sources {
		switch {
		case errs[i] != nil:
			t.path.findings = append(t.path.findings, java.Unreadable(paths[i], why, errs[i]))
		case !slices.ContainsFunc(t.path.entries, func(e link.Entry) bool { return e.Source == source }):
			t.path.entries = append(t.path.entries, link.Entry{Source: source, Why: why, Wildcard: wildcard})
		}
	}
	return nil
}

// complete gives the internal name of a class that may be spelt as Outer.Inner, or without its package.
func (t *target) complete(name string) string {
	written := classfile.InternalName(jarscan.PastedName(name))
	var matches []string
	for _, source := range t.sources {
		if name == "" || source.HasClass(written, anyRelease) {
			return written
		}
		for _, class := range source.ClassNames(anyRelease) {
			if strings.HasSuffix("/"+strings.ReplaceAll(class, "$", "/"), "/"+strings.ReplaceAll(written, "$", "/")) {
				matches = append(matches, class)
			}
		}
	}
	if len(matches) == 1 {
		return matches[0]
	}
	return written
}

// pickCluster gives code that does not use Hadoop the JDK alone, unless a platform is named.
func (t *target) pickCluster(r *request.Request) (err error) {
	if r.Platform != "" || r.PlatformClassPath != "" || slices.ContainsFunc(t.classes, usesHadoop) {
		t.Cluster, err = NewCluster(r, platform.Options{Job: t.sources[0]})
		return err
	}
	plain := *r
	plain.Platform = "none"
	none, err := platform.Resolve(&plain, platform.Options{})
	if err == nil {
		t.Cluster, err = clusterOn(r, none, java.UsualRelease)
	}
	return err
}

func (t *target) Against() string {
	if len(t.request.Libs) == 0 && len(t.sources) == 1 {
		return t.Cluster.Against()
	}
	return t.Cluster.Against() + ", assuming that the libraries are shipped to every process"
}

// driver is the JVM in which the target's classes run, with the platform before them.
func (t *target) driver() (*Driver, entryPoints, []resolve.Finding) {
	var provided classPath
	provided.addPlatform(t.Platform.Client...)
	// Where the platform has the job too, as it has the examples, the copy to check is the user's.
	if len(t.classes) > 0 {
		provided.entries = slices.DeleteFunc(provided.entries, func(e link.Entry) bool {
			return !t.Platform.BuiltIn && e.Source.HasClass(t.classes[0].Name, t.release()) && !e.Source.HasClass("org/apache/hadoop/conf/Configuration", t.release())
		})
	}
	loader := t.loader("application", nil, slices.Concat(provided.entries, t.path.entries), nil)
	hierarchy := hierarchyOf(loader, t.release())
	found := findEntryPoints(t.classes, hierarchy)
	switch {
	case slices.Contains(found.workers, t.main) && !slices.Contains(found.drivers, t.main):
		found = entryPoints{workers: []string{t.main}}
	case t.main != "":
		found = entryPoints{drivers: []string{t.main}}
	case len(t.sources) == 1 && len(t.request.Own) == 0:
		// The class that the manifest names is run, even if it only hands over to another.
		if main := classfile.InternalName(mainClassOf(t.sources[0])); main != "" && !slices.Contains(found.drivers, main) {
			found.drivers, found.others = slices.Insert(found.drivers, 0, main), nil
		}
	}
	by := Submitter{Loader: loader, Own: t.ownCode(loader, found.all()...), JobJar: t.sources[0], Overrides: t.overrides, everywhere: true}
	if !slices.ContainsFunc(t.classes, usesHadoop) {
		by.Name, by.Title = "main", "the program"
	}
	return &Driver{Submitter: by}, found, slices.Concat(provided.findings, t.path.findings)
}

func (t *target) Run(a *resolve.Analysis) error {
	d, found, findings := t.driver()
	report(a, nil, findings...)
	s := t.newSession(a, d)
	var roots, plain []resolve.Root
	for _, class := range found.drivers {
		roots = append(roots, s.jvm.Main(class, nil, false))
		if at := slices.IndexFunc(t.classes, func(c *classfile.Class) bool { return c.Name == class }); at >= 0 && hasMain(t.classes[at]) {
			plain = append(plain, resolve.MainRoot(class, nil))
		}
	}
	for _, class := range found.others {
		roots = append(roots, entering(classfile.BinaryName(class), ""))
	}
	s.runClient(roots...)
	s.checkJobs()
	s.checkAlone(found.workers)
	if t.Platform.None && d.Name == "" {
		s.checkPlatformCode(s.process, plain...)
	}
	return nil
}

// checkAlone runs the mappers and reducers that no job was seen to use.
func (s *session) checkAlone(workers []string) {
	hierarchy := hierarchyOf(s.Loader, s.release())
	for _, r := range jobRoles[1:] {
		jvm := s.newJVM()
		var roots []resolve.Root
		for _, class := range workers {
			if isMapper(hierarchy, s.Loader, class, s.release()) == (r.name == Map) && !s.isUsed(class) {
				roots = append(roots, jvm.Alone(classfile.BinaryName(class)))
			}
		}
		if len(roots) > 0 {
			s.run(s.newProcess(r.name, r.title, s.Loader, s.Own), jvm, &scene{session: s}, roots)
		}
	}
}

// isUsed reports whether some job is sure to run a class as its mapper or reducer.
func (s *session) isUsed(class string) bool {
	return slices.ContainsFunc(s.jvm.Jobs, func(submitted *job.Job) bool {
		mapper, _ := submitted.Sure("", submitted.MapAPI().Mapper)
		reducer, _ := submitted.Sure("", submitted.ReduceAPI().Reducer)
		least, _ := submitted.Reducers()
		return mapper == classfile.BinaryName(class) || reducer == classfile.BinaryName(class) && least > 0
	})
}

func (t *target) Remedies(f *resolve.Finding) []resolve.Remedy {
	if advice, found := t.Advice(f); found {
		changed := *t
		changed.overrides = slices.Concat(t.overrides, advice.Settings)
		return []resolve.Remedy{{Fix: advice.Fix, Launch: &changed}}
	}
	need := f.Need
	switch {
	case need == nil:
		return nil
	case need.Java != 0:
		return []resolve.Remedy{rebuilding(t.release())}
	case need.Loaded != nil && need.Loaded.Platform:
		return []resolve.Remedy{{Fix: resolve.Fix{
			Action: "build against the cluster's " + need.Loaded.Source.Label() + ", relocate your own copy, or check the real command with " + job.JobLoader + "=true",
		}}}
	}
	var remedies []resolve.Remedy
	for _, jar := range need.Suppliers {
		changed, entry := *t, link.Entry{Source: jar, Why: "in --lib"}
		fix := resolve.Fix{Action: "ship " + jar.Path + " with the job, and give it to --lib"}
		changed.path.entries = append(slices.Clip(t.path.entries), entry)
		if need.Loaded != nil {
			fix.Action = "use " + jar.Path + " in place of " + need.Loaded.Source.Path
			changed.path.entries = slices.DeleteFunc(changed.path.entries, func(e link.Entry) bool { return e.Source == need.Loaded.Source })
		}
		if need.Loaded == nil || !slices.Contains(t.sources[:1], need.Loaded.Source) {
			remedies = append(remedies, resolve.Remedy{Fix: fix, Launch: &changed})
		}
	}
	return remedies
}
