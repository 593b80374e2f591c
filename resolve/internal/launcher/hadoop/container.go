package hadoop

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/distcache"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/link"
)

// container is the class path that YARN gives each JVM of a job, in two halves.
type container struct {
	cluster *Cluster
	session *session
	job     *job.Job
	cache   *distcache.Cache

	links           []distcache.Item
	folder          []link.Entry
	platform, users launch.ClassPath
}

// newContainer is a job's container with no class path yet. That suffices to judge its options.
func (s *session) newContainer(cache *distcache.Cache) *container {
	return &container{cluster: s.cluster, session: s, job: cache.Job, cache: cache}
}

// layOut builds the class path. It stops early for a job that is refused at submission.
func (c *container) layOut() {
	framework := c.cache.Named(platform.FrameworkKey, link.Origin{Why: "the framework archive"})
	if len(framework) > 0 && framework[0].Name != "" && !strings.Contains(string(c.job.Get(platform.MapReduceKey)), framework[0].Name) {
		c.cache.Drafts = append(c.cache.Drafts, unlistedFramework(framework[0].Name))
		return
	}
	c.links = c.cache.Links()
	c.folder = c.cache.FolderEntries(c.links)
	c.addPlatform(framework)
	c.addJobJar()
	c.addLinks()
	c.cache.Drafts = slices.Concat(c.cache.Drafts, c.platform.Drafts, c.users.Drafts)
}

// addPlatform adds the application class path, part of which may lie in a framework archive or among the links.
func (c *container) addPlatform(framework []distcache.Item) {
	// The cluster's own archive is presumed to hold what the installation does.
	if len(framework) > 0 && c.cluster.keepsSiteValues(c.job, platform.FrameworkKey) {
		addPlatform(&c.platform, c.cluster.Platform.Standard()...)
		framework = nil
	}
	var patterns []string
	for _, e := range c.cluster.Platform.Container(c.job.Conf()) {
		switch name, rest, _ := strings.Cut(e.Path, "/"); {
		case !e.InWorkDir:
			addPlatform(&c.platform, e)
		case len(framework) > 0 && name == framework[0].Name:
			patterns = append(patterns, rest)
		default:
			c.addRelative(&c.platform, name, rest, e.Origin())
		}
	}
	if len(patterns) > 0 && c.cache.Exists(framework[0]) {
		c.addFramework(framework[0], patterns)
	}
}

// addRelative adds a class-path entry that lies in the container's folder.
func (c *container) addRelative(to *launch.ClassPath, name, rest string, origin link.Origin) {
	for _, it := range slices.Concat(c.links, c.cache.Unseen()) {
		if name != it.Name && (name != "*" || !jarscan.IsJarName(it.Name)) {
			continue
		}
		switch source := c.cache.OpenPart(it, rest); {
		case source == nil:
		case rest == "":
			to.AddSource(source, origin)
		case path.Base(rest) == "*":
			to.AddNested(source, strings.TrimSuffix(rest, "*"), origin, jarscan.IsJarName)
		case source.Has(rest):
			folder, file := path.Split(rest)
			to.AddNested(source, folder, origin, func(name string) bool { return name == file })
		default:
			to.AddSource(source.Sub(rest+"/"), origin)
		}
	}
}

// jobJar is the jar that is shipped as job.jar, or nil.
func (c *container) jobJar() *jarscan.Source {
	setting, named := c.job.Lookup(job.Jar)
	switch {
	case !named && !c.job.Partial && c.session.driver.Main != "":
		return nil
	case !named || !setting.Value.Known() || len(setting.Others) > 0:
		return c.session.submitter.JobJar
	}
	return c.cache.OpenJobJar(setting, theJobJar)
}

// addJobJar adds job.jar, and what the NodeManager unpacks from it.
func (c *container) addJobJar() {
	jar := c.jobJar()
	if jar == nil {
		return
	}
	c.users.AddSource(jar, theJobJar)
	folders := len(c.users.Entries)
	AddUnpacked(&c.users, jar, jarscan.IsJarName)
	if pattern, err := regexp.Compile("^(?:" + string(c.job.Get("mapreduce.job.jar.unpack.pattern")) + ")$"); err == nil && !pattern.MatchString("") {
		unpacked := slices.DeleteFunc(c.users.Entries[folders:], func(e link.Entry) bool {
			return !pattern.MatchString(strings.TrimPrefix(e.Source.Path, jar.PathOf(""))) && e.Wildcard != ""
		})
		c.users.Entries = c.users.Entries[:folders+len(unpacked)]
	}
	if jar == c.session.submitter.JobJar {
		c.users.Entries = append(c.users.Entries, c.session.submitter.packed...)
	}
}

// addLinks adds $PWD/*, and then the class-path entries whose files are not called *.jar.
func (c *container) addLinks() {
	var named launch.ClassPath
	c.users.Entries = slices.Grow(c.users.Entries, len(c.links))
	for _, it := range c.links {
		switch {
		case jarscan.IsJarName(it.Name):
			if source := c.cache.Open(it); source != nil {
				c.users.Entries = append(c.users.Entries, link.Entry{Source: source, Origin: it.Origin, Wildcard: ShippedJars})
			}
		case it.OnClassPath && !strings.HasSuffix(strings.ToLower(string(it.Written)), ".jar"):
			if source := c.cache.Open(it); source != nil {
				named.AddSource(source, it.Origin)
			}
		default:
			c.cache.Drop(it, "it is linked as "+it.Name+", and a container's class path takes only the links that end in .jar", distcache.Unreachable)
		}
	}
	c.users.Append(named)
}

// appendedPath is what CLASSPATH in a JVM's environment adds after Hadoop's own list. Those are the user's jars.
func (c *container) appendedPath(kind jvmKind) (appended launch.ClassPath) {
	for _, setting := range c.variable(kind, "CLASSPATH") {
		if !setting.Value.Known() {
			appended.Drafts = append(appended.Drafts, platform.UnknownClassPath(setting.Key, setting.Key+" adds to the class path", "its value is known only when the driver runs"))
			continue
		}
		for _, e := range c.cluster.Platform.NodePath(setting.Key, string(setting.Value)) {
			if name, rest, _ := strings.Cut(e.Path, "/"); e.InWorkDir {
				c.addRelative(&appended, name, rest, e.Origin())
			} else {
				addPlatform(&appended, e)
			}
		}
	}
	for i := range appended.Entries {
		appended.Entries[i].Platform = false
	}
	return appended
}

// loaderFor gives a JVM's context loader, and the drafts about the entries that it alone has.
func (c *container) loaderFor(kind jvmKind) (*link.Loader, []engine.Draft) {
	provided := slices.Clone(c.platform.Entries)
	if c.lacksMapredHome(kind) {
		provided = slices.DeleteFunc(provided, func(e link.Entry) bool { return e.Kind == platform.InMapReduceClassPath })
	}
	c.cluster.markAsUsers(provided, classfile.InternalName(c.session.driver.Main))
	appended := c.appendedPath(kind)
	if c.job.IsOn(job.JobLoader) {
		parent := c.cluster.loader("container", nil, slices.Concat(provided, appended.Entries), nil)
		system := c.cluster.systemClasses(string(c.job.Get(job.JobLoader + ".system.classes")))
		return c.cluster.loader("job", parent, slices.Concat(c.folder, c.users.Entries), system), appended.Drafts
	}
	first, second := provided, c.users.Entries
	if c.job.IsOn(job.UserFirst) {
		first, second = second, first
	}
	return c.cluster.loader("container", nil, slices.Concat(c.folder, first, second, appended.Entries), nil), appended.Drafts
}

// addFramework reads the jars that some patterns match out of a tar archive.
func (c *container) addFramework(archive distcache.Item, patterns []string) {
	entries, err := distcache.JarsInTar(archive, patterns)
	if err != nil {
		c.cache.Drafts = append(c.cache.Drafts, platform.UnknownClassPath(string(archive.Written), "the framework archive could not be looked into", err.Error()))
		entries = c.cluster.Platform.Standard()
	}
	addPlatform(&c.platform, entries...)
}

func unlistedFramework(name string) engine.Draft {
	return engine.Draft{
		Rule: brokenConfigurationRule, Certainty: engine.Certain, Subject: platform.MapReduceKey, Throws: illegalArgument,
		Who: "Hadoop", Outcome: "refuse the job: " + platform.MapReduceKey + " does not mention the framework archive",
		Detail: platform.FrameworkKey + " links it as " + name,
		Fixes:  []finding.Fix{{Action: "list the archive's jars in " + platform.MapReduceKey + ", as in $PWD/" + name + "/share/hadoop/mapreduce/*"}},
	}
}
