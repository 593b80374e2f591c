package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/fsmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

func (a *application) addFileSystemModels(m interp.Models) {
	byURI := func(c *call) value {
		configuration, _ := modelkit.ArgOfType(c, names.ConfigurationType)
		return a.sessionOf(c).fileSystem(c, a.texts.Of(c.Arg(0)), configuration)
	}
	m.Add(registry.FileSystemClass, "get newInstance", byURI)
	m.Add(names.Path, "getFileSystem", byURI)
	m.Add(registry.FileSystemClass, "makeQualified", modelkit.LastArg)
	m.Add(contexts, "textFile wholeTextFiles binaryFiles sequenceFile objectFile hadoopFile newAPIHadoopFile", a.observe(func(s *session, c *call) {
		registry.CurrentUser(c)
		s.usePath(c, textOf(c.Arg(1)), access{})
		if c.Method.Name == "textFile" {
			s.loadCodecs(c)
		}
	}))
	m.Add(sparkClasses("", "rdd/RDD api/java/JavaRDDLike"), "saveAsTextFile saveAsObjectFile", a.observe(func(s *session, c *call) {
		registry.CurrentUser(c)
		s.usePath(c, textOf(c.Arg(1)), access{mode: writeBatch})
	}))
}

// openPath starts the file system of a path, if its scheme is known.
func (s *session) openPath(c *call, path string) {
	s.fileSystem(c, connector.WithHoles(path), interp.Unknown)
}

// usePath looks a path up in the driver, and reads or writes a file there in the executors.
func (s *session) usePath(c *call, path string, a access) {
	if root := s.hadoopSetting("fs.defaultFS"); !strings.Contains(path, ":") && !strings.HasPrefix(path, unresolved) && hasRemoteScheme(job.Text(root)) {
		path = strings.TrimSuffix(root, "/") + "/" + strings.TrimPrefix(path, "/")
	}
	use := func(s *session, c *call, method string) (isFollowed bool) {
		spelt := connector.WithHoles(path)
		if !hasRemoteScheme(spelt) {
			return false
		}
		fileSystem := s.fileSystem(c, spelt, s.Configuration(c, connector.Options(a.options)))
		if fileSystem.Object() != nil {
			c.EnterPlugin("uses a file on "+spelt.Scheme()+"://", func() {
				s.useOf("", a).Call(c, fileSystem, registry.FileSystemClass, method, textmodel.NewPath(c, spelt))
			})
		}
		return fileSystem.Object() != nil
	}
	if use(s, c, "getFileStatus") && a.writes() {
		s.InExecutors(c, "writes files", interp.Null, func(in connector.Spark, executor *call, _ value) { use(in.(*session), executor, "create") })
	}
}

func hasRemoteScheme(path job.Text) bool {
	const driveLetter = 1
	return len(path.Scheme()) > driveLetter && path.Scheme() != "file"
}

// fileSystem does as FileSystem.get. It gives an object only for a class whose code is followed.
func (s *session) fileSystem(c *call, path job.Text, configuration value) value {
	if !hasRemoteScheme(path) {
		return interp.NonNull
	}
	if !confmodel.IsKnown(configuration) {
		configuration = s.Configuration(c, nil)
	}
	root, _ := textmodel.CutRoot(path)
	return s.once(c, string(root), func() value {
		made := interp.NonNull
		c.EnterPlugin("opens a path on "+path.Scheme()+"://", func() {
			if class := s.findFileSystem(c, path.Scheme(), configuration.Object()); class != nil && !c.IsOpaque(class) {
				made = fsmodel.Start(c, class, path, configuration)
			}
		})
		return made
	})
}

// findFileSystem gives the class that serves a scheme, or nil if that is absent or not known.
func (s *session) findFileSystem(c *call, scheme string, configuration *interp.Object) *link.Class {
	impl, _ := s.configs.Lookup(c, configuration, registry.FileSystemKey(scheme))
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if !certain || impl.Unsure || !impl.Value.Known() {
		return nil
	}
	class, failure := registry.FileSystem(c, loader, scheme, strings.TrimSpace(string(impl.Value)))
	if impl.Value == "" && class != nil && s.scansEarly && class.Loader == c.StartLoader() {
		failure = registry.NoFileSystem(loader, scheme, "Hadoop looks for file systems once, and spark-submit makes it do so before it adds your jars")
		failure.Class = class.Name
	}
	raise := func() {
		if failure.Throws == link.ClassNotFoundException {
			c.Wrapping(names.RuntimeException, func() { c.Fail(failure) })
		} else {
			c.Fail(failure)
		}
	}
	switch {
	case failure == nil:
		return class
	case slices.Contains(s.unsure, "") || slices.Contains(s.unsure, hadoopPrefix) || confmodel.IsPartial(configuration):
		c.Guess(raise)
	default:
		raise()
	}
	return nil
}

// scansEarly reports whether spark-submit uses a file system in the driver's JVM before it makes
// the user loader: to expand a list of files, or to read the application's manifest.
func (b *builder) scansEarly() bool {
	_, named := b.submission.last("--class")
	return b.request.Target == "" && !b.settings.isClusterMode() &&
		(!named && !b.submission.isScript() || len(b.settings.list(jarsKey, packagesKey, filesKey)) > 0)
}

// openShipped starts the file systems of the files that the command ships, but for those that Spark comes with.
// spark-submit does so before it makes the user loader.
func (s *session) openShipped(c *call) {
	defer c.SetContextLoader(c.ContextLoader())
	c.SetContextLoader(c.LoaderValue(c.StartLoader().Parent))
	for _, key := range []string{filesKey, jarsKey, archivesKey} {
		for _, name := range s.settings.list(key) {
			if !texts.HasAnyPrefix(name, "local:", "hdfs:", "http:", "https:", "ftp:", "ivy:", "spark:") {
				c.Step("has a file "+s.settings.origin(key).Why, func() { s.openPath(c, name) })
			}
		}
	}
}
