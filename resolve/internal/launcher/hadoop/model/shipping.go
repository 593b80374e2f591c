package model

import (
	"path"
	"path/filepath"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/link"
)

const (
	statusClass   = names.Hadoop + "fs/FileStatus"
	iteratorClass = names.Hadoop + "fs/RemoteIterator"
	domainClass   = "java/security/ProtectionDomain"
	sourceClass   = "java/security/CodeSource"
)

// addShipping models the ways in which a driver finds the jars that it puts in the cache.
func (j *JVM) addShipping(m interp.Models) {
	m.Add(registry.FileSystemClass, "listStatus listFiles globStatus", func(c *call) value { return j.list(c).FileInput() })
	m.Add(iteratorClass, "next", leadsTo(names.Hadoop+"fs/LocatedFileStatus"))
	m.Add(statusClass, "getPath", leadsTo(names.Path))

	m.Add(names.File, "getAbsolutePath getCanonicalPath", textmodel.OfText(func(c *call, text job.Text) value { return textmodel.String(c, j.absolute(text)) }))
	m.Add(names.File, "toURI", textmodel.OfText(func(c *call, text job.Text) value {
		return textmodel.NewURI(c, "file:"+textmodel.EscapeFragment(j.absolute(text)))
	}))
	m.Add(names.Hadoop+"util/ClassUtil "+names.JobConf, "findContainingJar", func(c *call) value {
		if jar, found := jarOf(c.Arg(0)); found {
			return c.String(jar)
		}
		return interp.Unknown
	})
	m.Add("java/lang/Class", "getProtectionDomain", func(c *call) value {
		if jar, found := jarOf(c.Arg(0)); found && c.InOwnCode() {
			return modelkit.Instance(c, domainClass, textmodel.Native("file:"+jar)).Value()
		}
		return interp.Unknown
	})
	m.Add(domainClass, "getCodeSource", leadsTo(sourceClass))
	m.Add(sourceClass, "getLocation", leadsTo(names.URL))
	m.Add(names.URL, "toURI", leadsTo(names.URI))
}

func (j *JVM) absolute(file job.Text) job.Text {
	switch {
	case strings.HasPrefix(string(file), "/"):
		return file
	case j.Folder == "" || !file.Known():
		return j.texts.NewHole()
	default:
		return job.Text(path.Join(j.Folder, string(file)))
	}
}

// leadsTo models a method whose result stands for the same file as its receiver.
func leadsTo(class string) interp.Model {
	return func(c *call) value {
		if text, known := interp.NativeOf[textmodel.Native](c.Arg(0)); known {
			return modelkit.Instance(c, class, text).Value()
		}
		return c.Proceed()
	}
}

// list gives any number of files, for all of which one [job.Each] stands.
func (j *JVM) list(c *call) value {
	listed := j.fileAction(job.Lists)(c)
	pattern := string(j.texts.Arg(c, 1))
	if c.Method.Name != "globStatus" {
		pattern = strings.TrimSuffix(pattern, "/") + "/*"
	}
	status := modelkit.Load(c, statusClass)
	// A comma or a "#" would cut the pattern apart in a list of cache entries.
	if status == nil || !job.Text(pattern).Known() || strings.ContainsAny(pattern, ",#") {
		return listed
	}
	each := textmodel.Native(job.Each(pattern))
	switch {
	case c.Method.Name != "listFiles":
		return c.Repeated(c.ArrayOf(status), c.NewObject(status, each).Value())
	case c.Arg(2) == interp.Bool(false): // not recursive
		return modelkit.Instance(c, iteratorClass, each).Value()
	default:
		return listed
	}
}

// jarOf is the absolute path of the user's jar from which a class comes, unless that lies in another jar.
func jarOf(mirror value) (jar string, found bool) {
	class, known := interp.NativeOf[*link.Class](mirror)
	if !known || class.Entry == nil || class.Entry.Platform || class.Entry.Source.IsFolder() || class.Entry.Source.IsNested() {
		return "", false
	}
	jar, err := filepath.Abs(class.Entry.Source.Path)
	return filepath.ToSlash(jar), err == nil
}
