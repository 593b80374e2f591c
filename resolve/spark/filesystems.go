package spark

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/interp"
	"jarscan/resolve/jdkmodel"
	"jarscan/resolve/joblog"
	"jarscan/resolve/link"
)

// hadoopPrefix starts the settings that Spark hands on to Hadoop.
const hadoopPrefix = "spark.hadoop."

// openPaths finds the file system of the path that a method takes first, or of each in an array.
func (s *session) openPaths(c *call) {
	paths, isArray := c.Elements(c.Arg(1))
	if !isArray {
		paths = []value{c.Arg(1)}
	}
	for _, path := range paths {
		text, _ := path.Text()
		if scheme, _, found := strings.Cut(text, "://"); found && scheme != "file" && !strings.ContainsAny(scheme, "/,: ") {
			open := func() { c.Step("opens a path on "+scheme+"://", func() { s.findFileSystem(c, scheme) }) }
			// Only a format that reads files takes the argument of load or save for a path.
			if c.Method.Name == "load" || c.Method.Name == "save" {
				open = guessUnlessCommon(c, scheme, open)
			}
			open()
		}
	}
}

func guessUnlessCommon(c *call, scheme string, open func()) func() {
	if hasAnyPrefix(scheme, "s3", "gs", "abfs", "wasb", "adl", "hdfs", "oss") {
		return open
	}
	return func() { c.Guess(open) }
}

// findFileSystem does as Hadoop's FileSystem.getFileSystemClass.
func (s *session) findFileSystem(c *call, scheme string) {
	key := hadoopPrefix + "fs." + scheme + ".impl"
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if !certain || slices.Contains(s.unsure, key) {
		return
	}
	if s.fileSystems == nil {
		s.fileSystems = fileSystemSettings(loader, c.VM().Java.Release)
	}
	fail := c.Fail
	if slices.Contains(s.unsure, "") || slices.Contains(s.unsure, hadoopPrefix) {
		fail = func(failure *link.Failure) { c.Guess(func() { c.Fail(failure) }) }
	}
	// A session hands its own settings to Hadoop too, with no prefix.
	name := cmp.Or(s.settings.get(key), s.settings.get(key[len(hadoopPrefix):]), s.fileSystems.get(key))
	if name == "" {
		if !fileSystems.provides(c, loader, scheme, false) {
			fail(&link.Failure{
				Kind: joblog.MissingFileSystem, Throws: "java/io/IOException", Subject: scheme, Class: scheme, Loader: loader,
				Detail: key + " is not set, and " + fileSystems.whyAbsent(c.VM(), loader, scheme),
			})
		}
		return
	}
	class, failure := jdkmodel.Load(c, loader, name)
	if class != nil {
		failure = cmp.Or(class.Reflect(link.DeclaredConstructors), class.Link())
	}
	if failure != nil {
		fail(failure.Through(link.Need{Class: key[len(hadoopPrefix):], How: "names " + name}))
	} else {
		c.Escape(construct(c, class))
	}
}

// fileSystemSettings reads the classes of file systems from the files that Hadoop finds through a loader.
func fileSystemSettings(loader *link.Loader, release int) settings {
	found := settings{}
	for _, file := range []string{"core-default.xml", "core-site.xml", "hdfs-site.xml", "hive-site.xml"} {
		copies := loader.Resources(file, release)
		if len(copies) == 0 {
			continue
		}
		data, _ := copies[0].Source.Read(file)
		properties, _ := conf.Parse(file, data) // what cannot be read names no class
		for _, p := range properties {
			if strings.HasPrefix(p.Key, "fs.") && strings.HasSuffix(p.Key, ".impl") {
				found[hadoopPrefix+p.Key] = setting{p.Value, resolve.Step{Where: file}}
			}
		}
	}
	return found
}
