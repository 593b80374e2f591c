package spark

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// hadoopPrefix starts the settings that Spark hands on to Hadoop.
const hadoopPrefix = "spark.hadoop."

// openPaths finds the file system of the path that a method takes first, or of each in an array.
func (s *session) openPaths(c *call) {
	if len(c.Args) > 1 {
		registry.CurrentUser(c)
	}
	paths, isArray := c.Elements(c.Arg(1))
	if !isArray {
		paths = []value{c.Arg(1)}
	}
	for _, path := range paths {
		// A connector may take the argument of load or save for an address of its own.
		if text := textOf(path); (c.Method.Name == "load" || c.Method.Name == "save") && !texts.HasAnyPrefix(text, "s3", "gs", "abfs", "wasb", "adl", "hdfs", "oss") {
			c.Guess(func() { s.openPath(c, text) })
		} else {
			s.openPath(c, text)
		}
	}
}

// openPath finds the file system of a path, if its scheme is known.
func (s *session) openPath(c *call, path string) {
	scheme, _, found := strings.Cut(path, "://")
	if isDrive := len(scheme) < 2; found && !isDrive && scheme != "file" && !strings.ContainsAny(scheme, "/,: "+unresolved) {
		c.Step("opens a path on "+scheme+"://", func() { s.findFileSystem(c, scheme) })
	}
}

// findFileSystem looks a scheme up with the settings that the session hands to Hadoop.
func (s *session) findFileSystem(c *call, scheme string) {
	bareKey := registry.FileSystemKey(scheme)
	key := hadoopPrefix + bareKey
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
	impl := strings.TrimSpace(cmp.Or(s.settings.get(key), s.settings.get(bareKey), s.fileSystems.get(key)))
	switch class, failure := registry.FileSystem(c, loader, scheme, impl); {
	case failure != nil:
		fail(failure)
	case impl != "":
		c.Escape(construct(c, class))
	case class != nil && s.scansEarly && class.Loader == loader:
		failure = registry.NoFileSystem(loader, scheme, "Hadoop looks for file systems once, and spark-submit makes it do so before it adds your jars")
		failure.Class = class.Name
		fail(failure)
	}
}

// scansEarly reports whether spark-submit uses a file system in the driver's JVM before it makes
// the user loader: to expand a list of files, or to read the application's manifest.
func (b *builder) scansEarly() bool {
	_, named := b.submission.last("--class")
	return b.request.Target == "" && !b.settings.isClusterMode() &&
		(!named && !b.submission.isScript() || len(b.settings.list(jarsKey, packagesKey, filesKey)) > 0)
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
				found[hadoopPrefix+p.Key] = setting{p.Value, finding.Step{Where: file}}
			}
		}
	}
	return found
}
