package snapshot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"
)

// errNotKept is the error of reading a file of which the snapshot has only the name.
var errNotKept = errors.New("a snapshot keeps only the name of this file")

// store is a snapshot's copy of one jar or folder. Its files are numbered by folder and then name.
type store struct {
	file    *File
	folders []folder // sorted by name
	size    int
}

// folder is a directory of a store. Its listing is read when one of its files is first asked for.
type folder struct {
	name        string
	first, size int
	listing     blobID

	once  sync.Once
	files []storedFile // sorted by name
	err   error
}

type storedFile struct {
	name     string // without the folder
	content  blobID
	checksum uint32
}

func newStore(file *File, record blobID, listed *fileCount) (*store, error) {
	data, err := file.blobs.read(record)
	if err != nil {
		return nil, err
	}
	d := decoder{data: data}
	folders := d.count()
	if err := listed.add(folders, 0); err != nil {
		return nil, err
	}
	s := &store{file: file, folders: make([]folder, folders)}
	listing := 0
	for i := range s.folders {
		f := &s.folders[i]
		f.name, f.first, f.size = string(d.bytes()), s.size, d.number()
		listing += d.difference()
		f.listing = blobID(listing)
		s.size += f.size
		if f.size == 0 {
			return nil, errMalformed
		}
		if err := listed.add(0, f.size); err != nil {
			return nil, err
		}
	}
	return s, d.err
}

func (s *store) list(f *folder) ([]storedFile, error) {
	f.once.Do(func() {
		var data []byte
		if data, f.err = s.file.blobs.read(f.listing); f.err == nil {
			f.files, f.err = decodeListing(data, f.size)
		}
	})
	return f.files, f.err
}

func decodeListing(data []byte, size int) ([]storedFile, error) {
	if size > len(data) {
		return nil, errMalformed
	}
	d := decoder{data: data}
	files := make([]storedFile, size)
	for i := range files {
		files[i].name = string(d.bytes())
	}
	content := 0
	for i := range files {
		content += d.difference()
		files[i].content = blobID(content)
	}
	for i := range files {
		if sum := d.take(4); sum != nil {
			files[i].checksum = binary.LittleEndian.Uint32(sum)
		}
	}
	return files, d.err
}

// encodeListing keeps like with like, which compresses better than rows do.
func encodeListing(files []storedFile) []byte {
	var names, contents, checksums []byte
	var previous blobID
	for _, file := range files {
		names = appendBytes(names, file.name)
		contents = binary.AppendVarint(contents, int64(file.content)-int64(previous))
		checksums = binary.LittleEndian.AppendUint32(checksums, file.checksum)
		previous = file.content
	}
	return slices.Concat(names, contents, checksums)
}

func (s *store) at(i int) (*folder, storedFile, error) {
	f := &s.folders[sort.Search(len(s.folders), func(n int) bool { return s.folders[n].first > i })-1]
	files, err := s.list(f)
	if err != nil {
		return f, storedFile{}, err
	}
	return f, files[i-f.first], nil
}

func (s *store) Len() int { return s.size }

func (s *store) Name(i int) string {
	f, file, _ := s.at(i)
	return joinName(f.name, file.name)
}

func (s *store) Checksum(i int) uint32 {
	_, file, _ := s.at(i)
	return file.checksum
}

func (s *store) Read(i int) ([]byte, error) {
	_, file, err := s.at(i)
	if err == nil && file.content == 0 {
		err = errNotKept
	}
	var data []byte
	if err == nil {
		data, err = s.file.blobs.read(file.content)
	}
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", s.file.name, err)
	}
	return data, nil
}

func (s *store) Folders() []string {
	names := make([]string, len(s.folders))
	for i := range s.folders {
		names[i] = s.folders[i].name
	}
	return names
}

// NamesIn reads the listings of the wanted folders alone.
func (s *store) NamesIn(wanted func(folder string) bool) (names []string) {
	for i := range s.folders {
		if f := &s.folders[i]; wanted(f.name) {
			for at := range f.size {
				names = append(names, s.Name(f.first+at))
			}
		}
	}
	return names
}

func (s *store) Find(name string) (int, bool) {
	dir, base := splitName(name)
	n, found := sort.Find(len(s.folders), func(n int) int { return strings.Compare(dir, s.folders[n].name) })
	if !found {
		return 0, false
	}
	f := &s.folders[n]
	files, err := s.list(f)
	if err != nil {
		return f.first, true // so that Read reports the damage, and the file does not pass for absent
	}
	i, found := sort.Find(len(files), func(i int) int { return strings.Compare(base, files[i].name) })
	return f.first + i, found
}

func splitName(name string) (dir, base string) {
	dir, base = path.Split(name)
	return strings.TrimSuffix(dir, "/"), base
}

func joinName(dir, base string) string {
	if dir == "" {
		return base
	}
	return dir + "/" + base
}
