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
	"jarscan/resolve/internal/engine"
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
	platform, users classPath
}

// newContainer lays a job's containers out. It gives nil for a job that is refused at submission.
func (c *cache) newContainer() *container {
	k := &container{cache: c}
	framework := c.items(frameworkPath, "the framework archive", c.Files.Locate)
	if len(framework) > 0 && framework[0].name != "" && !strings.Contains(string(c.job.Get(mapredPath)), framework[0].name) {
		c.findings = append(c.findings, unlistedFramework(framework[0].name))
		return nil
	}
	k.linkAll()
	k.folder = k.folderEntries()
	k.addPlatform(framework)
	k.addJobJar()
	k.addLinks()
	c.findings = slices.Concat(c.findings, k.platform.findings, k.users.findings)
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
		k.platform.addPlatform(k.Platform.Standard()...)
		framework = nil
	}
	var patterns []string
	for _, e := range k.Platform.Container(k.job.Conf()) {
		switch name, rest, _ := strings.Cut(e.Path, "/"); {
		case !e.InWorkDir:
			k.platform.addPlatform(e)
		case len(framework) > 0 && name == framework[0].name:
			patterns = append(patterns, rest)
		default:
			k.addRelative(&k.platform, name, rest, "in "+e.Why)
		}
	}
	if len(patterns) > 0 && k.exists(framework[0]) {
		k.addFramework(framework[0], patterns)
	}
}

// addRelative adds a class-path entry that lies in the container's folder.
func (k *container) addRelative(to *classPath, name, rest, why string) {
	for _, it := range k.links {
		if name != it.name && (name != "*" || !jarscan.IsJarName(it.name)) {
			continue
		}
		switch source := k.open(it); {
		case source == nil:
		case rest == "":
			to.add(source, why)
		case path.Base(rest) == "*":
			to.addNested(source, strings.TrimSuffix(rest, "*"), why, jarscan.IsJarName)
		case source.Has(rest):
			folder, file := path.Split(rest)
			to.addNested(source, folder, why, func(name string) bool { return name == file })
		default:
			to.add(source.Sub(rest+"/"), why)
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
	it := c.newItem(setting.Value, "the job jar", c.Files.LocateLocal)
	it.origin, it.onClassPath, it.source = setting.Origin, true, sourcesOf(c.job.Loader)[string(setting.Value)]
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
	k.users.add(jar, "the job jar")
	folders := len(k.users.entries)
	k.users.addUnpacked(jar, jarscan.IsJarName)
	if pattern, err := regexp.Compile("^(?:" + string(k.job.Get("mapreduce.job.jar.unpack.pattern")) + ")$"); err == nil && !pattern.MatchString("") {
		unpacked := slices.DeleteFunc(k.users.entries[folders:], func(e link.Entry) bool {
			return !pattern.MatchString(strings.TrimPrefix(e.Source.Path, jar.PathOf(""))) && e.Wildcard != ""
		})
		k.users.entries = k.users.entries[:folders+len(unpacked)]
	}
	if jar == k.JobJar {
		k.users.entries = append(k.users.entries, k.packed...)
	}
}

// addLinks adds $PWD/*, and then the class-path entries whose files are not called *.jar.
func (k *container) addLinks() {
	var named classPath
	k.users.entries = slices.Grow(k.users.entries, len(k.links))
	for _, it := range k.links {
		switch {
		case jarscan.IsJarName(it.name):
			if source := k.open(it); source != nil {
				k.users.entries = append(k.users.entries, link.Entry{Source: source, Origin: link.Origin{Why: it.why}, Wildcard: ShippedJars})
			}
		case it.onClassPath && !strings.HasSuffix(strings.ToLower(string(it.written)), ".jar"):
			if source := k.open(it); source != nil {
				named.add(source, it.why)
			}
		default:
			k.strand(it, "it is linked as "+it.name+", and a container's class path takes only the links that end in .jar", nil)
		}
	}
	k.users.addAll(named)
}

// appendedPath is what CLASSPATH in a JVM's environment adds after Hadoop's own list. Those are the user's jars.
func (k *container) appendedPath(kind jvmKind) (appended classPath) {
	for _, setting := range k.variable(kind, "CLASSPATH") {
		if !setting.Value.Known() {
			appended.findings = append(appended.findings, unknownClassPath(setting.Key, setting.Key+" adds to the class path", "its value is known only when the driver runs"))
			continue
		}
		for _, e := range k.Platform.NodePath(setting.Key, string(setting.Value)) {
			if name, rest, _ := strings.Cut(e.Path, "/"); e.InWorkDir {
				k.addRelative(&appended, name, rest, "in "+e.Why)
			} else {
				appended.addPlatform(e)
			}
		}
	}
	for i := range appended.entries {
		appended.entries[i].Platform = false
	}
	return appended
}

// loaderFor gives a JVM's context loader, and the findings about the entries that it alone has.
func (k *container) loaderFor(kind jvmKind) (*link.Loader, []engine.Draft) {
	provided := slices.Clone(k.platform.entries)
	if k.lacksMapredHome(kind) {
		provided = slices.DeleteFunc(provided, func(e link.Entry) bool { return e.Why == "in "+mapredPath })
	}
	k.claim(provided, classfile.InternalName(k.Main))
	appended := k.appendedPath(kind)
	switch {
	case k.job.IsOn(job.JobLoader):
		parent := k.loader("container", nil, slices.Concat(provided, appended.entries), nil)
		system := k.systemClasses(string(k.job.Get(job.JobLoader + ".system.classes")))
		return k.loader("job", parent, slices.Concat(k.folder, k.users.entries), system), appended.findings
	case k.job.IsOn(job.UserFirst):
		return k.loader("container", nil, slices.Concat(k.folder, k.users.entries, provided, appended.entries), nil), appended.findings
	default:
		return k.loader("container", nil, slices.Concat(k.folder, provided, k.users.entries, appended.entries), nil), appended.findings
	}
}
