package hadoop

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/link"
)

// loaderPool holds the loaders that have been made, by a digest of what they are.
type loaderPool struct {
	sync.Mutex
	seed  maphash.Seed
	alike map[string][]*link.Loader
}

func newLoaderPool() *loaderPool {
	return &loaderPool{seed: maphash.MakeSeed(), alike: map[string][]*link.Loader{}}
}

// loader gives a loader with these entries; the same one each time, so that its index is built once.
// With system classes it is an ApplicationClassLoader.
func (c *Cluster) loader(name string, parent *link.Loader, entries []link.Entry, system []string) *link.Loader {
	var paths uint64
	for _, e := range entries {
		paths += maphash.String(c.loaders.seed, e.Source.Path)
	}
	key := fmt.Sprintf("%s %p %q %d", name, parent, system, paths)
	c.loaders.Lock()
	defer c.loaders.Unlock()
	isSame := func(a, b link.Entry) bool {
		return a.Source.Path == b.Source.Path && a.Origin == b.Origin && a.Platform == b.Platform
	}
	for _, known := range c.loaders.alike[key] {
		if slices.EqualFunc(known.Entries, entries, isSame) {
			return known
		}
	}
	loader := &link.Loader{Name: name, Parent: parent, Entries: entries}
	if system != nil {
		loader.Order = func(class string) link.Order {
			if isSystemClass(class, system) {
				return link.ParentOnly
			}
			return link.ChildFirst
		}
	}
	c.loaders.alike[key] = append(c.loaders.alike[key], loader)
	return loader
}

// systemClasses is ApplicationClassLoader's list: the one given, or else its own.
func (c *Cluster) systemClasses(given string) []string {
	if list := conf.Split(given); list != nil {
		return list
	}
	list := strings.Fields(`java. org.w3c.dom. org.xml.sax. org.apache.commons.logging. org.apache.log4j. org.apache.hadoop.
		core-default.xml hdfs-default.xml mapred-default.xml yarn-default.xml
		-org.apache.hadoop.hbase. -javax.management.j2ee. -javax.security.auth.message. -javax.xml.registry. -javax.xml.rpc.`)
	for pkg := range strings.FieldsSeq(`accessibility activation activity annotation crypto imageio jws lang.model management
		naming net print rmi script security.auth security.cert security.sasl sound sql swing tools transaction xml`) {
		list = append(list, "javax."+pkg+".")
	}
	if c.Platform.AtLeast(3, 3) {
		list = append(list, "-javax.activation.")
	}
	return list
}

// isSystemClass matches a class or resource against the list. A final dot stands for a package
// tree, and an entry with a dash excludes, wherever it is.
func isSystemClass(name string, system []string) bool {
	name = classfile.BinaryName(name)
	matched := false
	for _, pattern := range system {
		pattern, excludes := strings.CutPrefix(pattern, "-")
		if rest, found := strings.CutPrefix(name, pattern); found && (strings.HasSuffix(pattern, ".") || rest == "" || rest[0] == '$') {
			if excludes {
				return false
			}
			matched = true
		}
	}
	return matched
}

// usersCopy is the entry of the user's from which a loader takes a file, or nil.
func (c *Cluster) usersCopy(loader *link.Loader, file string) *jarscan.Source {
	if copies := loader.Resources(file, c.release()); len(copies) > 0 && !copies[0].Platform {
		return copies[0].Source
	}
	return nil
}
