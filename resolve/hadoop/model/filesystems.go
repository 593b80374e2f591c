package model

import (
	"strings"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/link"
)

const (
	fileSystemClass      = registry.FileSystemClass
	localFileSystemClass = hadoop + "fs/LocalFileSystem"
)

// mount is the Native of a FileSystem: the scheme and authority of its paths.
type mount job.Text

// addFileSystems models the calls that pick a file system by a path's scheme.
func (j *JVM) addFileSystems(m interp.Models) {
	m.Add(fileSystemClass, "get newInstance", func(c *call) value {
		configuration, _ := modelkit.ArgOfType(c, configurationType)
		if uri, given := modelkit.ArgOfType(c, "L"+uriClass+";"); given {
			return j.openFileSystem(c, configuration, j.text(uri))
		}
		return j.openFileSystem(c, configuration, "/")
	})
	m.Add(pathClass, "getFileSystem", func(c *call) value { return j.openFileSystem(c, c.Arg(1), j.textOf(c, 0)) })
	m.Add(fileSystemClass, "getDefaultUri", func(c *call) value {
		return eachConf(c, c.Arg(0), func(o *object) value {
			if root, certain := j.rootOf(c, o, "/"); certain {
				return newURI(c, root)
			}
			return interp.NonNull
		})
	})
	m.Add(fileSystemClass, "getScheme getUri", func(c *call) value {
		switch root, known := interp.NativeOf[mount](c.Arg(0)); {
		case !known:
			return interp.NonNull
		case c.Method.Name == "getScheme":
			return c.String(job.Text(root).Scheme())
		default:
			return newURI(c, job.Text(root))
		}
	})
	m.Add(fileSystemClass, "makeQualified", modelkit.LastArg)
	asksUser := func(c *call) value {
		registry.CurrentUser(c)
		return j.unmodelled(c)
	}
	m.Add(fileSystemClass, "getLocal", asksUser)
	m.Add(registry.UserClass, "getCurrentUser", asksUser)
}

// rootOf names the file system of a path; it is empty if nothing is known of that. A stand-in
// platform's default is not certain, since it stands for a cluster that has its own.
func (j *JVM) rootOf(c *call, o *object, path job.Text) (root job.Text, certain bool) {
	if path.Scheme() != "" {
		root, _ = cutRoot(path)
		if strings.HasSuffix(string(root), ":") || strings.HasSuffix(string(root), "//") {
			root = job.Text(path.Scheme()) + ":///"
		}
		return root, true
	}
	if o == nil || !path.Known() {
		return "", false
	}
	setting, found := j.lookup(c, o, job.DefaultFS)
	root = job.Text(strings.TrimSpace(string(j.expanded(c, o, setting.Value))))
	if !found || root.Scheme() == "" {
		return "", false
	}
	return root, !setting.Unsure && !stateOf(o).partial && (j.Complete || setting.Origin.File != "core-default.xml")
}

// openFileSystem finds the class for a path's scheme, or for that of the default file system.
func (j *JVM) openFileSystem(c *call, configuration value, path job.Text) value {
	registry.CurrentUser(c)
	return eachConf(c, configuration, func(o *object) value {
		root, certain := j.rootOf(c, o, path)
		if o == nil || root == "" {
			return interp.NonNull
		}
		// The code of the user's own file system is not followed, since that depends on its server.
		if class := j.fileSystemFor(c, o, root.Scheme()); class != nil && certain && c.IsOpaque(class) {
			return c.NewObject(class, mount(root)).Value()
		}
		return interp.NonNull
	})
}

// fileSystemFor gives the class that serves a scheme, or nil if that is absent or not known.
func (j *JVM) fileSystemFor(c *call, o *object, scheme string) *link.Class {
	impl, named := j.lookup(c, o, registry.FileSystemKey(scheme))
	loaderValue := c.ContextLoader()
	if named {
		loaderValue = c.Peek(o, loaderSlot)
	}
	loader, certain := interp.NativeOf[*link.Loader](loaderValue)
	switch {
	case scheme == "file" && !named:
		return modelkit.Load(c, localFileSystemClass)
	case !certain || impl.Unsure || !impl.Value.Known() || !named && stateOf(o).partial:
		return nil
	}
	class, failure := registry.FileSystem(c, loader, scheme, string(j.expanded(c, o, impl.Value)))
	if failure != nil {
		j.lackFileSystem(c, scheme, failure)
	} else if named && class != nil {
		c.Initialize(class)
	}
	return class
}

// lackFileSystem raises a failure to find a file system. On a stand-in platform, an absent one is only a doubt.
func (j *JVM) lackFileSystem(c *call, scheme string, failure *link.Failure) {
	switch noProvider, noClass := failure.Kind == failurekind.MissingFileSystem, failure.Throws == link.ClassNotFoundException; {
	case noProvider && !j.Complete:
		j.doubt(c, failure)
	case noClass && !j.Complete:
		j.doubt(c, registry.NoFileSystem(failure.Loader, scheme, "no jar has "+failure.Subject+", which "+registry.FileSystemKey(scheme)+" names"))
	case noProvider:
		j.fail(c, *failure, advise("put the connector's jar on the class path of the client and the tasks, or correct the path; "+
			"in a fat jar, merge the service files instead of overwriting them").saying("no file system for %s: paths", scheme))
	case noClass:
		c.Wrapping(runtimeException, func() { c.Fail(failure) })
	default:
		c.Fail(failure)
	}
}

// doubt notes a failure that the real cluster may not have.
func (j *JVM) doubt(c *call, failure *link.Failure) {
	if counts(c) {
		j.Doubts = append(j.Doubts, failure)
	}
}
