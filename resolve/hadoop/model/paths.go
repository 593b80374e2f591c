package model

import (
	"cmp"
	"path"
	"strings"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

const (
	uriClass  = "java/net/URI"
	fileClass = "java/io/File"
)

func newPath(c *call, text job.Text) value {
	return modelkit.Instance(c, pathClass, spelt(text)).Value()
}

func newURI(c *call, text job.Text) value { return modelkit.Instance(c, uriClass, spelt(text)).Value() }

// resolvePath is new Path(parent, child).
func resolvePath(parent, child job.Text) job.Text {
	if strings.HasPrefix(string(child), "/") && parent.Scheme() == "" || child.Scheme() != "" {
		return child
	}
	if strings.HasPrefix(string(child), "/") {
		root, _ := cutRoot(parent)
		return root + child
	}
	return job.Text(strings.TrimSuffix(string(parent), "/")) + "/" + child
}

// cutRoot splits "hdfs://host/a/b" into "hdfs://host" and "/a/b".
func cutRoot(text job.Text) (root, rest job.Text) {
	scheme := text.Scheme()
	if scheme == "" {
		return "", text
	}
	end := len(scheme) + len(":")
	if authority, found := strings.CutPrefix(string(text[end:]), "//"); found {
		host, _, _ := strings.Cut(authority, "/")
		end += len("//") + len(host)
	}
	return text[:end], text[end:]
}

// escapeFragment keeps a "#" in a Path, where it is an ordinary character, from starting a fragment.
func escapeFragment(text job.Text) job.Text {
	return job.Text(strings.ReplaceAll(string(text), "#", "%23"))
}

// ofText models a method of an object that is no more than its text.
func ofText(model func(c *call, text job.Text) value) interp.Model {
	return func(c *call) value {
		if text, ok := interp.NativeOf[spelt](c.Arg(0)); ok {
			return model(c, job.Text(text))
		}
		return interp.NonNull
	}
}

// addPaths models Path, File and URI, as far as their text goes.
func (j *JVM) addPaths(m interp.Models) {
	m.Add(pathClass+" "+fileClass+" "+uriClass, "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, spelt(j.constructedPath(c))) }))
	m.Add(uriClass, "create", func(c *call) value { return newURI(c, j.textOf(c, 0)) })
	m.Add(pathClass+" "+uriClass, "toString", ofText(stringOf))
	m.Add(fileClass, "toString getPath", ofText(stringOf))
	m.Add(uriClass+" "+urlClass, "getPath getFile", ofText(pathOfURI))
	m.Add(uriClass, "getScheme", func(c *call) value { return j.schemeOf(c, j.textOf(c, 0)) })
	m.Add(pathClass, "getParent", ofText(parentOf))
	m.Add(pathClass+" "+fileClass, "getName", ofText(nameOf))
	m.Add(pathClass, "isAbsolute isUriPathAbsolute", isAbsolute)
	m.Add(pathClass, "toUri", ofText(newURI))
	m.Add(pathClass, "makeQualified", func(c *call) value { return c.Arg(0) })
	m.Add(pathClass, "suffix", ofText(func(c *call, text job.Text) value { return newPath(c, text+j.textOf(c, 1)) }))
}

// constructedPath reads a constructor that takes one text, or a parent and a child.
func (j *JVM) constructedPath(c *call) job.Text {
	switch {
	case len(c.Args) == 2:
		return j.textOf(c, 1)
	case len(c.Args) == 3 && c.Method.Class.Name != uriClass:
		return resolvePath(j.textOf(c, 1), j.textOf(c, 2))
	default:
		return j.newHole()
	}
}

func pathOfURI(c *call, text job.Text) value {
	if _, isListed := text.Pattern(); isListed {
		return stringOf(c, text)
	}
	_, rest := cutRoot(text)
	if !text.Known() || strings.ContainsAny(string(rest), "#%?") {
		return interp.NonNull
	}
	return stringOf(c, rest)
}

func parentOf(c *call, text job.Text) value {
	if root, rest := cutRoot(text); text.Known() && strings.Contains(strings.Trim(string(rest), "/"), "/") {
		return newPath(c, root+job.Text(path.Dir(strings.TrimSuffix(string(rest), "/"))))
	}
	return interp.Unknown
}

// isAbsolute is Path.isAbsolute. A path that was written as a relative one may have been qualified since.
func isAbsolute(c *call) value {
	written, isSpelt := interp.NativeOf[spelt](c.Arg(0))
	switch _, rest := cutRoot(job.Text(written)); {
	case strings.HasPrefix(string(rest), "/"):
		return interp.Bool(true)
	case isSpelt && job.Text(written).Known():
		return interp.Bool(false).Uncertain()
	}
	return interp.Unknown
}

func nameOf(c *call, text job.Text) value {
	if name := job.Text(path.Base(string(text))); name.Known() {
		return stringOf(c, name)
	}
	return interp.NonNull
}

// pathsOf makes an array of the paths in a list. The commas of a glob, as in {a,b}, separate none.
func pathsOf(c *call, list job.Text) value {
	class := modelkit.Load(c, pathClass)
	if class == nil || strings.ContainsAny(string(list), `{\`) {
		return interp.NonNull
	}
	var paths []value
	for _, text := range list.Split(",") {
		paths = append(paths, newPath(c, text))
	}
	return c.Array(c.ArrayOf(class), paths...)
}

// schemeOf is URI.getScheme. A path that was written with none may have been qualified since.
func (j *JVM) schemeOf(c *call, text job.Text) value {
	switch {
	case text.Scheme() != "":
		return c.String(text.Scheme())
	case !text.Known() || strings.Contains(string(text), ":"):
		return interp.Unknown
	}
	scheme := interp.Null
	for _, usual := range []string{"file", "hdfs", cmp.Or(job.Text(j.Site.Trimmed(job.DefaultFS)).Scheme(), "file")} {
		scheme = c.Join(scheme, c.String(usual))
	}
	return scheme.Uncertain()
}
