package hadoop

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
)

const (
	frameworkPath = "mapreduce.application.framework.path"
	mapredPath    = "mapreduce.application.classpath"
	yarnPath      = "yarn.application.classpath"
	mapredHome    = "HADOOP_MAPRED_HOME"
)

// container is the class path that YARN gives each JVM of a job, in two halves.
type container struct {
	*cache
	links           []item
	folder          []link.Entry
	platform, users launch.ClassPath
}

// newContainer lays a job's containers out. It gives nil for a job that is refused at submission.
func (c *cache) newContainer() *container {
	k := &container{cache: c}
	framework := c.items(frameworkPath, link.Origin{Why: "the framework archive"}, c.Files.Locate)
	if len(framework) > 0 && framework[0].name != "" && !strings.Contains(string(c.job.Get(mapredPath)), framework[0].name) {
		c.findings = append(c.findings, unlistedFramework(framework[0].name))
		return nil
	}
	k.linkAll()
	k.folder = k.folderEntries()
	k.addPlatform(framework)
	k.addJobJar()
	k.addLinks()
	c.findings = slices.Concat(c.findings, k.platform.Findings, k.users.Findings)
	return k
}

// linkAll gives each file of the cache its name in the container's folder, unless that is taken.
func (k *container) linkAll() {
	contents := k.contents()
	owners := make(map[string]job.Text, len(contents))
	k.links = contents[:0]
	for _, it := range contents {
		if owner, taken := owners[it.name]; !taken {
			owners[it.name], k.links = it.written, append(k.links, it)
		} else if owner != it.written {
			k.strand(it, fmt.Sprintf("%s is also linked as %s, and the first one gets the name", owner, it.name), nil)
		}
	}
}

// addPlatform adds the application class path, part of which may lie in a framework archive or among the links.
func (k *container) addPlatform(framework []item) {
	// The cluster's own archive is presumed to hold what the installation does.
	if len(framework) > 0 && k.keepsSiteValues(frameworkPath) {
		addPlatform(&k.platform, k.Platform.Standard()...)
		framework = nil
	}
	var patterns []string
	for _, e := range k.Platform.Container(k.job.Conf()) {
		switch name, rest, _ := strings.Cut(e.Path, "/"); {
		case !e.InWorkDir:
			addPlatform(&k.platform, e)
		case len(framework) > 0 && name == framework[0].name:
			patterns = append(patterns, rest)
		default:
			k.addRelative(&k.platform, name, rest, e.Origin())
		}
	}
	if len(patterns) > 0 && k.exists(framework[0]) {
		k.addFramework(framework[0], patterns)
	}
}

// addRelative adds a class-path entry that lies in the container's folder.
func (k *container) addRelative(to *launch.ClassPath, name, rest string, origin link.Origin) {
	for _, it := range k.links {
		if name != it.name && (name != "*" || !jarscan.IsJarName(it.name)) {
			continue
		}
		switch source := k.open(it); {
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
func (c *cache) jobJar() *jarscan.Source {
	setting, named := c.job.Lookup(job.Jar)
	switch {
	case !named && !c.job.Partial && c.Main != "":
		return nil
	case !named || !setting.Value.Known() || len(setting.Others) > 0:
		return c.JobJar
	}
	it := c.newItem(setting.Value, theJobJar, c.Files.LocateLocal)
	it.setAt = setting.Origin
	it.onClassPath = true
	it.source = sourcesOf(c.job.Loader)[string(setting.Value)]
	if !c.exists(it) {
		return nil
	}
	return c.open(it)
}

// addJobJar adds job.jar, and what the NodeManager unpacks from it.
func (k *container) addJobJar() {
	jar := k.jobJar()
	if jar == nil {
		return
	}
	k.users.AddSource(jar, theJobJar)
	folders := len(k.users.Entries)
	AddUnpacked(&k.users, jar, jarscan.IsJarName)
	if pattern, err := regexp.Compile("^(?:" + string(k.job.Get("mapreduce.job.jar.unpack.pattern")) + ")$"); err == nil && !pattern.MatchString("") {
		unpacked := slices.DeleteFunc(k.users.Entries[folders:], func(e link.Entry) bool {
			return !pattern.MatchString(strings.TrimPrefix(e.Source.Path, jar.PathOf(""))) && e.Wildcard != ""
		})
		k.users.Entries = k.users.Entries[:folders+len(unpacked)]
	}
	if jar == k.JobJar {
		k.users.Entries = append(k.users.Entries, k.packed...)
	}
}

// addLinks adds $PWD/*, and then the class-path entries whose files are not called *.jar.
func (k *container) addLinks() {
	var named launch.ClassPath
	k.users.Entries = slices.Grow(k.users.Entries, len(k.links))
	for _, it := range k.links {
		switch {
		case jarscan.IsJarName(it.name):
			if source := k.open(it); source != nil {
				k.users.Entries = append(k.users.Entries, link.Entry{Source: source, Origin: it.origin, Wildcard: ShippedJars})
			}
		case it.onClassPath && !strings.HasSuffix(strings.ToLower(string(it.written)), ".jar"):
			if source := k.open(it); source != nil {
				named.AddSource(source, it.origin)
			}
		default:
			k.strand(it, "it is linked as "+it.name+", and a container's class path takes only the links that end in .jar", nil)
		}
	}
	k.users.Append(named)
}

// appendedPath is what CLASSPATH in a JVM's environment adds after Hadoop's own list. Those are the user's jars.
func (k *container) appendedPath(kind jvmKind) (appended launch.ClassPath) {
	for _, setting := range k.variable(kind, "CLASSPATH") {
		if !setting.Value.Known() {
			appended.Findings = append(appended.Findings, unknownClassPath(setting.Key, setting.Key+" adds to the class path", "its value is known only when the driver runs"))
			continue
		}
		for _, e := range k.Platform.NodePath(setting.Key, string(setting.Value)) {
			if name, rest, _ := strings.Cut(e.Path, "/"); e.InWorkDir {
				k.addRelative(&appended, name, rest, e.Origin())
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

// loaderFor gives a JVM's context loader, and the findings about the entries that it alone has.
func (k *container) loaderFor(kind jvmKind) (*link.Loader, []engine.Draft) {
	provided := slices.Clone(k.platform.Entries)
	if k.lacksMapredHome(kind) {
		provided = slices.DeleteFunc(provided, func(e link.Entry) bool { return e.Kind == platform.InMapReduceClassPath })
	}
	k.claim(provided, classfile.InternalName(k.Main))
	appended := k.appendedPath(kind)
	switch {
	case k.job.IsOn(job.JobLoader):
		parent := k.loader("container", nil, slices.Concat(provided, appended.Entries), nil)
		system := k.systemClasses(string(k.job.Get(job.JobLoader + ".system.classes")))
		return k.loader("job", parent, slices.Concat(k.folder, k.users.Entries), system), appended.Findings
	case k.job.IsOn(job.UserFirst):
		return k.loader("container", nil, slices.Concat(k.folder, k.users.Entries, provided, appended.Entries), nil), appended.Findings
	default:
		return k.loader("container", nil, slices.Concat(k.folder, provided, k.users.Entries, appended.Entries), nil), appended.Findings
	}
}
