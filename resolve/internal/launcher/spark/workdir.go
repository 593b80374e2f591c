package spark

import (
	"hash/crc32"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/link"
)

// inWorkingFolder opens a relative element of the class path of a JVM on the cluster.
func (b *builder) inWorkingFolder(process, element string, origin link.Origin, s settings) []link.Entry {
	switch {
	case b.host != nil && element == "*":
		return nil // it is what the host ships
	case element == "." && process == driverName && s.isStandalone():
		return nil // --files reach only the executors' folders
	case element == ".":
		return b.workingFolder(s) // unlike a jar, a folder is searched afresh for each name
	}
	top, _, _ := strings.Cut(element, "/")
	for _, a := range b.shippedArchives(s) {
		if a.link == top {
			return b.inArchive(process, a, element, origin, s)
		}
	}

	entries := b.shippedAs(element, origin, s)
	if s.isOnYARN() && len(entries) > 0 {
		return entries
	}
	if app := b.application; app != nil && !s.isOnYARN() && fits(element, app.link) {
		if process == driverName && s.isStandalone() { // the worker fetches this one jar first
			return []link.Entry{{Source: app.Source, Origin: origin}}
		}
		entries = append(entries, app.Entry)
	}
	if len(entries) > 0 {
		draft := absent(element, "is "+origin.Why+", but arrives only after the JVM has started")
		draft.Detail = "only YARN puts shipped files in place first, and a JVM ignores a jar that was not there at its start"
		b.report(draft, process)
	} else if element != "*" {
		draft := absent(element, "is "+origin.Why+", but nothing of that name is shipped")
		draft.Detail = "a class path ships nothing, and a relative one starts in the JVM's own folder on the cluster"
		b.report(draft, process)
	}
	return nil
}

func fits(element, linkName string) bool {
	return linkName == element || element == "*" && jarscan.IsArchiveName(linkName)
}

// shippedAs opens the jars and files that an element names in the working folder, once they are there.
func (b *builder) shippedAs(element string, origin link.Origin, s settings) (entries []link.Entry) {
	for _, jar := range b.containerJars(s) {
		if fits(element, jar.link) {
			entries = append(entries, link.Entry{Source: jar.Source, Origin: origin})
		}
	}
	for _, name := range b.shippedFiles(s) {
		if _, linkName := splitLink(name); fits(element, linkName) {
			if file := b.openShipped(name, origin, s.isOnYARN()); file != nil {
				entries = append(entries, file.Entry)
			}
		}
	}
	return entries
}

func (b *builder) shippedFiles(s settings) []string {
	switch {
	case s.isOnYARN() && b.host != nil:
		return slices.Concat(b.host.Files, s.list(filesKey, yarnFilesKey))
	case s.isOnYARN():
		return b.expand(s.list(filesKey, yarnFilesKey), anyFile)
	}
	return b.expand(s.list(filesKey), anyFile)
}

// workingFolder is the folder of a JVM on the cluster as an entry of its class path, where --files
// and the contents of --archives are resources.
func (b *builder) workingFolder(s settings) []link.Entry {
	return b.folderOf(b.shippedFiles(s), b.shippedArchives(s))
}

func (b *builder) folderOf(names []string, archives []archive) []link.Entry {
	var files flatFolder
	for _, name := range names {
		file, linkName := splitLink(name)
		files = append(files, flatFile{linkName, func() ([]byte, error) { return b.shipped(file).Read() }})
	}
	entries := files.entries("the working folder", link.Entry{Origin: link.Origin{Why: "where --files are put"}})
	for _, a := range archives {
		entries = append(entries, b.entryOf(a))
	}
	return entries
}

// shippedFrom gives what YARN's containers get of some folders of settings: the files that ships picks, and no subfolder.
func shippedFrom(folders []link.Entry, ships func(file string) bool) (entries []link.Entry) {
	for _, folder := range folders {
		var files flatFolder
		for _, name := range folder.Source.Files() {
			if !strings.Contains(name, "/") && ships(name) {
				files = append(files, flatFile{name, func() ([]byte, error) { return folder.Source.Read(name) }})
			}
		}
		entries = append(entries, files.entries(folder.Source.Path, folder)...)
	}
	return entries
}

// A flatFolder is a [jarscan.Store] of files that are gathered from several places, and read on demand.
type flatFolder []flatFile

type flatFile struct {
	name string
	read func() ([]byte, error)
}

func (f flatFolder) Len() int                   { return len(f) }
func (f flatFolder) Name(i int) string          { return f[i].name }
func (f flatFolder) Read(i int) ([]byte, error) { return f[i].read() }

func (f flatFolder) Checksum(i int) uint32 {
	data, _ := f.Read(i)
	return crc32.ChecksumIEEE(data)
}

// entries puts the folder in a copy of an entry. An empty folder needs none.
func (f flatFolder) entries(path string, entry link.Entry) []link.Entry {
	if len(f) == 0 {
		return nil
	}
	entry.Source = jarscan.NewSource(path, f)
	return []link.Entry{entry}
}
