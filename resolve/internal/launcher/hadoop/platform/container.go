package platform

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/texts"
)

// The keys that make up a container's class path.
const (
	YARNKey      = "yarn.application.classpath"
	MapReduceKey = "mapreduce.application.classpath"
	FrameworkKey = "mapreduce.application.framework.path"
)

// Container is the platform's part of a container's class path, for a job with this configuration:
// yarn.application.classpath, unless the job names a framework archive, and then
// mapreduce.application.classpath.
func (p *Platform) Container(job *conf.Configuration) []Entry {
	if job.Trimmed(FrameworkKey) != "" && len(job.Strings(MapReduceKey)) > 0 {
		return distinct(withKind(InMapReduceClassPath, p.expand(MapReduceKey, job.Strings(MapReduceKey))))
	}
	mapreduce := withKind(InMapReduceClassPath, p.applicationClassPath(job, MapReduceKey))
	return distinct(append(p.applicationClassPath(job, YARNKey), mapreduce...))
}

// Standard is what containers get when no class-path key is set. It can stand in for a framework
// archive that is out of reach.
func (p *Platform) Standard() []Entry { return p.Container(conf.New()) }

// applicationClassPath expands yarn.application.classpath or mapreduce.application.classpath.
func (p *Platform) applicationClassPath(job *conf.Configuration, key string) []Entry {
	items := job.Strings(key)
	entries := p.expand(key, items)
	site, _ := p.conf()
	hasJars := slices.ContainsFunc(entries, func(e Entry) bool { return e.Source != nil && e.Wildcard != "" })
	switch {
	// The cluster is presumed to work, so if its own list finds nothing, the nodes differ from this machine.
	case len(items) == 0, !hasJars && slices.Equal(items, site.Strings(key)):
		entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Err != nil })
	case p.BuiltIn && slices.ContainsFunc(entries, func(e Entry) bool { return e.Err != nil }):
	default:
		return entries
	}
	return distinct(append(p.locate(key, p.layout.Standard[key]...), entries...))
}

// shellVariable matches $NAME, ${NAME} and YARN's portable {{NAME}}.
var shellVariable = texts.LazyPattern(`\$\{[^}]*\}|\$\w+|\{\{\w+\}\}`)

// NodePath gives the entries of a class path that a container's environment sets under some key.
func (p *Platform) NodePath(key, classPath string) []Entry {
	// The list that Hadoop has put together by then comes first in any case.
	own := regexp.MustCompile(`\$CLASSPATH\b|\$\{CLASSPATH\}|\{\{CLASSPATH\}\}`)
	return p.expand(key, []string{own.ReplaceAllString(classPath, "")})
}

// lacksFolderOf reports whether an item names nothing, whatever its variables hold, since the
// folder before the first of them is not there.
func (p *Platform) lacksFolderOf(item string) bool {
	fixed := item[:shellVariable().FindStringIndex(item)[0]]
	if !strings.HasPrefix(fixed, "/") {
		return false
	}
	folder := filepath.Dir(fixed)
	if !p.recorded && !p.BuiltIn && !exists(folder) {
		p.places.Store(folder, []Entry(nil)) // so that a snapshot knows it too
	}
	entries, known := p.places.Load(folder)
	return known && len(entries.([]Entry)) == 0
}

// expand does what the shell does with each item on a node.
func (p *Platform) expand(key string, items []string) []Entry {
	var entries []Entry
	for _, item := range texts.NonEmpty(strings.Split(strings.ReplaceAll(strings.Join(items, ":"), "<CPS>", ":"), ":")...) {
		unknown := ""
		path := shellVariable().ReplaceAllStringFunc(item, func(reference string) string {
			name := strings.Trim(reference, "${}")
			value, known := p.layout.Variables[name]
			switch {
			case name == "PWD":
				return "."
			case !known:
				unknown = name
			}
			return value
		})
		switch _, recorded := p.places.Load(filepath.Clean(path)); {
		case unknown != "" && p.lacksFolderOf(item):
		case unknown != "":
			err := fmt.Errorf("%s: %w, since %s is set on the nodes", item, ErrUnknownPlace, unknown)
			entries = append(entries, Entry{Path: item, Why: key, Err: err})
		case path == "":
		case recorded || filepath.IsAbs(path) || path[0] == '/':
			entries = append(entries, p.locate(key, filepath.Clean(path))...)
		default:
			entries = append(entries, Entry{Path: filepath.ToSlash(filepath.Clean(path)), Why: key, InWorkDir: true})
		}
	}
	return entries
}
