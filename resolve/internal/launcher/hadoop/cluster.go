package hadoop

import (
	"errors"
	"slices"
	"sync"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/request"
)

// Cluster is what jobs are checked against. A launch and its changed copies share one.
// It is safe for concurrent use.
type Cluster struct {
	Platform *platform.Platform
	Runtime  launch.Runtime
	// Site holds the defaults and the site files. Clone it before changing it.
	Site  *conf.Configuration
	Files *remote.Files

	request *request.Request
	siteErr error
	loaders *loaderPool
	// unread has the linked files that a task asked for and jarscan could not read, each with its error.
	unread *sync.Map
}

// NewCluster finds the platform that a request names. An error means wrong usage.
func NewCluster(r *request.Request, options platform.Options) (*Cluster, error) {
	p, err := platform.Resolve(r, options)
	if err != nil {
		return nil, err
	}
	return clusterOn(r, p, p.UsualJava())
}

// NoCluster provides no jars and no settings, for code that brings its own Hadoop or needs none.
func NoCluster(r *request.Request) (*Cluster, error) {
	none, err := platform.Resolve(r.WithPlatform("none"), platform.Options{})
	if err != nil {
		return nil, err
	}
	return clusterOn(r, none, launch.UsualRelease)
}

func clusterOn(r *request.Request, p *platform.Platform, usualJava int) (c *Cluster, err error) {
	c = &Cluster{Platform: p, request: r, loaders: newLoaderPool(), unread: &sync.Map{}}
	if c.Runtime, err = p.SelectJava(r, usualJava); err != nil {
		return nil, err
	}
	c.Site, c.siteErr = p.Conf()
	options := remote.Options{
		Conf: c.writtenSettings, Named: append([]string{r.Sharelib}, r.Words...),
		Getenv: r.Getenv, User: r.User, Dir: r.Dir, Offline: r.Offline, Context: r.Context,
	}
	if options.Map, err = remote.ParseMappings(r.Map); err != nil {
		return nil, err
	}
	c.Files = remote.New(options)
	return c, nil
}

// writtenSettings gives the settings that the user wrote, in the site files and on the command line.
// They alone decide which file systems may be contacted.
func (c *Cluster) writtenSettings() *conf.Configuration {
	written := c.Site.Clone()
	for _, option := range job.InForce(job.FindOptions(job.Texts(c.request.Words))) {
		for _, setting := range option.Settings() {
			written.Set(setting.Key, string(setting.Value), conf.Origin{})
		}
		if option.Name == "conf" {
			properties, _ := c.Platform.ParseFile(c.request.Path(string(option.Value))) // the driver's check reports it
			written.Add(properties)
		}
	}
	return written
}

// Against says what a launch is checked against.
func (c *Cluster) Against() string {
	if c.Platform.None {
		return c.Runtime.String()
	}
	return c.Platform.String() + " on " + c.Runtime.String()
}

// OnJava is the cluster with another Java release.
func (c *Cluster) OnJava(api *jdk.API) *Cluster {
	changed := *c
	changed.Runtime = launch.Runtime{API: api}
	changed.loaders = newLoaderPool()
	return &changed
}

// LaterJava is [launch.Runtime.Later] for the cluster's Java.
func (c *Cluster) LaterJava(drafts []engine.Draft) int { return c.Runtime.Later(drafts) }

// Close ends the connections to HDFS.
func (c *Cluster) Close() error { return c.Files.Close() }

// isReal reports whether the platform's jars and settings are the cluster's own.
func (c *Cluster) isReal() bool { return !c.Platform.BuiltIn && !c.Platform.None }

func (c *Cluster) release() int { return c.Runtime.API.Release }

// keepsSiteValues reports whether a job leaves some keys as the site files have them.
func (c *Cluster) keepsSiteValues(submitted *job.Job, keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return string(submitted.Get(key)) != c.Site.Trimmed(key) })
}

// reportSite reports the site files that could not be read.
func (c *Cluster) reportSite(a *engine.Analysis) {
	if c.siteErr != nil {
		a.Report(brokenConfiguration("Hadoop's site files", c.siteErr))
	}
}

func brokenConfiguration(name string, err error) engine.Draft {
	d := engine.Draft{Rule: brokenConfigurationRule, Subject: name, Detail: err.Error()}
	if errors.Is(err, conf.ErrMalformed) {
		d.Certainty = engine.Certain
		d.Who = "Hadoop"
		d.Outcome = "fail to read " + name
	} else {
		d.Certainty = engine.Possible
		d.Statement = name + " could not be read"
		d.Incomplete = true
	}
	return d
}
