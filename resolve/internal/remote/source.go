package remote

import (
	"fmt"
	"hash/crc32"
	"path"

	"jarscan/jarscan"
)

// maxFolderEntries is the most files and folders that a class folder on HDFS may hold.
const maxFolderEntries = 100_000

// Open opens a jar or a class folder. Beside this package's two kinds of error, it may return the
// [*jarscan.InputError] of a file that is there and is no jar.
func (f File) Open(opener *jarscan.Opener) (*jarscan.Source, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if local, isLocal := f.LocalPath(); isLocal {
		return opener.Open(local)
	}
	if info.IsDir() {
		folder := &folderStore{root: f}
		if err := folder.add(""); err != nil {
			return nil, err
		}
		return jarscan.NewSource(f.String(), folder), nil
	}
	content, err := f.Reader()
	if err != nil {
		return nil, err
	}
	return jarscan.OpenReader(f.String(), content, content.Size())
}

// folderStore is a class folder on HDFS, listed once and read file by file.
type folderStore struct {
	root    File
	names   []string
	entries int
}

func (s *folderStore) add(folder string) error {
	entries, err := access(s.root.Join(folder), fileSystem.list)
	if err != nil {
		return err
	}
	if s.entries += len(entries); s.entries > maxFolderEntries {
		return s.root.classify(fmt.Errorf("it holds more than %d files", maxFolderEntries))
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if !entry.IsDir() {
			s.names = append(s.names, name)
		} else if err := s.add(name); err != nil {
			return err
		}
	}
	return nil
}

func (s *folderStore) Len() int                   { return len(s.names) }
func (s *folderStore) Name(i int) string          { return s.names[i] }
func (s *folderStore) Read(i int) ([]byte, error) { return s.root.Join(s.names[i]).Read() }

func (s *folderStore) Checksum(i int) uint32 {
	data, _ := s.Read(i) // a later Read reports the error
	return crc32.ChecksumIEEE(data)
}
