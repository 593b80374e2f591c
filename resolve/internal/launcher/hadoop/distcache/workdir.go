package distcache

import (
	"errors"
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/internal/unpack"
	"jarscan/resolve/link"
)

// FolderEntries are what a container's own folder gives to its class path, on which it comes first:
// each link is a resource, and so is what lies in an archive or a folder below a link.
func (c *Cache) FolderEntries(links []Item) (entries []link.Entry) {
	for _, it := range slices.Concat(links, c.unseen) {
		if it.Name == "" || it.Source != nil || jarscan.IsJarName(it.Name) {
			continue
		}
		entries = append(entries, c.folderEntry(it))
	}
	return entries
}

// folderEntry has the files that one link brings. It remembers a read that fails, for [Cache.NoteUnread].
func (c *Cache) folderEntry(it Item) link.Entry {
	origin := link.Origin{Why: it.Origin.Why + ", in the container's folder"}
	missed := func(err error) { c.ReadErrors.Store(it.Written, err) }
	if it.unpacked || it.isFolder() {
		if folder, err := c.folderOf(it); !errors.Is(err, jarscan.ErrNotJar) { // YARN links any other file as it is
			return folder.Under(it.Name, origin, missed)
		}
	}
	file := unpack.Files{Names: []string{it.Name}, Open: func(string) ([]byte, error) {
		data, err := it.File.Read()
		if err != nil {
			missed(err)
		}
		return data, err
	}}
	return link.Entry{Source: jarscan.NewSource(string(it.Written)+"#"+it.Name, file), Origin: origin}
}

// folderOf is the content of an archive or a folder. That of one that does not open is unknown.
func (c *Cache) folderOf(it Item) (unpack.Folder, error) {
	switch {
	case it.unseen != nil:
		return unpack.Unknown(it.Written.String(), it.unseen), nil
	case it.isTar():
		return c.tars.Get(it.File.String(), func() (unpack.Folder, error) { return unpack.OpenTar(it.File).Folder, nil })
	}
	source, err := c.TryOpen(it)
	if err != nil {
		return unpack.Unknown(it.Written.String(), err), err
	}
	return unpack.Folder{Source: source}, nil
}

// NoteUnread reports the files that a task turned out to read, and jarscan could not. Any other is mere data.
func (c *Cache) NoteUnread(links []Item) {
	for _, it := range slices.Concat(links, c.unseen) {
		if err, asked := c.ReadErrors.Load(it.Written); asked {
			c.Drafts = append(c.Drafts, unreadable(it, err.(error)))
		}
	}
}
