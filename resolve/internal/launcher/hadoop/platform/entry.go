package platform

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
)

// Entry is one place on a class path. Places that do not exist are left out, as the JVM ignores them.
type Entry struct {
	Path string
	// Why says what put it there, such as "hadoop classpath" or "yarn.application.classpath".
	Why string
	// Kind is for code to test. It is empty unless it is one of the kinds below.
	Kind link.OriginKind
	// Wildcard is the dir/* that it came from, if any. The JVM orders one wildcard's jars at will.
	Wildcard string
	// Source is nil if Err or InWorkDir is set.
	Source *jarscan.Source
	// Err says why it could not be read: a [*jarscan.InputError], or one that wraps [ErrUnknownPlace].
	Err error
	// InWorkDir is set for a Path, perhaps a wildcard, that is relative to a container's folder.
	InWorkDir bool
}

// The kinds of origin that code tells apart. Snapshots store their values, so those must not change.
const (
	// OnHadoopClassPath entries are put on HADOOP_CLASSPATH, by the caller or by a script.
	OnHadoopClassPath link.OriginKind = "hadoop-classpath"
	// InMapReduceClassPath entries come from mapreduce.application.classpath.
	InMapReduceClassPath link.OriginKind = "mapreduce-application-classpath"
)

// withKind gives all of some entries one kind of origin.
func withKind(kind link.OriginKind, entries []Entry) []Entry {
	for i := range entries {
		entries[i].Kind = kind
	}
	return entries
}

// Origin is the reason that the entry is on a class path.
func (e Entry) Origin() link.Origin { return link.Origin{Kind: e.Kind, Why: "in " + e.Why} }

// Linked is an entry that has a Source, as a loader holds it.
func (e Entry) Linked() link.Entry {
	return link.Entry{Source: e.Source, Origin: e.Origin(), Platform: true, Wildcard: e.Wildcard}
}

// ErrUnknownPlace is for an entry whose content on the cluster cannot be known here.
var ErrUnknownPlace = errors.New("what the cluster has there is not known")

// locate gives what the platform's machine has at some class-path entries, which may be wildcards.
func (p *Platform) locate(why string, patterns ...string) []Entry {
	found := make([][]Entry, len(patterns))
	parallel.For(len(patterns), func(i int) {
		entries, known := p.places.Load(patterns[i])
		switch {
		case known:
		case p.recorded:
			entries, _ = p.places.LoadOrStore(patterns[i], unknownPlace(patterns[i]))
		default:
			entries, _ = p.places.LoadOrStore(patterns[i], p.readHere(patterns[i]))
		}
		found[i] = entries.([]Entry)
	})
	entries := slices.Concat(found...)
	for i := range entries {
		entries[i].Why = why
	}
	return entries
}

func unknownPlace(pattern string) []Entry {
	return []Entry{{Path: pattern, Err: &jarscan.InputError{Path: pattern, Err: ErrUnknownPlace}}}
}

// readHere looks at this machine, which need not be the platform's.
func (p *Platform) readHere(pattern string) []Entry {
	paths := []string{pattern}
	wildcard := ""
	if jarscan.IsWildcard(pattern) {
		paths = distinctFiles(jarscan.ExpandWildcard(pattern))
		wildcard = pattern
	}
	sources, errs := p.request.Opener.OpenAll(paths)
	var entries []Entry
	for i, path := range paths {
		if !errors.Is(errs[i], fs.ErrNotExist) {
			entries = append(entries, Entry{Path: path, Wildcard: wildcard, Source: sources[i], Err: errs[i]})
		}
	}
	// This machine is not a profile's cluster. But a pattern such as *.jar names nothing anywhere.
	if entries == nil && (p.BuiltIn || p.recorded) && (wildcard != "" || !strings.Contains(pattern, "*")) {
		return unknownPlace(pattern)
	}
	return append(entries, p.linkedBy(entries)...)
}

// linkedBy gives what the manifests of some entries add to the class path. A wildcard's jars have
// no set order, so these may as well follow them all.
func (p *Platform) linkedBy(entries []Entry) []Entry {
	path := launch.ClassPath{Request: p.request, Platform: true}
	if java, err := p.SelectJava(p.request, p.UsualJava()); err == nil { // the launch reports an unknown release
		path.Release = java.API.Release
	}
	parallel.For(len(entries), func(i int) {
		if source := entries[i].Source; source != nil {
			_, _ = source.ManifestOn(path.Release) // the source keeps it
		}
	})
	named := map[*jarscan.Source]bool{}
	for _, e := range entries {
		named[e.Source] = true
		if e.Source != nil {
			path.AddEntry(link.Entry{Source: e.Source})
		}
	}
	var linked []Entry
	for _, e := range path.Entries {
		if !named[e.Source] {
			linked = append(linked, Entry{Path: e.Source.Path, Source: e.Source})
		}
	}
	return linked
}

// distinctFiles drops second names for one file, such as the link from hadoop-common.jar to
// hadoop-common-3.3.6.jar that packages install.
func distinctFiles(paths []string) []string {
	bySize := map[int64][]os.FileInfo{}
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		if err != nil {
			return false
		}
		repeated := slices.ContainsFunc(bySize[info.Size()], func(other os.FileInfo) bool { return os.SameFile(info, other) })
		bySize[info.Size()] = append(bySize[info.Size()], info)
		return repeated
	})
}

// distinct keeps the first entry of each path; a later one can supply nothing.
func distinct(entries []Entry) []Entry {
	seen := map[string]bool{}
	return slices.DeleteFunc(entries, func(entry Entry) bool {
		repeated := seen[entry.Path]
		seen[entry.Path] = true
		return repeated
	})
}
