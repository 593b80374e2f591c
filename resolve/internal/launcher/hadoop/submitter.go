package hadoop

import (
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/entrypoint"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/link"
)

// ShippedJars is the wildcard of the jars that a launcher links into a container's folder.
const ShippedJars = "$PWD/*"

// Submitter is the JVM from which jobs are submitted.
type Submitter struct {
	// Name and Title are those of its process. They default to the client's.
	Name, Title string
	Loader      *link.Loader
	Own         func(*link.Class) bool
	// JobJar is shipped with a job whose own jar cannot be worked out. It may be nil.
	JobJar *jarscan.Source
	// Cache is put in the distributed cache, and on the class path, beside what a job's settings name.
	Cache []Link
	// Lead is the steps before each root in a finding's chain.
	Lead []finding.Step
	// Overrides are made on each job as it is submitted.
	Overrides []job.Setting
	// HasUnseenJars says that a tool's JVMs may get a connector that is not in Loader or Cache.
	HasUnseenJars bool
	// OpensPaths says that the program has its paths judged as Hadoop's tools do, and their connectors followed.
	OpensPaths bool

	// tool, if set, is the one of Hadoop's that the JVM runs.
	tool *tool.Tool
	// servesTasks says that Loader is taken to serve the tasks too, however its jars get there.
	servesTasks bool
	// packed is taken to be in lib/ of JobJar, to try that as a fix.
	packed []link.Entry
}

// Link is a file in a container's folder.
type Link struct {
	Name   string
	Source *jarscan.Source
	link.Origin
}

// Provided is the platform's part of the class path of a YARN container that is not a job's, such
// as Oozie's launcher. The drafts are about what could not be read.
func (c *Cluster) Provided() ([]link.Entry, []engine.Draft) {
	places := c.Platform.Container(c.Site)
	if slices.ContainsFunc(places, func(e platform.Entry) bool { return e.InWorkDir }) {
		places = c.Platform.Standard() // it stands in for a framework archive
	}
	var path launch.ClassPath
	addPlatform(&path, places...)
	return path.Entries, path.Drafts
}

// NewSubmitter describes a JVM with a flat class path. The user's own code is that around the
// classes of these internal names, in the user's entries or in jobJar.
func (c *Cluster) NewSubmitter(name string, entries []link.Entry, jobJar *jarscan.Source, own ...string) Submitter {
	users := slices.DeleteFunc(slices.Clone(entries), isPlatforms)
	if jobJar != nil {
		users = append(users, link.Entry{Source: jobJar})
	}
	return Submitter{
		Name: name, Loader: c.loader(name, nil, entries, nil), JobJar: jobJar,
		Own: c.ownCode(c.loader("own", nil, users, nil), own...),
	}
}

func isPlatforms(e link.Entry) bool { return e.Platform }

// markAsUsers makes the platform's copies of a class the user's, so that their code is followed: the
// examples jar, for one, lies on Hadoop's own class path.
func (c *Cluster) markAsUsers(entries []link.Entry, class string) {
	isModelled := func(jar *jarscan.Source) bool {
		return jar.HasClass(names.Configuration, c.release()) || jar.HasClass(names.JobConf, c.release()) || tool.WithMain(classfile.BinaryName(class)) != nil
	}
	for i, e := range entries {
		if e.Platform && !c.Platform.BuiltIn && e.Source.HasClass(class, c.release()) && !isModelled(e.Source) {
			entries[i].Platform = false
		}
	}
}

func (c *Cluster) ownCode(loader *link.Loader, classes ...string) func(*link.Class) bool {
	return entrypoint.OwnCode(c.request.Own, loader, c.release(), classes...)
}
