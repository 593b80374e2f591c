package spark

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/unpack"
	"jarscan/resolve/link"
)

var archiveOrigin = link.Origin{Why: "where one of --archives is unpacked"}

// An archive is unpacked in the working folder of a JVM on the cluster.
type archive struct {
	// link is the name of the folder that it becomes.
	link    string
	content unpack.Folder
}

func (b *builder) shippedArchives(s settings) []archive {
	switch {
	case s.isOnYARN() && b.host != nil:
		return b.openArchives(slices.Concat(b.host.Archives, s.list(archivesKey, yarnArchivesKey)))
	case s.isOnYARN():
		return b.openArchives(slices.DeleteFunc(s.list(archivesKey, yarnArchivesKey), isOnNodes))
	case b.spark.atLeast(3, 1):
		return b.openArchives(s.list(archivesKey))
	}
	return nil
}

func (b *builder) openArchives(names []string) (archives []archive) {
	for _, name := range b.expand(names, anyFile) {
		file, linkName := splitLink(name)
		archives = append(archives, archive{linkName, b.contentOf(file)})
	}
	return archives
}

var errFolder = errors.New("it is a folder")

func (b *builder) contentOf(file string) unpack.Folder {
	if shipped := b.shipped(file); unpack.IsTar(shipped.Base()) {
		folder, _ := b.tars.Get(shipped.String(), func() (unpack.Folder, error) { return unpack.OpenTar(shipped).Folder, nil })
		return folder
	}
	content, err := b.open(file)
	if err != nil || content.IsFolder() {
		return unpack.Unknown(file, cmp.Or(err, errFolder))
	}
	return unpack.Folder{Source: content}
}

// inArchive opens an element of a class path that is an archive's folder, or lies in it.
func (b *builder) inArchive(process string, a archive, element string, origin link.Origin, s settings) (entries []link.Entry) {
	if !s.isOnYARN() {
		a.content = unpack.Unknown(element, errors.New("only YARN unpacks archives before the JVM starts"))
	}
	_, inner, _ := strings.Cut(element, "/")
	if a.content.Hides(inner) {
		b.report(unseenExtra(element, element+" is "+origin.Why+", and lies in an archive", a.content.Reason.Error()), process)
	}
	wildcard := ""
	if path.Base(inner) == "*" {
		wildcard = element
	} else if !a.content.Has(inner) {
		folder := a.content.Sub(inner)
		return []link.Entry{{Source: folder.Source, Origin: origin, Unlisted: &link.Unlisted{Paths: folder.Unlisted}}}
	}
	for _, name := range a.content.Files() {
		if path.Dir(name) != path.Dir(inner) || !fits(path.Base(inner), path.Base(name)) {
			continue
		}
		if jar, err := a.content.Nested(name); err != nil {
			b.report(launch.Unreadable(a.content.PathOf(name), origin, err), process)
		} else {
			entries = append(entries, link.Entry{Source: jar, Origin: origin, Wildcard: wildcard})
		}
	}
	return entries
}
