package hadoop

import (
	"hash/crc32"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/link"
)

// folderEntries are what a container's own folder gives to its class path, on which it comes first:
// each link is a resource, and so is what lies in an archive or a folder below a link.
func (k *container) folderEntries() (entries []link.Entry) {
	for _, it := range slices.Concat(k.links, k.unseen) {
		if it.name == "" || it.source != nil || jarscan.IsJarName(it.name) {
			continue
		}
		entries = append(entries, link.Entry{
			Source: jarscan.NewSource(string(it.written)+"#"+it.name, k.noting(it, k.filesOf(it))), Origin: link.Origin{Why: it.origin.Why + ", in the container's folder"},
		})
	}
	return entries
}

// linkedFiles is a [jarscan.Store] of the files that one link brings, by their path from the container's folder.
type linkedFiles struct {
	names []string
	read  func(name string) ([]byte, error)
}

func (k *container) filesOf(it item) linkedFiles {
	if info, err := it.file.Stat(); err == nil && (it.unpacked || info.IsDir()) {
		if !info.IsDir() && isTarball(it.file.Base()) {
			files, err := tarFiles(it)
			if err != nil {
				k.findings = append(k.findings, unknownClassPath(string(it.written), string(it.written)+" could not be looked into", err.Error()))
			}
			return files
		}
		if source, err := k.tryOpen(it); err == nil {
			files := linkedFiles{read: func(name string) ([]byte, error) { return source.Read(strings.TrimPrefix(name, it.name+"/")) }}
			for _, name := range source.Files() {
				files.names = append(files.names, it.name+"/"+name)
			}
			return files
		}
	}
	return linkedFiles{[]string{it.name}, func(string) ([]byte, error) { return it.file.Read() }}
}

// noting makes a link's files remember a read that fails, for [container.noteUnread].
func (k *container) noting(it item, files linkedFiles) linkedFiles {
	return linkedFiles{files.names, func(name string) ([]byte, error) {
		data, err := files.read(name)
		if err != nil {
			k.unread.Store(it.written, err)
		}
		return data, err
	}}
}

// noteUnread reports the files that a task turned out to read, and jarscan could not. Any other is mere data.
func (k *container) noteUnread() {
	for _, it := range slices.Concat(k.links, k.unseen) {
		if err, asked := k.unread.Load(it.written); asked {
			k.findings = append(k.findings, unreadable(it, err.(error)))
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
