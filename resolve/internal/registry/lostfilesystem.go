package registry

import (
	"bytes"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// LostFileSystems serves a program that runs Hadoop as a library. Hadoop answers a scheme that it does not know with
// a plain IOException, so these models name the case in which a fat jar has the class, and has lost its listing.
func LostFileSystems() interp.Models {
	const configuration = "org/apache/hadoop/conf/Configuration"
	named := map[string]bool{} // the keys that the program sets
	readsOwnFiles := false
	m := interp.Models{}
	m.Add(configuration, "set setClass", func(c *interp.Call) interp.Value {
		key, _ := c.Arg(1).Text()
		named[key] = named[key] || c.InOwnCode()
		return c.Proceed()
	})
	m.Add(configuration, "addResource", func(c *interp.Call) interp.Value {
		readsOwnFiles = readsOwnFiles || c.InOwnCode()
		return c.Proceed()
	})
	m.Add(FileSystemClass, "getFileSystemClass", func(c *interp.Call) interp.Value {
		scheme, known := c.Arg(0).Text()
		loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
		if key := FileSystemKey(scheme); known && certain && !named[key] && !named[""] && !readsOwnFiles && !isInSiteFiles(c, loader, key) {
			if _, failure := FileSystem(c, loader, scheme, ""); failure != nil && failure.Extra == (LostInMerge{}) {
				c.Fail(failure)
			}
		}
		return c.Proceed()
	})
	return m
}

func isInSiteFiles(c *interp.Call, loader *link.Loader, key string) bool {
	for _, file := range []string{"core-default.xml", "core-site.xml", "hdfs-site.xml"} {
		for _, at := range loader.Resources(file, c.VM().Java.Release) {
			if data, _ := at.Source.Read(file); bytes.Contains(data, []byte(key)) { // what cannot be read sets nothing
				return true
			}
		}
	}
	return false
}
