package distcache

import (
	"path"
	"regexp"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/link"
)

// LibJarsWildcard makes Hadoop ship the staging folder of -libjars as a whole, and not each jar by name.
const LibJarsWildcard = "mapreduce.client.libjars.wildcard"

// expandsWildcards reports whether -libjars takes dir/*, and is shipped as one wildcard.
func (c *Cache) expandsWildcards() bool { return c.Platform.AtLeast(2, 9) }

// LibJars are the files of a list that -libjars, or a driver, has put under tmpjars.
func (c *Cache) LibJars(list job.Text) []Item {
	opened := launch.SourcesOf(c.Job.Loader)
	var items []Item
	for _, uri := range list.Split(",") {
		switch {
		case uri == job.HBaseJars:
			items = append(items, c.hbaseJars()...)
		case uri.Known() && jarscan.IsWildcard(string(uri)) && c.expandsWildcards():
			for _, it := range c.glob(string(uri), InLibJars, c.Files.LocateLocal) {
				it.OnClassPath = true
				if it.Name == "" || jarscan.IsJarName(it.Name) {
					items = append(items, it)
				}
			}
		default:
			it := c.newItem(uri, InLibJars, c.Files.LocateLocal)
			it.OnClassPath = true
			it.Source = opened[string(it.Written)]
			items = append(items, it)
		}
	}
	return items
}

// hbaseJars are those of the client that some release of HBase ships for itself.
func (c *Cache) hbaseJars() []Item {
	shipped := regexp.MustCompile(`hbase|zookeeper|protobuf|guava|netty|htrace|metrics|jackson|commons-lang|opentelemetry`)
	var items []Item
	for _, e := range launch.EntriesOf(c.Job.Loader) {
		if name := path.Base(e.Source.Path); shipped.MatchString(name) {
			items = append(items, Item{Written: job.Text(e.Source.Path), Source: e.Source, Name: name, Origin: link.Origin{Why: "shipped by HBase"}, OnClassPath: true})
		}
	}
	return items
}

// staged leaves out the -libjars that are lost on their way through the staging folder.
func (c *Cache) staged(uploads []Item) []Item {
	asWildcard := c.expandsWildcards() && !c.Job.IsLocal() && c.Job.Conf().Bool(LibJarsWildcard, true) &&
		!strings.Contains(string(c.Job.Get(job.LibJars)), "#")
	lastCalled := map[string]job.Text{}
	for _, it := range uploads {
		if it.Origin.Kind == InLibJars.Kind {
			lastCalled[path.Base(string(it.Written))] = it.Written
		}
	}
	var kept []Item
	for _, it := range uploads {
		switch isLibJar := it.Origin.Kind == InLibJars.Kind && it.Written.Known(); {
		case isLibJar && lastCalled[path.Base(string(it.Written))] != it.Written:
			c.Drop(it, "a later entry of -libjars has the same name, and overwrites it in the staging folder", Unreachable)
		case isLibJar && asWildcard && it.Source == nil && it.File.Scheme() != "file" && it.File.SameFileSystem(c.Files.Locate("/", c.defaultFS())):
			c.Drop(it, "it is on the cluster's own file system, so it is not copied to the staging folder, which is all that "+LibJarsWildcard+" ships", NotStaged)
		default:
			kept = append(kept, it)
		}
	}
	return kept
}
