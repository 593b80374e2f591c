package spark

import (
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
)

var archiveOrigin = link.Origin{Why: "where one of --archives is unpacked"}

// An archive is unpacked in the working folder of a JVM on the cluster.
type archive struct {
	// link is the name of the folder that it becomes.
	link string
	// content is nil for one that cannot be read as a zip file, such as a tar archive.
	content *jarscan.Source
}

func (b *builder) shippedArchives(s settings) []archive {
	switch {
	case s.isOnYARN() && b.host != nil:
		return b.openArchives(slices.Concat(b.host.Archives, s.list(archivesKey, yarnArchivesKey)))
	case s.isOnYARN():
		return b.openArchives(s.list(archivesKey, yarnArchivesKey))
	case b.spark.atLeast(3, 1):
		return b.openArchives(s.list(archivesKey))
	}
	return nil
}

func (b *builder) openArchives(names []string) (archives []archive) {
	for _, name := range b.expand(names, anyFile) {
		file, linkName := splitLink(name)
		a := archive{link: linkName}
		if content, err := b.open(file); err == nil && !content.IsFolder() {
			a.content = content
		}
		archives = append(archives, a)
	}
	return archives
}

// entry makes the archive's files resources of the working folder, under its link.
func (a archive) entry() link.Entry {
	if a.content == nil {
		return unlisted(a.link, a.link, archiveOrigin)
	}
	var files flatFolder
	for _, name := range a.content.Files() {
		files = append(files, flatFile{a.link + "/" + name, func() ([]byte, error) { return a.content.Read(name) }})
	}
	return link.Entry{Source: jarscan.NewSource(a.content.Path, files), Origin: archiveOrigin}
}

func unlisted(name, folder string, origin link.Origin) link.Entry {
	return link.Entry{Source: jarscan.NewSource(name, flatFolder{}), Origin: origin, Unlisted: folder}
}

// inArchive opens an element of a class path that is an archive's folder, or lies in it.
func (b *builder) inArchive(process string, a archive, element string, origin link.Origin, s settings) (entries []link.Entry) {
	if a.content == nil || !s.isOnYARN() {
		b.report(unseenExtra(element, element+" is "+origin.Why+", and lies in an archive", "only zip files and jars on YARN are looked into"), process)
		return []link.Entry{unlisted(element, ".", origin)}
	}
	_, inner, _ := strings.Cut(element, "/")
	wildcard := ""
	switch {
	case inner == "":
		return []link.Entry{{Source: a.content, Origin: origin}}
	case path.Base(inner) == "*":
		wildcard = element
	case !a.content.Has(inner):
		return []link.Entry{{Source: a.content.Sub(inner), Origin: origin}}
	}
	for _, name := range a.content.Files() {
		if path.Dir(name) != path.Dir(inner) || !fits(path.Base(inner), path.Base(name)) {
			continue
		}
		if jar, err := a.content.Nested(name); err != nil {
			b.report(launch.Unreadable(a.content.PathOf(name), origin.Why, err), process)
		} else {
			entries = append(entries, link.Entry{Source: jar, Origin: origin, Wildcard: wildcard})
		}
	}
	return entries
}
