package hadoop

import (
	"path"
	"regexp"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/link"
)

const libJarsWildcard = "mapreduce.client.libjars.wildcard"

// expandsWildcards reports whether -libjars takes dir/*, and is shipped as one wildcard.
func (c *cache) expandsWildcards() bool { return c.Platform.AtLeast(2, 9) }

// libJars are the files of a list that -libjars, or a driver, has put under tmpjars.
func (c *cache) libJars(list job.Text) []item {
	opened := sourcesOf(c.job.Loader)
	var items []item
	for _, uri := range list.Split(",") {
		switch {
		case uri == job.HBaseJars:
			items = append(items, c.hbaseJars()...)
		case uri.Known() && jarscan.IsWildcard(string(uri)) && c.expandsWildcards():
			for _, it := range c.matching(string(uri), inLibJars, c.Files.LocateLocal) {
				it.onClassPath = true
				if it.name == "" || jarscan.IsJarName(it.name) {
					items = append(items, it)
				}
			}
		default:
			it := c.newItem(uri, inLibJars, c.Files.LocateLocal)
			it.onClassPath, it.source = true, opened[string(it.written)]
			items = append(items, it)
		}
	}
	return items
}

// hbaseJars are those of the client that some release of HBase ships for itself.
func (c *cache) hbaseJars() []item {
	shipped := regexp.MustCompile(`hbase|zookeeper|protobuf|guava|netty|htrace|metrics|jackson|commons-lang|opentelemetry`)
	var items []item
	for _, e := range entriesOf(c.job.Loader) {
		if name := path.Base(e.Source.Path); shipped.MatchString(name) {
			items = append(items, item{written: job.Text(e.Source.Path), source: e.Source, name: name, origin: link.Origin{Why: "shipped by HBase"}, onClassPath: true})
		}
	}
	return items
}

// staged leaves out the -libjars that are lost on their way through the staging folder.
func (c *cache) staged(uploads []item) []item {
	asWildcard := c.expandsWildcards() && !c.job.IsLocal() && c.job.Conf().Bool(libJarsWildcard, true) &&
		!strings.Contains(string(c.job.Get(job.LibJars)), "#")
	lastCalled := map[string]job.Text{}
	for _, it := range uploads {
		if it.origin.Kind == inLibJars.Kind {
			lastCalled[path.Base(string(it.written))] = it.written
		}
	}
	var kept []item
	for _, it := range uploads {
		switch isLibJar := it.origin.Kind == inLibJars.Kind && it.written.Known(); {
		case isLibJar && lastCalled[path.Base(string(it.written))] != it.written:
			c.strand(it, "a later entry of -libjars has the same name, and overwrites it in the staging folder", nil)
		case isLibJar && asWildcard && it.source == nil && it.file.Scheme() != "file" && it.file.SameFileSystem(c.Files.Locate("/", c.defaultFS())):
			c.strand(it, "it is on the cluster's own file system, so it is not copied to the staging folder, which is all that "+libJarsWildcard+" ships",
				(*command).shippingByName)
		default:
			kept = append(kept, it)
		}
	}
	return kept
}
