package snapshot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
)

// keptFile is a file whose content goes into the snapshot.
type keptFile struct {
	*storedFile
	folder *sourceFolder
	data   blob
	loaded bool
	err    error
}

func (f *keptFile) path() string { return joinName(f.folder.name, f.name) }

// writeContents stores files in the order of their names, which puts a package in few blocks and
// the versions of a class side by side. Working in batches bounds the memory that it takes.
func (o Options) writeContents(ctx context.Context, blobs *blobWriter, folders []*sourceFolder) error {
	const batchFiles, batchBytes = 2048, 32 << 20
	for files := o.keptFiles(folders); len(files) > 0 && ctx.Err() == nil; {
		var size atomic.Int64
		parallel.For(min(len(files), batchFiles), func(i int) {
			if !files[i].loaded && (i == 0 || size.Load() < batchBytes) {
				size.Add(int64(o.load(&files[i])))
			}
		})
		for ; len(files) > 0 && files[0].loaded; files = files[1:] {
			o.write(blobs, &files[0])
		}
	}
	return ctx.Err()
}

func (o Options) write(blobs *blobWriter, file *keptFile) {
	if file.err != nil {
		if o.Missed != nil {
			o.Missed(file.folder.source, file.err)
		}
		return
	}
	if o.BlockSize != nil {
		blobs.setBlockSize(o.BlockSize(file.folder.unshaded))
	}
	file.content = blobs.add(file.name, file.data)
	file.data = blob{}
}

func (o Options) keptFiles(folders []*sourceFolder) []keptFile {
	var files []keptFile
	for _, folder := range folders {
		for i := range folder.files {
			file := keptFile{storedFile: &folder.files[i], folder: folder}
			if o.keeps(folder, file.name) || slices.Contains(o.AlsoKeep, file.path()) {
				files = append(files, file)
			}
		}
	}
	slices.SortStableFunc(files, func(a, b keptFile) int {
		return cmp.Or(cmp.Compare(a.folder.unshaded, b.folder.unshaded), cmp.Compare(a.name, b.name))
	})
	return files
}

// keeps names what is safe and useful. Any other file might hold a secret.
func (o Options) keeps(f *sourceFolder, name string) bool {
	switch {
	case slices.Contains(o.JarFiles, name):
		return f.name == "" && strings.HasSuffix(f.source.Path, ".jar")
	case name == "pom.properties" || name == "pom.xml":
		return strings.HasPrefix(f.name, "META-INF/maven/") && (name != "pom.xml" || o.KeepMember == nil)
	}
	return strings.HasSuffix(name, ".class") || f.name == "META-INF/services" ||
		strings.EqualFold(joinName(f.name, name), jarscan.ManifestFile)
}

// load returns the size of what it holds. A damaged file is kept empty, so that it is still damaged.
func (o Options) load(file *keptFile) int {
	source := file.folder.source
	data, err := source.Read(file.path())
	file.loaded = true
	switch {
	case errors.Is(err, jarscan.ErrDamaged):
	case err != nil:
		file.err = err
	case len(data) > maxKeptSize:
		file.err = fmt.Errorf("%s: %w", source.PathOf(file.path()), tooLarge("the bytes of a file in a snapshot", maxKeptSize))
	default:
		isBrief := o.Brief != nil && o.Brief(file.folder.unshaded)
		if !o.OmitChecksums && !isBrief {
			file.checksum = crc32.ChecksumIEEE(data)
		}
		file.data = classBlob(o.reduce(file.name, data, isBrief))
	}
	return file.data.size()
}

// prose matches what facts-only files do without: comments and descriptions in XML, and all of a
// manifest after its main section, which is a digest of each file in a signed jar.
var prose = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		".xml": regexp.MustCompile(`(?s)\s*(<!--.*?-->|<description>.*?</description>)`),
		".MF":  regexp.MustCompile(`(?ms)^\r?\n.*`),
	}
})

// buildSettings matches what a pom says about building, where passwords turn up, and any element
// that is named like one. What stays is the project's name and its dependencies.
var buildSettings = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)<!--.*?-->|<build>.*?</build>|<scm>.*?</scm>` +
		`|<[\w.-]*(?:passw|secret|token|key|url)[\w.-]*>[^<]*</[\w.-]+>`)
})

func (o Options) reduce(name string, data []byte, isBrief bool) []byte {
	if name == "pom.xml" {
		return buildSettings().ReplaceAll(data, nil)
	}
	if pattern := prose()[path.Ext(name)]; pattern != nil && o.KeepMember != nil {
		return pattern.ReplaceAll(data, nil)
	}
	class, err := classfile.Parse(data)
	keep := func(m *classfile.Member) bool { return o.KeepMember(class, m) }
	switch {
	case err != nil:
		return data
	case o.KeepMember == nil, o.KeepCode != nil && o.KeepCode(class):
		return class.Stripped()
	case isBrief:
		return class.ErasedFacts(keep)
	default:
		return class.Facts(keep)
	}
}
