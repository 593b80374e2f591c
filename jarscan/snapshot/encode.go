package snapshot

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"jarscan/classfile"
	"jarscan/jarscan"
)

// Options adjust [Encode]. The zero value suits a user's snapshot.
type Options struct {
	// KeepMember, if set, reduces classes to facts: no code, and only the members that it accepts.
	KeepMember func(*classfile.Class, *classfile.Member) bool
	// KeepCode, if set, picks the classes that KeepMember leaves whole.
	KeepCode func(*classfile.Class) bool
	// Omit, if set, picks the files of which not even the name is kept.
	Omit func(file string) bool
	// OmitChecksums saves room where the classes are never compared with other copies.
	OmitChecksums bool
	// Brief, if set, picks the folders whose files go without checksums, and whose facts without generic signatures.
	Brief func(folder string) bool
	// BlockSize, if set, says how much is inflated for the sake of one file of a folder, in place
	// of 64 KiB. More compresses better. A relocated package is given by its first name.
	BlockSize func(folder string) int
	// ListingBlockSize, if set, is the same for the lists of the folders' files.
	ListingBlockSize int
	// Compress, if set, makes each Zstandard frame, in place of the built-in encoder. It is called concurrently.
	Compress func(data []byte) ([]byte, error)
	// JarFiles names further files whose content is wanted, where they lie at the top of a jar.
	JarFiles []string
	// AlsoKeep gives the paths of further files whose content is wanted.
	AlsoKeep []string
	// Missed, if set, hears of each file whose content is wanted and cannot be had. Only its name is kept.
	Missed func(source *jarscan.Source, err error)
}

// Encode writes snapshots as one file. It keeps the name of every file of their sources, and the
// content of classes, manifests, service lists, Maven's records and what the options name, and of nothing
// else. The same input gives the same bytes.
func Encode(options Options, snapshots ...*Snapshot) ([]byte, error) {
	return EncodeContext(context.Background(), options, snapshots...)
}

// EncodeContext is [Encode], but stops with the error of ctx once that is done.
func EncodeContext(ctx context.Context, options Options, snapshots ...*Snapshot) ([]byte, error) {
	level := zstd.SpeedBetterCompression
	if options.KeepMember != nil {
		level = zstd.SpeedBestCompression
	}
	blobs, err := newBlobWriter(level)
	if err != nil {
		return nil, err
	}
	if options.Compress != nil {
		blobs.compress = options.Compress
	}
	// Contents, listings and records each get blocks of their own, so that listing the names
	// inflates no class.
	sources := distinctSources(snapshots)
	folders := foldersOf(sources, options.Omit)
	if err := checkListing(folders); err != nil {
		return nil, err
	}
	if err := options.writeContents(ctx, blobs, folders); err != nil {
		return nil, err
	}
	blobs.endBlock()
	blobs.setBlockSize(cmp.Or(options.ListingBlockSize, usualBlockSize))
	records := writeIndex(blobs, sources, folders)

	catalog := map[string]blobID{}
	for _, s := range snapshots {
		blobs.endBlock()
		if catalog[s.Name], err = writeJSON(blobs, s.withRecords(records, options)); err != nil {
			return nil, err
		}
	}
	blobs.endBlock()
	root, err := writeJSON(blobs, catalog)
	if err != nil {
		return nil, err
	}
	return blobs.finish(root)
}

func distinctSources(snapshots []*Snapshot) []*jarscan.Source {
	var sources []*jarscan.Source
	seen := map[*jarscan.Source]bool{nil: true}
	for _, s := range snapshots {
		for _, name := range slices.Sorted(maps.Keys(s.ClassPaths)) {
			for _, entry := range s.ClassPaths[name] {
				if !seen[entry.Source] {
					sources = append(sources, entry.Source)
					seen[entry.Source] = true
				}
			}
		}
	}
	return sources
}

// sourceFolder is one source's files in one folder, on their way into the file.
type sourceFolder struct {
	source *jarscan.Source
	name   string
	// unshaded is the name that a relocated package had at first, as far as that shows.
	unshaded string
	files    []storedFile
}

// foldersOf sorts by name, so that the versions of a package are neighbours.
func foldersOf(sources []*jarscan.Source, omit func(file string) bool) []*sourceFolder {
	var folders []*sourceFolder
	for _, source := range sources {
		byName := map[string]*sourceFolder{}
		// Sorting puts the manifest in capitals first, so one that came before it would seem to be the last.
		unread := source.UnreadManifests()
		for _, name := range slices.Compact(slices.Sorted(slices.Values(source.Files()))) {
			dir, base := splitName(name)
			if base == "" || strings.HasPrefix(name, "/") || slices.Contains(unread, name) || omit != nil && omit(name) {
				continue
			}
			if byName[dir] == nil {
				byName[dir] = &sourceFolder{source: source, name: dir, unshaded: unshade(dir)}
				folders = append(folders, byName[dir])
			}
			byName[dir].files = append(byName[dir].files, storedFile{name: base})
		}
	}
	slices.SortStableFunc(folders, func(a, b *sourceFolder) int { return cmp.Compare(a.name, b.name) })
	return folders
}

// checkListing refuses to write what a reader would refuse.
func checkListing(folders []*sourceFolder) error {
	files := 0
	for _, f := range folders {
		files += len(f.files)
	}
	return new(fileCount).add(len(folders), files)
}

// unshade lets a relocated copy of a library share blocks with the original.
func unshade(folder string) string {
	for _, marker := range []string{"/shaded/", "/thirdparty/"} {
		if _, original, found := strings.Cut(folder, marker); found && strings.Contains(original, "/") {
			return original
		}
	}
	return folder
}

// writeIndex stores each folder's listing, and then each source's record of its folders.
func writeIndex(blobs *blobWriter, sources []*jarscan.Source, folders []*sourceFolder) map[*jarscan.Source]blobID {
	type record struct {
		rows     []byte
		folders  int
		previous blobID
	}
	records := map[*jarscan.Source]record{}
	for _, f := range folders {
		listing := blobs.add(f.name, plainBlob(encodeListing(f.files)))
		r := records[f.source]
		r.rows = binary.AppendUvarint(appendBytes(r.rows, f.name), uint64(len(f.files)))
		r.rows = binary.AppendVarint(r.rows, int64(listing)-int64(r.previous))
		records[f.source] = record{r.rows, r.folders + 1, listing}
	}
	blobs.endBlock()
	ids := map[*jarscan.Source]blobID{}
	for _, source := range sources {
		r := records[source]
		ids[source] = blobs.add(source.Path, plainBlob(append(binary.AppendUvarint(nil, uint64(r.folders)), r.rows...)))
	}
	return ids
}

func (s Snapshot) withRecords(records map[*jarscan.Source]blobID, options Options) Snapshot {
	s.FactsOnly = s.FactsOnly || options.KeepMember != nil
	s.ClassPaths = maps.Clone(s.ClassPaths)
	for name, entries := range s.ClassPaths {
		entries = slices.Clone(entries)
		for i := range entries {
			entries[i].Record = records[entries[i].Source]
		}
		s.ClassPaths[name] = entries
	}
	return s
}

func writeJSON(blobs *blobWriter, value any) (blobID, error) {
	data, err := json.Marshal(value)
	return blobs.add("", plainBlob(data)), cmp.Or(err, checkJSON(data))
}
