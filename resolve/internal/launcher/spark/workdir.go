package spark

import (
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/unpack"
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
		if jar.file != "" && fits(element, jar.link) {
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

// isOnNodes picks a local: file, which YARN leaves where it is.
func isOnNodes(name string) bool { return strings.HasPrefix(name, localScheme) }

func (b *builder) shippedFiles(s settings) []string {
	switch {
	case s.isOnYARN() && b.host != nil:
		return slices.Concat(b.host.Files, s.list(filesKey, yarnFilesKey))
	case s.isOnYARN():
		return b.expand(slices.DeleteFunc(s.list(filesKey, yarnFilesKey), isOnNodes), anyFile)
	}
	return b.expand(s.list(filesKey), anyFile)
}

// workingFolder is the folder of a JVM on the cluster as an entry of its class path, where --files
// and the contents of --archives are resources.
func (b *builder) workingFolder(s settings) []link.Entry {
	return b.folderOf(b.shippedFiles(s), b.shippedArchives(s))
}

func (b *builder) folderOf(names []string, archives []archive) (entries []link.Entry) {
	fileOf := map[string]string{}
	files := unpack.Files{Open: func(linkName string) ([]byte, error) { return b.shipped(fileOf[linkName]).Read() }}
	for _, name := range names {
		file, linkName := splitLink(name)
		fileOf[linkName] = file
		files.Names = append(files.Names, linkName)
	}
	if len(names) > 0 {
		entries = []link.Entry{{Source: jarscan.NewSource("the working folder", files), Origin: link.Origin{Why: "where --files are put"}}}
	}
	for _, a := range archives {
		entries = append(entries, a.content.Under(a.link, archiveOrigin, func(err error) {
			b.report(unchecked(a.link, "the program reads a file in the archive "+a.link+", which could not be looked into", err.Error()))
		}))
	}
	return entries
}

// shippedFrom gives what YARN's containers get of some folders of settings: the files that ships picks, and no subfolder.
func shippedFrom(folders []link.Entry, ships func(file string) bool) (entries []link.Entry) {
	for _, folder := range folders {
		names := slices.DeleteFunc(folder.Source.Files(), func(name string) bool { return strings.Contains(name, "/") || !ships(name) })
		if len(names) > 0 {
			folder.Source = jarscan.NewSource(folder.Source.Path, unpack.Files{Names: names, Open: folder.Source.Read})
			entries = append(entries, folder)
		}
	}
	return entries
}
