package preflight

import (
	"cmp"
	"path/filepath"
	"strings"

	"jarscan/resolve/request"
)

// Apply fills in the options that are not set.
func (p *Project) Apply(o *request.Options) {
	if o.Platform == "" && o.PlatformClassPath == "" {
		o.Platform = p.pathOrName(p.Platform)
		o.PlatformClassPath = strings.Join(p.paths(filepath.SplitList(p.PlatformClassPath)), string(filepath.ListSeparator))
	}
	o.Java = cmp.Or(o.Java, p.Java)
	o.Offline = o.Offline || p.Offline
	o.Sharelib = cmp.Or(o.Sharelib, p.pathOrName(p.Sharelib))
	if o.Own == nil {
		o.Own = p.Own
	}
	if o.Map == nil {
		for _, mapping := range p.Map {
			local := strings.LastIndex(mapping, "=") + 1
			o.Map = append(o.Map, mapping[:local]+p.path(mapping[local:]))
		}
	}
	if len(o.Command) > 0 {
		return // a command names its own class and libraries
	}
	o.Main = cmp.Or(o.Main, p.Main)
	if o.Libs == nil {
		o.Libs = p.paths(p.Libs)
	}
}

func (p *Project) path(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(p.Path), name)
}

func (p *Project) paths(names []string) []string {
	var paths []string
	for _, name := range names {
		paths = append(paths, p.path(name))
	}
	return paths
}

// pathOrName leaves alone what is no local file: a built-in platform's name, a path on HDFS.
func (p *Project) pathOrName(value string) string {
	if exists(p.path(value)) {
		return p.path(value)
	}
	return value
}
