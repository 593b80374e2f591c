package linktest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"maps"
	"slices"
	"strings"
)

// Tar packs files as a .tgz, in the order of their names. Content such as "-> a/b" makes a
// symbolic link, and "=> a/b" a hard link.
func Tar(files map[string]string) string {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	w := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &tar.Header{Name: name, Size: int64(len(files[name]))}
		for arrow, kind := range map[string]byte{"-> ": tar.TypeSymlink, "=> ": tar.TypeLink} {
			if target, isLink := strings.CutPrefix(files[name], arrow); isLink {
				header = &tar.Header{Name: name, Typeflag: kind, Linkname: target}
			}
		}
		_ = w.WriteHeader(header)
		_, _ = w.Write([]byte(files[name][:header.Size]))
	}
	_ = w.Close()
	_ = zipped.Close()
	return packed.String()
}
