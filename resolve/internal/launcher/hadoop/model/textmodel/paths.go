package textmodel

import (
	"cmp"
	"path"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
)

// NewPath makes one of Hadoop's Paths.
func NewPath(c *interp.Call, text job.Text) interp.Value {
	return modelkit.Instance(c, names.Path, Native(text)).Value()
}

// NewURI makes a java.net.URI.
func NewURI(c *interp.Call, text job.Text) interp.Value {
	return modelkit.Instance(c, names.URI, Native(text)).Value()
}

// resolvePath is new Path(parent, child).
func resolvePath(parent, child job.Text) job.Text {
	if strings.HasPrefix(string(child), "/") && parent.Scheme() == "" || child.Scheme() != "" {
		return child
	}
	if strings.HasPrefix(string(child), "/") {
		root, _ := CutRoot(parent)
		return root + child
	}
	return job.Text(strings.TrimSuffix(string(parent), "/")) + "/" + child
}

// CutRoot splits "hdfs://host/a/b" into "hdfs://host" and "/a/b".
func CutRoot(text job.Text) (root, rest job.Text) {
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

// EscapeFragment keeps a "#" in a Path, where it is an ordinary character, from starting a fragment.
func EscapeFragment(text job.Text) job.Text {
	return job.Text(strings.ReplaceAll(string(text), "#", "%23"))
}

// OfText models a method of an object that is no more than its text.
func OfText(model func(c *call, text job.Text) value) interp.Model {
	return func(c *call) value {
		if text, ok := interp.NativeOf[Native](c.Arg(0)); ok {
			return model(c, job.Text(text))
		}
		return interp.NonNull
	}
}

// AddPaths models Path, File and URI, as far as their text goes. site names the default file system.
func (t *Texts) AddPaths(m interp.Models, site *conf.Configuration) {
	m.Add(names.Path+" "+names.File+" "+names.URI, "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, Native(t.constructedPath(c))) }))
	m.Add(names.URI, "create", func(c *call) value { return NewURI(c, t.Arg(c, 0)) })
	m.Add(names.Path+" "+names.URI, "toString", OfText(String))
	m.Add(names.File, "toString getPath", OfText(String))
	m.Add(names.URI+" "+names.URL, "getPath getFile", OfText(pathOfURI))
	m.Add(names.URI, "getScheme", func(c *call) value { return schemeOf(c, site, t.Arg(c, 0)) })
	m.Add(names.Path, "getParent", OfText(parentOf))
	m.Add(names.Path+" "+names.File, "getName", OfText(nameOf))
	m.Add(names.Path, "isAbsolute isUriPathAbsolute", isAbsolute)
	m.Add(names.Path, "toUri", OfText(NewURI))
	m.Add(names.Path, "makeQualified", func(c *call) value { return c.Arg(0) })
	m.Add(names.Path, "suffix", OfText(func(c *call, text job.Text) value { return NewPath(c, text+t.Arg(c, 1)) }))
}

// constructedPath reads a constructor that takes one text, or a parent and a child.
func (t *Texts) constructedPath(c *call) job.Text {
	switch {
	case len(c.Args) == 2:
		return t.Arg(c, 1)
	case len(c.Args) == 3 && c.Method.Class.Name != names.URI:
		return resolvePath(t.Arg(c, 1), t.Arg(c, 2))
	default:
		return t.NewHole()
	}
}

func pathOfURI(c *call, text job.Text) value {
	if _, isListed := text.Pattern(); isListed {
		return String(c, text)
	}
	_, rest := CutRoot(text)
	if !text.Known() || strings.ContainsAny(string(rest), "#%?") {
		return interp.NonNull
	}
	return String(c, rest)
}

func parentOf(c *call, text job.Text) value {
	if root, rest := CutRoot(text); text.Known() && strings.Contains(strings.Trim(string(rest), "/"), "/") {
		return NewPath(c, root+job.Text(path.Dir(strings.TrimSuffix(string(rest), "/"))))
	}
	return interp.Unknown
}

// isAbsolute is Path.isAbsolute. A path that was written as a relative one may have been qualified since.
func isAbsolute(c *call) value {
	written, isSpelt := interp.NativeOf[Native](c.Arg(0))
	switch _, rest := CutRoot(job.Text(written)); {
	case strings.HasPrefix(string(rest), "/"):
		return interp.Bool(true)
	case isSpelt && job.Text(written).Known():
		return interp.Bool(false).Uncertain()
	}
	return interp.Unknown
}

func nameOf(c *call, text job.Text) value {
	if name := job.Text(path.Base(string(text))); name.Known() {
		return String(c, name)
	}
	return interp.NonNull
}

// PathsOf makes an array of the paths in a list. The commas of a glob, as in {a,b}, separate none.
func PathsOf(c *interp.Call, list job.Text) interp.Value {
	class := modelkit.Load(c, names.Path)
	if class == nil || strings.ContainsAny(string(list), `{\`) {
		return interp.NonNull
	}
	var paths []value
	for _, text := range list.Split(",") {
		paths = append(paths, NewPath(c, text))
	}
	return c.Array(c.ArrayOf(class), paths...)
}

// schemeOf is URI.getScheme. A path that was written with none may have been qualified since.
func schemeOf(c *call, site *conf.Configuration, text job.Text) value {
	switch {
	case text.Scheme() != "":
		return c.String(text.Scheme())
	case !text.Known() || strings.Contains(string(text), ":"):
		return interp.Unknown
	}
	scheme := interp.Null
	for _, usual := range []string{"file", "hdfs", cmp.Or(job.Text(site.Trimmed(job.DefaultFS)).Scheme(), "file")} {
		scheme = c.Join(scheme, c.String(usual))
	}
	return scheme.Uncertain()
}
