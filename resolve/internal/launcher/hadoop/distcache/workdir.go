package distcache

import (
	"hash/crc32"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/link"
)

// FolderEntries are what a container's own folder gives to its class path, on which it comes first:
// each link is a resource, and so is what lies in an archive or a folder below a link.
func (c *Cache) FolderEntries(links []Item) (entries []link.Entry) {
	for _, it := range slices.Concat(links, c.unseen) {
		if it.Name == "" || it.Source != nil || jarscan.IsJarName(it.Name) {
			continue
		}
		entries = append(entries, link.Entry{
			Source: jarscan.NewSource(string(it.Written)+"#"+it.Name, c.recordErrors(it, c.filesOf(it))),
			Origin: link.Origin{Why: it.Origin.Why + ", in the container's folder"},
		})
	}
	return entries
}

// linkedFiles is a [jarscan.Store] of the files that one link brings, by their path from the container's folder.
type linkedFiles struct {
	names []string
	read  func(name string) ([]byte, error)
}

func (c *Cache) filesOf(it Item) linkedFiles {
	if info, err := it.File.Stat(); err == nil && (it.unpacked || info.IsDir()) {
		if !info.IsDir() && isTarball(it.File.Base()) {
			files, err := tarFiles(it)
			if err != nil {
				c.Drafts = append(c.Drafts, platform.UnknownClassPath(string(it.Written), string(it.Written)+" could not be looked into", err.Error()))
			}
			return files
		}
		if source, err := c.TryOpen(it); err == nil {
			files := linkedFiles{read: func(name string) ([]byte, error) { return source.Read(strings.TrimPrefix(name, it.Name+"/")) }}
			for _, name := range source.Files() {
				files.names = append(files.names, it.Name+"/"+name)
			}
			return files
		}
	}
	return linkedFiles{[]string{it.Name}, func(string) ([]byte, error) { return it.File.Read() }}
}

// recordErrors makes a link's files remember a read that fails, for [Cache.NoteUnread].
func (c *Cache) recordErrors(it Item, files linkedFiles) linkedFiles {
	return linkedFiles{files.names, func(name string) ([]byte, error) {
		data, err := files.read(name)
		if err != nil {
			c.ReadErrors.Store(it.Written, err)
		}
		return data, err
	}}
}

// NoteUnread reports the files that a task turned out to read, and jarscan could not. Any other is mere data.
func (c *Cache) NoteUnread(links []Item) {
	for _, it := range slices.Concat(links, c.unseen) {
		if err, asked := c.ReadErrors.Load(it.Written); asked {
			c.Drafts = append(c.Drafts, unreadable(it, err.(error)))
		}
	}
}

func (f linkedFiles) Len() int                   { return len(f.names) }
func (f linkedFiles) Name(i int) string          { return f.names[i] }
func (f linkedFiles) Read(i int) ([]byte, error) { return f.read(f.names[i]) }

func (f linkedFiles) Checksum(i int) uint32 {
	data, _ := f.Read(i) // whoever wants the content gets the error
	return crc32.ChecksumIEEE(data)
}
