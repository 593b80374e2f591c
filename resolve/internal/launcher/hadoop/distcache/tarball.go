package distcache

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/remote"
)

// maxTarball bounds what is read of a tar archive, and maxTarResource one resource in it.
const (
	maxTarball     = 2 << 30
	maxTarResource = 16 << 20
)

func isTarball(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz") || strings.HasSuffix(name, ".tar")
}

// walkTar visits each entry of an archive, with a clean name, until the visit fails or returns [fs.SkipAll].
func walkTar(archive remote.File, visit func(*tar.Header, io.Reader) error) (err error) {
	var content io.Reader
	if content, err = archive.Reader(); err == nil && !strings.EqualFold(path.Ext(archive.Base()), ".tar") {
		content, err = gzip.NewReader(content)
	}
	if err != nil {
		return err
	}
	files := tar.NewReader(io.LimitReader(content, maxTarball))
	for {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		header.Name = path.Clean(header.Name)
		if err := visit(header, files); errors.Is(err, fs.SkipAll) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// tarFiles lists an archive below its link. It keeps no content, since tasks read few of the files.
func tarFiles(it Item) (linkedFiles, error) {
	files := linkedFiles{read: func(name string) ([]byte, error) { return readFromTar(it.File, strings.TrimPrefix(name, it.Name+"/")) }}
	err := walkTar(it.File, func(header *tar.Header, _ io.Reader) error {
		if header.Typeflag != tar.TypeDir {
			files.names = append(files.names, it.Name+"/"+header.Name)
		}
		return nil
	})
	return files, err
}

func readFromTar(archive remote.File, name string) (data []byte, err error) {
	err = walkTar(archive, func(header *tar.Header, content io.Reader) (err error) {
		if header.Name != name {
			return nil
		}
		if header.Typeflag != tar.TypeReg || header.Size > maxTarResource {
			return fmt.Errorf("%s is a link, or larger than %d MiB", name, maxTarResource>>20)
		}
		if data, err = io.ReadAll(content); err != nil {
			return err
		}
		return fs.SkipAll
	})
	return data, err
}

// maxFrameworkJars bounds what is kept in memory of a framework archive.
const maxFrameworkJars = 768 << 20

// JarsInTar opens the jars of an archive that some class-path patterns match.
func JarsInTar(archive Item, patterns []string) (entries []platform.Entry, err error) {
	room := int64(maxFrameworkJars)
	err = walkTar(archive.File, func(header *tar.Header, content io.Reader) error {
		name := header.Name
		if header.Typeflag != tar.TypeReg || !jarscan.IsJarName(name) || !slices.Contains(patterns, name) && !slices.Contains(patterns, path.Join(path.Dir(name), "*")) {
			return nil
		}
		if room -= header.Size; room < 0 {
			return fmt.Errorf("its jars are over the limit of %d MiB", maxFrameworkJars>>20)
		}
		data := make([]byte, header.Size)
		if _, err := io.ReadFull(content, data); err != nil {
			return err
		}
		entry := platform.Entry{Path: archive.File.String() + "!/" + name, Why: "the framework archive"}
		entry.Source, entry.Err = jarscan.OpenReader(entry.Path, bytes.NewReader(data), int64(len(data)))
		entries = append(entries, entry)
		return nil
	})
	return entries, err
}
